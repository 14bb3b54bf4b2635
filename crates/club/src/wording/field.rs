//! The ground and the forces on it, as a view has them.

use galloper_engine::Rulebook;
use galloper_view::tabletop::{Piece, Pool};
use galloper_view::{
    About, Books, Contact, Crossing, LinkKind, Marks, PlaceId, Pontoons, Sighting, Strength, Theatre, View, Weight,
    prose,
};

/// Who holds a place, and what it has.
pub fn ground(view: &View, place: PlaceId) -> String {
    let state = view.place(place);
    let (map, works) = (&view.theatre.map, state.works);
    let is_a_league = view.rules.brings(galloper_engine::provision::ROUNDS.0);
    let is_based_there = |side| view.theatre.side(side).base == place && (!is_a_league || state.holder == Some(side));
    let (own, is_base) = (map.place(place), view.theatre.side_ids().any(is_based_there));
    let holder = state.holder.map(|side| format!("held by {}", view.theatre.side(side).name));
    let traits = [
        holder.or(map.is_town(place).then(|| if is_a_league { "free" } else { "neutral" }.into())),
        map.grid.as_ref().map(|grid| grid.terrain_name(place).into()),
        map.province(place).map(|province| format!("in {}", province.name)),
        (is_base && map.grid.is_none()).then(|| "a base".into()),
        (own.worth > 0).then(|| format!("worth {}", own.worth)),
        (works > 0).then(|| if own.forage.is_some() { format!("works of level {works}") } else { "fortified".into() }),
        own.forage.map(|value| format!("forage {value}")),
    ];
    traits.into_iter().flatten().chain(view.facts(About::Place(place))).collect::<Vec<String>>().join(", ")
}

/// The places with names, and any other square that is held.
pub fn notable_places(view: &View) -> Vec<PlaceId> {
    let held =
        view.knowledge.places.iter().filter(|(_, place)| place.holder.is_some()).map(|(index, _)| PlaceId::at(index));
    view.theatre.map.named().chain(held).collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}

/// A place in a line. On a grid the ways out of it go without saying.
pub fn place(view: &View, place: PlaceId) -> String {
    let ways = if view.theatre.map.grid.is_some() { String::new() } else { format!("; to {}", exits(view, place)) };
    format!("{}: {}{ways}", view.theatre.place_name(place), ground(view, place))
}

/// What is left to spend on walls, while they are being laid out.
pub fn pool(view: &View) -> Option<String> {
    let pool = view.knowledge.parts.get::<Pool>()?;
    let price = |&(piece, price): &(Piece, i64)| match piece.form.is_cut_to_length() {
        true => format!("{} costs {} for {} inches", piece.form.word(), Strength(price), piece.size[0]),
        false => format!("a {} costs {}", piece.form.word(), Strength(price)),
    };
    (!pool.plans.is_empty()).then(|| {
        format!(
            "Your pool has {} points left: {}.",
            Strength(pool.spare),
            prose::and(pool.wares.iter().filter(|(piece, _)| piece.form.is_works()).map(price))
        )
    })
}

/// Every way out of a place, with what is known of any river or damage on it.
pub fn exits(view: &View, place: PlaceId) -> String {
    let exit = |(to, id)| {
        let (link, state) = (view.theatre.map.link(id), view.link(id));
        let how = match (link.crossing, state.pontoons) {
            _ if link.is_water() => " (by boat)",
            (None, _) => "",
            (_, Pontoons::Laid) => " (by pontoons)",
            (Some(Crossing::Unbridged), _) => " (no crossing)",
            _ if state.crossing_down => " (crossing destroyed)",
            (Some(Crossing::Bridge), _) => " (by a bridge)",
            (Some(Crossing::Ferry), _) => " (by a ferry)",
            (Some(Crossing::Ford), _) => " (by a ford)",
        };
        let rails = match link.kind {
            LinkKind::Rail if state.rails_up => " (rails torn up)",
            LinkKind::Rail => " (on the railway)",
            _ => "",
        };
        format!("{}{how}{rails}", view.theatre.place_name(to))
    };
    prose::and(view.theatre.map.exits(place).map(exit))
}

/// Such as "besieging Gura, 84 SP, shaken".
pub fn force(view: &View, force: &Sighting) -> String {
    let with = force.with.as_ref().map(|other| format!("with {other}"));
    let strength = force.size().map(|size| {
        if force.units.is_empty() {
            format!("{size} {}", view.theatre.measure)
        } else {
            view.theatre.tally(&force.units)
        }
    });

    let words = [Some(prose::whereabouts(view, force)), with, strength]
        .into_iter()
        .flatten()
        .chain(view.facts(About::Force(force)))
        .chain(marks(&force.marks))
        .collect::<Vec<_>>()
        .join(", ");
    match (view.is_in_sight(force), view.has_left(force)) {
        (true, _) => words,
        (_, left) => format!(
            "{words} ({}{})",
            prose::provenance(view.theatre, force.seen, &force.source).join(", "),
            if left { "; since gone" } else { "" }
        ),
    }
}

pub fn contact(view: &View, contact: &Contact) -> String {
    let size = contact.size.map(|size| format!(", perhaps {size} {}", view.theatre.measure)).unwrap_or_default();
    let provenance = prose::provenance(view.theatre, contact.seen, &contact.source).join(", ");
    format!("Unknown enemy at {}{size} ({provenance})", view.theatre.place_name(contact.at))
}

/// What a force has still to do of its earlier orders.
pub fn plan(view: &View, rules: &Rulebook, force: &Sighting) -> Option<String> {
    let steps: Vec<String> =
        force.plan.iter().filter_map(|order| Some(prose::planned(view, rules.verb(&order.verb)?, order))).collect();
    (!steps.is_empty()).then(|| format!("Its orders: {}.", steps.join(". Then ")))
}

/// A side's money and counters, if it has any to speak of.
pub fn books(theatre: &Theatre, books: &Books) -> Option<String> {
    let money = theatre.currency.is_some().then(|| theatre.money(books.money));
    let items: Vec<String> = money.into_iter().chain(marks(&books.marks)).collect();
    (!items.is_empty()).then(|| format!("In hand: {}.", items.join("; ")))
}

/// Such as "shaken" and "chests of gold: 2".
pub fn marks(marks: &Marks) -> Vec<String> {
    marks
        .iter()
        .filter(|(mark, _)| mark.term.0.weight > Weight::Routine)
        .map(|(mark, count)| mark.with_count(count))
        .collect()
}
