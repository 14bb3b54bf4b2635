//! Which of a movement rule's paces a type of unit goes at.

use std::collections::BTreeMap;

use crate::prelude::*;

/// Whether a type counts as having a tag. One with none of those in `paces` is foot, or horse if its counter says so.
pub fn goes_as<T>(kind: &UnitType, tag: &str, paces: &BTreeMap<String, T>) -> bool {
    let usual = if kind.symbol == Symbol::Cavalry && paces.contains_key("horse") { "horse" } else { "foot" };
    kind.has(tag) || (tag == usual && !paces.keys().any(|listed| kind.has(listed)))
}

/// The advice for troops on the map that none of `paces` is for.
pub fn without_a_pace<T>(theatre: &Theatre, world: &World, paces: &BTreeMap<String, T>) -> Vec<String> {
    let troops = || world.forces.iter().filter(|force| force.kind != ForceKind::Boats).flat_map(|force| &force.units);
    let in_use = theatre.type_ids().filter(|&kind| troops().any(|unit| unit.kind == kind));
    let types = in_use.map(|kind| theatre.unit_type(kind));
    let slow =
        prose::and(types.filter(|kind| !paces.keys().any(|tag| goes_as(kind, tag, paces))).map(|kind| &kind.name));
    let tags = prose::some(paces.keys().map(|tag| format!("\"{tag}\"")));
    let advice =
        format!("The rule of movement has no pace for {slow}, which will crawl; give each such type the tag {tags}.");
    Vec::from_iter((!slow.is_empty()).then_some(advice))
}
