//! Hospitals, depots and the parties that pass between them and the front, in the colours that the rules give them.

use crate::prelude::*;

const WHITE: Option<&str> = Some("#fff");
const WOUNDED: Look = Look { legend: "wounded", emblem: Emblem::Cross, colours: [None, Some("#c8372d")] };
const CAPTIVES: Look = Look { legend: "prisoners", emblem: Emblem::Bars, colours: [None; 2] };
const MEN: Look = Look { legend: "replacements", emblem: Emblem::Chevrons, colours: [None; 2] };
const GUNS: Look = Look { legend: "guns", emblem: Emblem::Gun, colours: [None; 2] };

const fn party(name: Term, look: Look) -> RearSort {
    RearSort { name, look, is_party: true, can_move: true, muster: (1, "On the road") }
}

const fn depot(name: Term, emblem: Emblem, colour: &'static str) -> RearSort {
    let look = Look { legend: name.0.words, emblem, colours: [Some(colour), WHITE] };
    RearSort { name, look, is_party: false, can_move: false, muster: (3, "In the depots") }
}

const fn hospital(name: Term, colour: &'static str, can_move: bool) -> RearSort {
    RearSort { can_move, muster: (2, "In hospital"), ..depot(name, Emblem::Cross, colour) }
}

macro_rules! sorts {
    ($($(#[$doc:meta])* $name:ident = $sort:expr;)*) => {$(
        $(#[$doc])*
        pub const $name: Rear = Rear { sort: &$sort, captives: None };
        inventory::submit! { $name.sort }
    )*};
}

sorts! {
    STORES_DEPOT = depot(term!(stores_depot = "stores depot"), Emblem::Crate, "#c8372d");
    REPLACEMENT_DEPOT = depot(term!(replacement_depot = "replacement depot"), Emblem::Chevrons, "#1d1a16");
    BASE_HOSPITAL = hospital(term!(base_hospital = "base hospital"), "#2f6fc0", false);
    FIELD_HOSPITAL = hospital(term!(field_hospital = "field hospital"), "#2e8b50", true);
    PRISON_CAMP = RearSort { is_party: false, can_move: false, ..party(term!(prison_camp = "prison camp"), CAPTIVES) };
    WALKING_WOUNDED = party(term!(walking_wounded = "walking wounded"), WOUNDED);
    SEVERELY_WOUNDED = party(term!(severely_wounded = "severely wounded"), WOUNDED);
    PRISONERS = party(term!(prisoner_escort = "prisoner escort"), CAPTIVES);
    /// Healed or freed men, on their way to the replacement depot.
    RETURNING = party(term!(returning_men = "returning men"), MEN);
    REPLACEMENTS = party(term!(replacements = "replacements"), MEN);
    LOST_GUNS = party(term!(lost_guns = "lost guns"), GUNS);
    ISSUED_GUNS = party(term!(issued_guns = "issued guns"), GUNS);
}

pub fn prisoners_from(side: SideId) -> Rear {
    Rear { captives: Some(side), ..PRISONERS }
}

/// Where a party is taken in.
pub fn destination(rear: Rear) -> Option<Rear> {
    let ends = [
        (WALKING_WOUNDED, FIELD_HOSPITAL),
        (SEVERELY_WOUNDED, BASE_HOSPITAL),
        (PRISONERS, PRISON_CAMP),
        (RETURNING, REPLACEMENT_DEPOT),
        (LOST_GUNS, STORES_DEPOT),
    ];
    let (_, end) = ends.into_iter().find(|(party, _)| party.sort.name == rear.sort.name)?;
    Some(Rear { sort: end.sort, ..rear })
}

/// The place nearest to `near` that is this far from a side's own edge.
pub fn at_depth(theatre: &Theatre, side: SideId, depth: u32, near: PlaceId) -> PlaceId {
    let map = &theatre.map;
    let apart =
        |place: PlaceId| (0..2).map(|axis| map.place(place).at[axis].abs_diff(map.place(near).at[axis])).sum::<u32>();
    let row = map
        .within(near, theatre.depth(side, near).abs_diff(depth) + 3)
        .into_iter()
        .filter(|&place| theatre.depth(side, place) == depth && map.share_land(place, near));
    row.min_by_key(|&place| apart(place)).unwrap_or(near)
}
