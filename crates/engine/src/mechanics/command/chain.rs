use galloper_view::{Command, Source};

use crate::mechanics::prelude::*;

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

/// The senior of a fallen commander's subordinates takes his place, and the whole side is told.
fn succeed(play: &mut Play, fallen: SeatId) {
    let world = &mut *play.world;
    let juniors: Vec<SeatId> =
        play.theatre.seat_ids().filter(|&seat| world.desk(seat).superior == Some(fallen)).collect();
    let leads_troops =
        |seat: &SeatId| world.desk(*seat).headquarters.is_some_and(|own| world.force(own).kind == ForceKind::Troops);
    let senior = juniors.iter().copied().filter(leads_troops).find(|&seat| world.whereabouts(seat).is_some());
    let Some(senior) = senior else { return };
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
    const UMPIRE_VERBS: &[&Verb] = &[&LEAD];
    const CUES: &[Cue] = &[Cue::TurnEnd, Cue::Look];

    fn offer_umpire(&self, world: &World, theatre: &Theatre, offers: &mut Vec<Offer>) {
        let juniors =
            theatre.seat_ids().filter(|&seat| world.desk(seat).superior.is_some() && !world.desk(seat).fallen);
        offers.push(Offer::new(&LEAD, None, vec![Choices::one_of(juniors.map(Value::Seat)), Choices::words(WAYS)]));
    }

    fn obey_umpire(&self, (): &mut (), play: &mut Play, order: &Order) -> Result<(), Refusal> {
        let desk = &mut play.world.desks[order.values[0].seat().index()];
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
            Moment::Look => {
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
