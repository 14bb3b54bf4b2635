use galloper_view::{Command, Source};

use crate::mechanics::prelude::*;
use crate::mechanics::umpire::{amendment, announce, vet_ground};

/// Several seats on a side, each under a superior. A seat may have no player, and one that falls is succeeded.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Chain {}

const RULE: &str = "command.succession";
const OBEYS: &str = "no player";
const WAYS: &[&str] = &["a player", OBEYS];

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
    let (theatre, world) = (play.theatre, &mut *play.world);
    let juniors: Vec<SeatId> = theatre.seat_ids().filter(|&other| theatre.seat(other).superior == Some(seat)).collect();
    juniors.iter().for_each(|junior| world.desks[junior.index()].superior = Some(seat));
    // One without a player, in whose shoes he has gone on, has his own troops again.
    if let Some(&lender) =
        juniors.iter().rfind(|&&junior| world.desk(junior).headquarters.is_none() && world.desk(junior).fallen)
    {
        let is_lent =
            |force: &Force| force.seat == seat && matches!(force.kind, ForceKind::Troops | ForceKind::Detachment);
        let lent = world.forces_where(is_lent).into_iter().filter(|&force| force != headquarters);
        lent.for_each(|force| world.force_mut(force).seat = lender);
        let own = world.desk(seat).headquarters.filter(|&force| world.force(force).seat == lender);
        (world.desks[lender.index()].headquarters, world.desks[lender.index()].fallen) = (own, own.is_none());
    }
    let (desk, sighting) = (world.desk(seat), world.sighting(headquarters));
    // He is asked what his friends are being asked, so that he does not lose the turn.
    let mut prompts =
        theatre.seats_of(sighting.side).filter_map(|other| world.desk(other).picture.knowledge.prompt.clone());
    let prompt = prompts.find(|prompt| prompt.stage != Stage::Table && desk.fallen && !desk.obeys);
    let desk = &mut world.desks[seat.index()];
    (desk.headquarters, desk.fallen) = (Some(headquarters), false);
    desk.picture.knowledge.prompt = desk.picture.knowledge.prompt.take().or(prompt);
    desk.picture.learn(headquarters, sighting.into());
}

/// The senior of a fallen commander's subordinates takes his place, and the whole side is told.
fn succeed(play: &mut Play, fallen: SeatId) {
    let world = &mut *play.world;
    let juniors: Vec<SeatId> =
        play.theatre.seat_ids().filter(|&seat| world.desk(seat).superior == Some(fallen)).collect();
    let leads_troops =
        |seat: &SeatId| world.desk(*seat).headquarters.is_some_and(|own| world.force(own).kind == ForceKind::Troops);
    let senior = juniors.iter().copied().filter(leads_troops).find(|&seat| world.whereabouts(seat).is_some());
    let Some(senior) = senior else {
        let line = say!("{} is lost, and nobody can take his command", fallen);
        return juniors.into_iter().for_each(|junior| play.rouse(Event::new(RULE, line.clone(), junior)));
    };
    let line = say!("{} is lost, and {} takes command", fallen, senior);
    if world.desk(senior).obeys {
        // The senior has no player, so the fallen commander's goes on in his shoes, knowing what he knows.
        let (headquarters, news) = (world.desk(senior).headquarters, world.desk(senior).picture.news());
        world.forces.iter_mut().filter(|force| force.seat == senior).for_each(|force| force.seat = fallen);
        world.desks[senior.index()].fallen = true;
        world.desks[senior.index()].headquarters = None;
        (world.desks[fallen.index()].headquarters, world.desks[fallen.index()].fallen) = (headquarters, false);
        news.iter().for_each(|news| play.inform(fallen.into(), &news.clone().by(&Source::Word(senior))));
    } else {
        juniors.iter().for_each(|junior| world.desks[junior.index()].superior = Some(senior));
        world.desks[senior.index()].superior = world.desk(fallen).superior;
    }
    play.rouse(Event::new(RULE, line, play.seats_of(play.side_of(fallen))));
}

impl Mechanic for Chain {
    type State = ();
    const NEEDS: &[Provision] = &[Provision::Orders];
    const PROVIDES: &[Provision] = &[Provision::Subordinates];
    const UMPIRE_VERBS: &[&Verb] = &[&LEAD, &BRING_BACK];
    const CUES: &[Cue] = &[Cue::TurnEnd, Cue::Look, Cue::Looked];

    fn offer_umpire(&self, world: &World, theatre: &Theatre, offers: &mut Vec<Offer>) {
        let juniors =
            theatre.seat_ids().filter(|&seat| world.desk(seat).superior.is_some() && !world.desk(seat).fallen);
        offers.push(Offer::new(&LEAD, None, vec![Choices::one_of(juniors.map(Value::Seat)), Choices::words(WAYS)]));
        let bereft = theatre.seat_ids().filter(|&seat| lost_general(world, seat).is_some()).map(Value::Seat);
        offers.push(Offer::new(&BRING_BACK, None, vec![Choices::one_of(bereft), Choices::anywhere(&theatre.map)]));
    }

    fn obey_umpire(&self, (): &mut (), play: &mut Play, order: &Order) -> Result<(), Refusal> {
        let seat = order.values[0].seat();
        if let Some(general) = lost_general(play.world, seat).filter(|_| order.is(&BRING_BACK)) {
            let (place, side) = (order.values[1].place(), play.seats_of(play.side_of(seat)));
            vet_ground(play.theatre, place)?;
            play.world.force_mut(general).gone = false;
            play.place(general, Some(place));
            reinstate(play, seat, general);
            announce(
                play,
                say!("The umpire brings back {} at {}, in his old command", play.name(general), place),
                side,
            );
            play.show(side, general, &Source::Word(seat));
            return Ok(());
        }
        let desk = &mut play.world.desks[seat.index()];
        desk.obeys = order.values[1].choice() == OBEYS;
        if desk.obeys {
            desk.picture.knowledge.prompt = None;
        }
        Ok(())
    }

    fn on(&self, (): &mut (), play: &mut Play, moment: &Moment) {
        match moment {
            Moment::TurnEnd => {
                for seat in play.theatre.seat_ids() {
                    let is_lost = play.world.whereabouts(seat).is_none();
                    if is_lost && !std::mem::replace(&mut play.world.desks[seat.index()].fallen, true) {
                        succeed(play, seat);
                    }
                }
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
                    let found =
                        play.world.desk(seat).fallen.then(|| play.world.roster().find(|(_, force)| is_his(force)));
                    if let Some((force, _)) = found.flatten() {
                        reinstate(play, seat, force);
                    }
                }
                for seat in play.theatre.seat_ids() {
                    let (world, desk) = (&*play.world, play.world.desk(seat));
                    let obedient = play
                        .theatre
                        .seat_ids()
                        .filter(|&other| world.desk(other).obeys && world.desk(other).superior == Some(seat));
                    let headquarters = desk.headquarters.and_then(|force| desk.picture.handle(force));
                    let command = Command {
                        headquarters,
                        superior: desk.superior,
                        obedient: obedient.collect(),
                        obeys: desk.obeys,
                        fallen: desk.fallen,
                    };
                    play.world.knowledge_mut(seat).command = command;
                }
            }
            _ => {}
        }
    }
}
