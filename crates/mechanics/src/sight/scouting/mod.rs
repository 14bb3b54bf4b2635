mod scouts;

use super::{blind, planting};
use crate::prelude::*;

/// A blind game: a commander sees only his own place, what his scouts find, and what others tell him.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Scouting {
    /// Rolled for each place that is scouted.
    #[schemars(title = "Dice for scouting")]
    die: Dice,
    /// Units with this tag scout better.
    #[schemars(title = "Tag of cavalry")]
    cavalry_tag: String,
    /// Added if the force has any.
    #[schemars(title = "With cavalry", transform = modifier())]
    if_cavalry: i8,
    /// From this up, scouts learn whether he is there.
    #[schemars(title = "The enemy is found on", transform = score_of("die"))]
    presence_on: i8,
    /// From this up, they learn roughly how strong he is.
    #[schemars(title = "His strength is guessed on", transform = score_of("die"))]
    size_on: i8,
    /// From this up, they learn his name and his true strength.
    #[schemars(title = "He is known on", transform = score_of("die"))]
    identity_on: i8,
    /// A roll of this or less against an occupied place brings one, whatever is added.
    #[schemars(title = "A skirmish on", transform = roll_of("die"))]
    skirmish_on: i8,
    /// The most by which a rough strength is wrong.
    #[schemars(title = "Error of a guess", transform = percent())]
    size_off_by_percent: u8,
}

const SCOUT: Verb = Verb {
    key: "scout",
    label: "Scout",
    phrases: &["@at scouts #"],
    slots: &[Slot::new("Look at", SlotKind::Place)],
    effect: Effect::Queues(Takes::Daylight),
    when: "for a brigade",
    help: "The brigade stays, and may learn who is at an adjacent point. Cavalry does it better.",
};

pub static LISTING: Listing = Listing::of::<Scouting>("sight.scouting")
    .needs(&[provision::PLANS, provision::BATTLES])
    .verbs(&[&SCOUT])
    .umpire_verbs(&[&planting::FORCE, &planting::CONTACT])
    .cues(&[Cue::TurnStart, Cue::Fought, Cue::StepEnd, Cue::Look])
    .topic(Topic::Sightings);

impl Mechanic for Scouting {
    fn teach(&self, _: &Theatre, doctrine: &mut Doctrine) {
        doctrine.add(Purpose::Scout, &SCOUT);
        doctrine.is_blind = true;
    }

    fn offer(&self, view: &View, offers: &mut Offers) {
        for opening in view.openings(ForceKind::Troops, Takes::Daylight) {
            offers.push(
                opening.offer(&SCOUT, [Choices::one_of(view.theatre.map.neighbours(opening.at).map(Value::Place))]),
            );
        }
    }

    fn offer_umpire(&self, world: &World, theatre: &Theatre, offers: &mut Offers) {
        planting::offer(world, theatre, offers);
    }

    fn obey_umpire(&self, play: &mut Play, order: &Order) -> Result<(), Refusal> {
        planting::plant(play, order);
        Ok(())
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        match *moment {
            Moment::StepEnd => self.send_out_scouts(play),
            _ => blind::on(play, moment),
        }
    }

    fn change_secrets(&self, world: &mut World, setup: &Setup, seat: SeatId) {
        blind::change_secrets(world, setup, seat, &[]);
    }
}
