//! Who fights a battle, and for how long.

pub mod guns;
pub mod pursuit;
pub mod rearguard;
pub mod second_day;

use crate::prelude::*;

const WHEN: &str = "while orders are wanted";

/// Offers a standing order to each body of troops.
fn offer_to_troops(view: &View, offers: &mut Offers, verb: &'static Verb, choices: &[Term]) {
    for (handle, _) in view.awaiting_orders().filter(|(_, force)| force.kind == ForceKind::Troops) {
        offers.make(verb, Some(handle), || [Choices::words(choices)]);
    }
}

/// In any rulebook, cavalry is whatever is drawn as that.
fn is_cavalry(theatre: &Theatre, unit: &Unit) -> bool {
    theatre.unit_type(unit.kind).symbol == Symbol::Cavalry
}

fn cavalry<'a>(theatre: &Theatre, units: impl IntoIterator<Item = &'a Unit>) -> Strength {
    units.into_iter().filter(|unit| is_cavalry(theatre, unit)).map(|unit| unit.strength).sum()
}

/// The pace of the slowest of these forces' units, in the measure of [`Doctrine::paces`].
fn pace(play: &Play, forces: &[ForceId]) -> u32 {
    let paces = play.rules.doctrine(play.theatre).paces;
    let units = forces.iter().flat_map(|&force| &play.force(force).units).filter(|unit| !unit.strength.is_zero());
    units.filter_map(|unit| paces.get(unit.kind.index()).copied()).min().unwrap_or_default()
}

fn clause(listing: &Listing, text: String) -> Vec<Clause> {
    listing.clause("Who fights", text)
}
