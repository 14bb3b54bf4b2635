use super::passing_over;
use crate::prelude::*;
use crate::umpire::{amendment, announce, vet_ground};

/// Several seats on a side, each under a superior. A seat may have no player, and one that falls is succeeded.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Chain {}

const RULE: &str = "command.succession";
const OBEYS: Term = term!(no_player = "no player");
const WAYS: &[Term] = &[term!(a_player = "a player"), OBEYS];

const LEAD: Verb = Verb {
    key: "seat-player",
    label: "Say whether a seat has a player",
    phrases: &["seat # has #"],
    slots: &[Slot::new("Seat", SlotKind::Seat), Slot::new("Has", SlotKind::Choice(WAYS))],
    effect: Effect::Amends,
    when: "for a seat with a superior",
    help: "From the next turn. With no player, it does as its superior's orders say when they reach it.",
};

const BRING_BACK: Verb = Verb {
    when: "for a seat whose general has been taken",
    help: "He takes up his command again, and his side is told.",
    ..amendment(
        "bring-back",
        "Bring a general back",
        &["bring back # at|to #", "bring # back at|to #"],
        &[Slot::new("Seat", SlotKind::Seat), Slot::new("At", SlotKind::Place)],
    )
};

fn lost_general(world: &World, seat: SeatId) -> Option<ForceId> {
    let is_lost = |force: &Force| force.seat == seat && force.kind == ForceKind::General && force.gone;
    world.forces.iter().position(is_lost).map(ForceId::at)
}

/// Puts a commander at the head of a force, and undoes whatever succession followed his fall.
fn reinstate(play: &mut Play, seat: SeatId, headquarters: ForceId) {
    let theatre = play.theatre;
    let juniors: Vec<SeatId> = theatre.seat_ids().filter(|&other| theatre.seat(other).superior == Some(seat)).collect();
    juniors.iter().for_each(|&junior| play.desk_mut(junior).superior = Some(seat));
    // One without a player, in whose shoes he has gone on, has his own troops again.
    if let Some(&lender) =
        juniors.iter().rfind(|&&junior| play.desk(junior).headquarters.is_none() && play.desk(junior).fallen)
    {
        let is_lent =
            |force: &Force| force.seat == seat && matches!(force.kind, ForceKind::Troops | ForceKind::Detachment);
        let lent = play.everyone_where(is_lent).into_iter().filter(|&force| force != headquarters);
        lent.for_each(|force| play.recast(force, lender, play.force(force).kind));
        let own = play.desk(seat).headquarters.filter(|&force| play.force(force).seat == lender);
        let desk = play.desk_mut(lender);
        (desk.headquarters, desk.fallen) = (own, own.is_none());
    }
    let (desk, sighting) = (play.desk(seat), play.sighting(headquarters));
    // He is asked what his friends are being asked, so that he does not lose the turn.
    let mut prompts =
        theatre.seats_of(sighting.side).filter_map(|other| play.desk(other).picture.knowledge.prompt.clone());
    let prompt = prompts.find(|prompt| prompt.stage != Stage::Table && desk.fallen && !desk.obeys);
    let desk = play.desk_mut(seat);
    (desk.headquarters, desk.fallen) = (Some(headquarters), false);
    desk.picture.knowledge.prompt = desk.picture.knowledge.prompt.take().or(prompt);
    desk.picture.learn(headquarters, sighting.into());
}

/// The senior of a fallen commander's subordinates takes his place, and the whole side is told.
fn succeed(play: &mut Play, fallen: SeatId) {
    let juniors: Vec<SeatId> =
        play.theatre.seat_ids().filter(|&seat| play.desk(seat).superior == Some(fallen)).collect();
    let leads_troops =
        |seat: &SeatId| play.desk(*seat).headquarters.is_some_and(|own| play.force(own).kind == ForceKind::Troops);
    let senior = juniors.iter().copied().filter(leads_troops).find(|&seat| play.whereabouts(seat).is_some());
    let Some(senior) = senior else {
        let line = say!(Great: lost_nobody = "{} is lost, and nobody can take his command", fallen);
        return juniors.into_iter().for_each(|junior| play.rouse(Event::new(RULE, line.clone(), junior)));
    };
    let line = say!(Great: lost_takes = "{} is lost, and {} takes command", fallen, senior);
    if play.desk(senior).obeys {
        // The senior has no player, so the fallen commander's goes on in his shoes, knowing what he knows.
        let (headquarters, news) = (play.desk(senior).headquarters, play.desk(senior).picture.news());
        for force in ForceId::all(play.forces.len()) {
            if play.force(force).seat == senior {
                play.recast(force, fallen, play.force(force).kind);
            }
        }
        play.desk_mut(senior).fallen = true;
        play.desk_mut(senior).headquarters = None;
        (play.desk_mut(fallen).headquarters, play.desk_mut(fallen).fallen) = (headquarters, false);
        news.iter().for_each(|news| play.inform(fallen.into(), &news.clone().by(&Source::Word(senior))));
    } else {
        juniors.iter().for_each(|&junior| play.desk_mut(junior).superior = Some(senior));
        play.desk_mut(senior).superior = play.desk(fallen).superior;
    }
    play.rouse(Event::new(RULE, line, play.seats_of(play.side_of(fallen))));
}

