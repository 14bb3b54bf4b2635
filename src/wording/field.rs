//! The ground and the forces on it, as a view has them.

use galloper_engine::Rulebook;
use galloper_view::{
    Books, Contact, Crossing, ForceKind, LinkKind, Marks, Pin, PlaceId, Pontoons, Sighting, Theatre, View, prose,
};

/// Who holds a place, and what it has.
pub fn ground(view: &View, place: PlaceId) -> String {
    let state = view.place(place);
    let holder = state.holder.map_or("neutral".into(), |side| format!("held by {}", view.theatre.side(side).name));
    let is_base = view.theatre.sides.iter().any(|side| side.base == place);
    let (own, works) = (view.theatre.map.place(place), state.works);
    let traits = [
        is_base.then(|| "a base".into()),
        (own.worth > 0).then(|| format!("a town worth {}", own.worth)),
        (works > 0).then(|| if own.forage.is_some() { format!("works of level {works}") } else { "fortified".into() }),
        own.forage.map(|value| format!("forage {value}")),
    ];
    traits.into_iter().flatten().fold(holder, |words, what: String| format!("{words}, {what}"))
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
    let strength = (force.kind != ForceKind::General).then(|| format!("{} {}", force.strength, view.theatre.measure));
    let words = [Some(prose::whereabouts(view, force)), with, strength]
        .into_iter()
        .flatten()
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

pub fn pin(view: &View, pin: &Pin) -> String {
    format!(
        "{} at {}. {}",
        if pin.is_guess { "A guessed enemy" } else { "A note" },
        view.theatre.place_name(pin.at),
        pin.text
    )
    .trim_end()
    .into()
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
    marks.iter().map(|(name, count)| if count == 1 { name.into() } else { format!("{name}: {count}") }).collect()
}

/// Such as "Letters today: 1".
pub fn marks_in_full(marks: &Marks) -> impl Iterator<Item = String> {
    marks.iter().map(|(name, count)| format!("{}: {count}.", prose::capitalised(name)))
}
