mod delivery;
mod generals;
mod riding;

use crate::mechanics::prelude::*;
use crate::world::{Letter, Rider};

/// Letters, reports and orders go by couriers, who ride across the map and can be caught. So can a general alone.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Couriers {
    /// How far a courier goes in a day turn.
    #[schemars(title = "A ride by day", transform = counts("steps"))]
    points_by_day: u8,
    /// How far he goes in a night turn.
    #[schemars(title = "A ride by night", transform = counts("steps"))]
    points_by_night: u8,
    /// For the great river, and for a minor one with no crossing.
    #[schemars(title = "Extra for a river", transform = counts("steps"))]
    extra_for_a_river: u8,
    /// His chance of capture at each place that his side controls.
    #[schemars(title = "Risk at home", transform = percent())]
    risk_at_home: u8,
    /// His chance of capture at each place that it does not.
    #[schemars(title = "Risk abroad", transform = percent())]
    risk_abroad: u8,
    /// His chance of capture at each place that has enemy troops.
    #[schemars(title = "Risk among enemies", transform = percent())]
    risk_among_enemies: u8,
}

const RULE: &str = "post.courier";
const REPORTS: &str = "post.report";

const LETTER: Verb = Verb {
    key: "dispatch",
    label: "Send a letter",
    phrases: &["write|letter|message to? #", "send a? letter|message|orders to #"],
    slots: &[Slot::new("To", SlotKind::Seat), Slot::new("Your letter", SlotKind::Text)],
    effect: Effect::AtOnce,
    when: "to a commander of your own side or an ally's",
    help: "A courier makes for where you believe him to be. It carries your words and nothing else.",
};

const REPORT: Verb = Verb {
    key: "report",
    label: "Send a situation report",
    phrases: &["report", "send a? situation? report"],
    slots: &[Slot::new("Anything to add", SlotKind::Text)],
    effect: Effect::AtOnce,
    when: "by a commander who has a superior",
    help: "It takes your position, your strength and all that is on your map to your superior.",
};

/// The force that a letter must reach.
fn addressee(world: &World, letter: &Letter) -> Option<ForceId> {
    letter.orders.as_ref().map(|(force, _)| *force).or(world.desk(letter.to).headquarters)
}

/// Sends off every letter that has been written. One for someone at the same place is simply handed over.
fn send_off(play: &mut Play) {
    for mut letter in std::mem::take(&mut play.world.mail.letters) {
        if letter.rider.is_none() && !letter.held {
            let (view, picture) = (play.world.view(play.theatre, letter.from), &play.world.desk(letter.from).picture);
            let (Some(at), Some(addressee)) = (play.world.whereabouts(letter.from), addressee(play.world, &letter))
            else {
                continue;
            };
            if letter.is_report {
                letter.news = picture.news();
            }
            let making_for = picture.sighting(addressee).and_then(|sighting| sighting.at).unwrap_or(at);
            letter.rider =
                Some(Rider { at, making_for, avoiding: view.enemy_places(), spent: 0, sent: play.world.clock.turn });
            if play.world.force(addressee).at == Some(at) {
                delivery::hand_over(play, letter);
                continue;
            }
            let line = if making_for == at {
                say!("A courier leaves {} on the trail of {}", at, play.name(addressee))
            } else {
                say!("A courier leaves {} for {}, to find {}", at, making_for, play.name(addressee))
            };
            play.tell(Event::new(RULE, line, letter.from).of_kind(Kind::Notice));
        }
        play.world.mail.letters.push(letter);
    }
}

/// A commander without a player reports whatever his superior did not see for himself.
fn report_tidings(play: &mut Play) {
    for seat in play.theatre.seat_ids() {
        let tidings = std::mem::take(&mut play.world.desks[seat.index()].tidings);
        let superior = play
            .world
            .desk(seat)
            .superior
            .filter(|&superior| play.world.whereabouts(superior) != play.world.whereabouts(seat));
        if let Some(superior) = superior.filter(|_| !tidings.is_empty()) {
            let letter = play.world.mail.post(seat, superior, String::new());
            (letter.is_report, letter.tidings) = (true, tidings);
        }
    }
}