pub static LISTING: Listing = Listing::of::<Chain>("command.chain")
    .needs(&[provision::ORDERS])
    .provides(&[provision::SUBORDINATES])
    .umpire_verbs(&[&LEAD, &BRING_BACK])
    .cues(&[Cue::Answered, Cue::TurnEnd, Cue::Look, Cue::Looked]);

impl Mechanic for Chain {
    fn outlook(&self, _: &Rulebook, view: &View, force: Handle) -> Vec<Remark> {
        let text = "It is in the charge of a commander below you. If you give it an order, he is sent a copy.";
        view.is_delegated(view.force(force)).then(|| Remark::plain(text.into())).into_iter().collect()
    }

    fn offer_umpire(&self, world: &World, theatre: &Theatre, offers: &mut Offers) {
        let juniors =
            theatre.seat_ids().filter(|&seat| world.desk(seat).superior.is_some() && !world.desk(seat).fallen);
        offers.add(&LEAD, None, [Choices::one_of(juniors.map(Value::Seat)), Choices::words(WAYS)]);
        let bereft = theatre.seat_ids().filter(|&seat| lost_general(world, seat).is_some()).map(Value::Seat);
        offers.add(&BRING_BACK, None, [Choices::one_of(bereft), Choices::anywhere(&theatre.map)]);
    }

    fn obey_umpire(&self, play: &mut Play, order: &Order) -> Result<(), Refusal> {
        let seat = order.seat();
        if let Some(general) = lost_general(play, seat).filter(|_| order.is(&BRING_BACK)) {
            let (place, side) = (order.place(), play.seats_of(play.side_of(seat)));
            vet_ground(play.theatre, ForceKind::Troops, place)?;
            play.reinstate(general, None);
            play.place(general, Some(place));
            reinstate(play, seat, general);
            let line =
                say!(umpire_brings = "The umpire brings back {} at {}, in his old command", play.name(general), place);
            announce(play, line, side);
            play.show(side, general, &Source::Word(seat));
            return Ok(());
        }
        let desk = play.desk_mut(seat);
        desk.obeys = order.says(OBEYS);
        if desk.obeys {
            desk.picture.knowledge.prompt = None;
        }
        Ok(())
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        match moment {
            Moment::TurnEnd => {
                for seat in play.theatre.seat_ids() {
                    let is_lost = play.whereabouts(seat).is_none();
                    if is_lost && !std::mem::replace(&mut play.desk_mut(seat).fallen, true) {
                        succeed(play, seat);
                    }
                }
            }
            Moment::Answered(Stage::Orders) => {
                play.theatre.seat_ids().for_each(|seat| passing_over::send_copies(play, seat))
            }
            Moment::Looked => play.point_out_headquarters(),
            Moment::Look => {
                // A fallen commander who has troops on the map again, by the umpire's hand or by recruiting, is back.
                for seat in play.theatre.seat_ids() {
                    let is_his = |force: &Force| {
                        force.seat == seat
                            && force.at.is_some()
                            && matches!(force.kind, ForceKind::Troops | ForceKind::General)
                    };
                    let found = play.desk(seat).fallen.then(|| play.roster().find(|(_, force)| is_his(force)));
                    if let Some((force, _)) = found.flatten() {
                        reinstate(play, seat, force);
                    }
                }
                for seat in play.theatre.seat_ids() {
                    let desk = play.desk(seat);
                    let obedient = play.theatre.seat_ids().filter(|&other| play.answers_to(other, seat));
                    // With no plans, two seats' orders for one force could not be told apart.
                    let is_delegated = |&other: &SeatId| {
                        play.desk(other).obeys
                            && play.rules.provides(provision::PLANS)
                            && play.superiors_in_play(other).skip(1).any(|above| above == seat)
                    };
                    let headquarters = desk.headquarters.and_then(|force| desk.picture.handle(force));
                    let command = Command {
                        headquarters,
                        superior: desk.superior,
                        obedient: obedient.collect(),
                        delegated: play.theatre.seat_ids().filter(is_delegated).collect(),
                        obeys: desk.obeys,
                        fallen: desk.fallen,
                    };
                    play.knowledge_mut(seat).command = command;
                }
            }
            _ => {}
        }
    }
}
