use super::quick::QuickBattle;
use super::{BATTLE, FOR, role};
use crate::prelude::*;

/// A battle is fought on the table, with whatever the umpire adds to it, or else settled by the quick battle.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Table {
    /// The commanders in a battle are briefed for it while it waits.
    #[schemars(title = "Brief the commanders")]
    #[serde(default)]
    brief_commanders: bool,
    /// How a battle is settled when it is not fought on the table.
    #[schemars(title = "The quick battle")]
    quick: QuickBattle,
}

const WAITING: &str = "while a battle waits for its result";

const SCENARIO: Verb = Verb {
    key: "battle-scenario",
    label: "Name the scenario",
    phrases: &["scenario for|at #"],
    slots: &[BATTLE, Slot::new("Tabletop scenario", SlotKind::Text)],
    effect: Effect::Immediate,
    when: WAITING,
    help: "It is printed on the brief.",
};

const MODIFIER: Verb = Verb {
    key: "battle-modifier",
    label: "Add a modifier",
    phrases: &["at # give the? # a modifier of? #"],
    slots: &[BATTLE, FOR, Slot::new("Modifier", SlotKind::Number), Slot::new("Because of", SlotKind::Text)],
    effect: Effect::Immediate,
    when: WAITING,
    help: "It is printed on the brief, and added to every roll of the quick battle.",
};

const JOIN: Verb = Verb {
    key: "battle-join",
    label: "Add a force",
    phrases: &["at # the? # is joined by #"],
    slots: &[BATTLE, FOR, Slot::new("Force", SlotKind::Force)],
    effect: Effect::Amends,
    when: WAITING,
    help: "It moves there, fights, and shares the outcome. To add a new force, raise it first.",
};

const CALL_OFF: Verb = Verb {
    key: "battle-call-off",
    label: "Call it off",
    phrases: &["call off the? battle at|of #"],
    slots: &[BATTLE],
    effect: Effect::Amends,
    when: WAITING,
    help: "Nobody loses anything, the attacker goes back, and the turn runs on.",
};

pub static LISTING: Listing = Listing::of::<Table>("battle.table")
    .needs(&[provision::ORDERS])
    .provides(&[provision::BATTLES, provision::GAMES])
    .umpire_verbs(&[&SCENARIO, &MODIFIER, &JOIN, &CALL_OFF])
    .cues(&[Cue::QuickBattle, Cue::Briefing, Cue::Contact, Cue::StepEnd, Cue::CaughtUp])
    .topic(Topic::Battles);

impl Mechanic for Table {
    fn offer_umpire(&self, world: &World, _: &Theatre, offers: &mut Offers) {
        let battles = Choices::one_of(world.battles.iter().map(|battle| Value::Place(battle.place)));
        let engaged = |id| world.battles.iter().any(|battle| battle.forces().any(|(_, force)| force == id));
        let free =
            world.roster().filter(|&(id, force)| !engaged(id) && !world.is_held(id) && !force.strength().is_zero());
        let free = Choices::one_of(free.map(|(id, _)| Value::Force(id.into())));
        offers.extend([
            Offer::new(&SCENARIO, None, [battles.clone(), Choices::Free]),
            Offer::new(
                &MODIFIER,
                None,
                [battles.clone(), Choices::words(Role::TERMS), Choices::Between(-9, 9), Choices::Free],
            ),
            Offer::new(&JOIN, None, [battles.clone(), Choices::words(Role::TERMS), free]),
            Offer::new(&CALL_OFF, None, [battles]),
        ]);
    }

    fn obey_umpire(&self, play: &mut Play, order: &Order) -> Result<(), Refusal> {
        let place = order.place();
        if order.is(&CALL_OFF) {
            play.decide(place, BattleResult::new(Decision::CalledOff, Vec::new()), Vec::new());
            return Ok(());
        }
        if order.is(&JOIN) {
            crate::umpire::vet_ground(play.theatre, play.force(order.force().into()).kind, place)?;
        }
        let Some(battle) = play.battle_mut(place) else { return Ok(()) };
        if order.is(&SCENARIO) {
            battle.scenario = Some(order.text().into());
            return Ok(());
        }
        let party = &mut battle.parties[role(order).index()];
        let lead = party.forces[0];
        let line = if order.is(&JOIN) {
            let force = order.force().into();
            play.reinforce(place, role(order), force, &[place], place.into());
            say!(joins_battle = "{} joins {} in the battle of {}", play.name(force), play.name(lead), place)
        } else {
            let (value, why) = (order.number(), order.text().to_owned());
            party.modifiers.push(Modifier { value, why: Label::own(&why) });
            say!(
                the_umpire_gives = "The umpire gives {} {} at {}: {}",
                play.name(lead),
                format!("{value:+}"),
                place,
                why
            )
        };
        play.report("umpire", line, &[lead]);
        Ok(())
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        match moment {
            Moment::QuickBattle(place) => self.quick.fight(play, *place),
            Moment::Briefing if self.brief_commanders => brief_commanders(play),
            Moment::Contact | Moment::StepEnd if !play.date().night => fight_it_out(play),
            // A late result is that of a battle by day, whenever it comes in.
            Moment::CaughtUp => fight_it_out(play),
            _ => {}
        }
    }
}

/// The winner of one battle may find yet another enemy on the field.
fn fight_it_out(play: &mut Play) {
    if play.fight_for_shared_places() {
        play.repeat();
    }
}

/// Gives each commander the briefs for his own battles, and takes back those that have been fought.
fn brief_commanders(play: &mut Play) {
    for seat in play.theatre.seat_ids() {
        let side = play.side_of(seat);
        let is_in = |battle: &&std::sync::Arc<Battle>| {
            let own = battle.forces().map(|(_, force)| force).filter(|&force| play.force(force).side == side);
            play.witnesses(&own.collect::<Vec<_>>()).includes(seat)
                && battle.forces().any(|(_, force)| play.force(force).side == side)
        };
        let briefs = play
            .battles
            .iter()
            .filter(is_in)
            .map(|battle| battle.confide(battle.brief(play, play.rules, Some(side)), Some(seat)))
            .collect();
        play.knowledge_mut(seat).battles = briefs;
    }
}