impl Mechanic for Couriers {
    type State = ();
    const NEEDS: &[Provision] = &[Provision::Plans];
    const PROVIDES: &[Provision] = &[Provision::Couriers, Provision::Letters];
    const VERBS: &[&Verb] = &[&REPORT, &LETTER, &generals::RIDE, &generals::JOIN];
    const CUES: &[Cue] = &[Cue::Asked, Cue::Prepare, Cue::March, Cue::TurnEnd, Cue::Looked];

    fn teach(&self, _: &Theatre, doctrine: &mut Doctrine) {
        doctrine.add(Purpose::Report, &REPORT);
        doctrine.add(Purpose::Chore, &generals::JOIN);
        doctrine.orders_go_by_courier = true;
    }

    fn offer(&self, view: &View, offers: &mut Offers) {
        if !view.is_playing() {
            return;
        }
        if view.knowledge.command.superior.is_some() {
            offers.push(Offer::new(&REPORT, None, vec![Choices::Optional]));
        }
        let friends = view.other_seats().filter(|&seat| view.is_friend(view.theatre.seat(seat).side));
        let readers = friends.filter(|seat| !view.knowledge.command.obedient.contains(seat));
        offers.push(Offer::new(&LETTER, None, vec![Choices::one_of(readers.map(Value::Seat)), Choices::Free]));
        self.offer_rides(view, offers);
    }

    fn vet(&self, view: &View, order: &Order) -> Result<(), Refusal> {
        match order.values.first() {
            Some(Value::Seat(seat)) if order.is(&LETTER) && view.knowledge.command.obedient.contains(seat) => {
                refuse!(
                    "{} has no player to read a letter; give his force its orders, and a courier will take them.",
                    view.theatre.seat(*seat).name
                )
            }
            _ => Ok(()),
        }
    }

    fn outlook(&self, _: &Rulebook, view: &View, handle: Handle) -> Vec<Remark> {
        let (force, is_ordered) = (
            view.force(handle),
            view.orders.iter().any(|order| order.subject == Some(handle) && order.takes.is_some()),
        );
        let is_sent = is_ordered && view.knowledge.command.headquarters != Some(handle) && !view.is_at_hand(force);
        let remark = || Remark::plain("The order goes by courier, and is begun when he gets there.".into());
        is_sent.then(remark).into_iter().collect()
    }

    fn received(&self, (): &mut (), play: &mut Play, seat: SeatId, order: &Order) {
        let (to, text, rule, what) = match &order.values[..] {
            [to, text] if order.is(&LETTER) => (Some(to.seat()), text.text(), RULE, "A letter"),
            [text] if order.is(&REPORT) => (play.world.desk(seat).superior, text.text(), REPORTS, "A situation report"),
            _ => return,
        };
        let Some(to) = to else { return };
        play.world.mail.post(seat, to, text.into()).is_report = order.is(&REPORT);
        play.tell(
            Event::new(rule, say!("{} sent by {} to {}", what, seat, to), seat).of_kind(Kind::Letter).with_body(text),
        );
        // In the middle of a turn the writer does not know where he is, so the courier waits for the next.
        if play.world.is_between_turns() {
            send_off(play);
        }
    }

    fn on(&self, (): &mut (), play: &mut Play, moment: &Moment) {
        match moment {
            Moment::Asked(_) => {
                report_tidings(play);
                send_off(play);
            }
            Moment::Looked => play.point_out_headquarters(),
            Moment::Prepare => send_off(play),
            Moment::March(_) => generals::part_company(play),
            Moment::TurnEnd => {
                self.generals_ride(play);
                self.couriers_ride(play);
            }
            _ => {}
        }
    }

    fn change_secrets(&self, (): &mut (), world: &mut World, Setup { theatre, .. }: &Setup, seat: SeatId) {
        // Not even its writer knows whether a letter is still on its way.
        world.mail.letters.retain(|letter| letter.rider.is_none());
        let (at, sent) = (PlaceId(0), world.clock.turn);
        for other in theatre.seat_ids().filter(|&other| other != seat) {
            world.mail.post(other, seat, "Not here yet".into()).rider =
                Some(Rider { at, making_for: at, avoiding: Vec::new(), spent: 0, sent });
        }
    }
}
