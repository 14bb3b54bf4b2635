use crate::prelude::*;

/// A player can leave. His places are freed and his battles called off. He owes nothing more, and cannot win.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Leaving {}

const RULE: &str = "players.leaving";

pub const LEAVE: Verb = Verb {
    key: "leave",
    label: "Leave the campaign",
    phrases: &["leave the? campaign"],
    slots: &[],
    effect: Effect::Immediate,
    when: "between turns, by the head of a side that is still in the campaign",
    help: "Your places are freed and your open games lapse. Your results stay, but you cannot win.",
};
pub const REMOVE: Verb = Verb {
    key: "remove-side",
    label: "Have a side leave",
    phrases: &["# leaves the? campaign"],
    slots: &[Slot::new("Side", SlotKind::Side)],
    effect: Effect::AtOnce,
    when: "between turns, for a side that is still in the campaign",
    help: "Its places are freed and its open games lapse.",
};

fn set_off(play: &mut Play, side: SideId) {
    play.hold(Event::new(RULE, say!(Great: leaves_campaign = "{} leaves the campaign", side), Audience::Public));
    let is_in_it = |battle: &Battle| battle.forces().any(|(_, force)| play.force(force).side == side);
    for place in play.battles.iter().filter(|it| is_in_it(it)).map(|it| it.place).collect::<Vec<_>>() {
        play.decide(place, BattleResult::new(Decision::CalledOff, Vec::new()), Vec::new());
    }
    play.then(Moment::Left(side));
    super::publish(play);
}

pub static LISTING: Listing = Listing::of::<Leaving>("players.leaving")
    .verbs(&[&LEAVE])
    .umpire_verbs(&[&REMOVE])
    .topic(Topic::Newcomers)
    .cues(&[Cue::Left]);

impl Mechanic for Leaving {
    fn offer(&self, view: &View, offers: &mut Offers) {
        if view.is_playing() && view.is_head() && matches!(view.stage(), Some(Stage::Orders | Stage::Rest)) {
            offers.push(Offer::new(&LEAVE, None, []).rated(Offer::FOLLY));
        }
    }

    fn received(&self, play: &mut Play, seat: SeatId, _: &Order) {
        set_off(play, play.side_of(seat));
    }

    fn offer_umpire(&self, world: &World, theatre: &Theatre, offers: &mut Offers) {
        let sides = theatre.side_ids().filter(|side| super::is_at_rest(world) && !world.out.contains(side));
        offers.add(&REMOVE, None, [Choices::one_of(sides.map(|side| Value::Side(Some(side))))]);
    }

    fn obey_umpire(&self, play: &mut Play, order: &Order) -> Result<(), Refusal> {
        set_off(play, order.side().unwrap_or_default());
        Ok(())
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        let Moment::Left(side) = *moment else { return };
        play.affairs().out.push(side);
        for force in play.everyone_where(|force| force.side == side && force.at.is_some()) {
            play.disperse(force);
        }
        for place in play.places_of(side).collect::<Vec<_>>() {
            play.hand_over(place, None);
        }
        for seat in play.theatre.seats_of(side) {
            play.desk_mut(seat).orders.clear();
            play.knowledge_mut(seat).prompt = None;
        }
    }
}
