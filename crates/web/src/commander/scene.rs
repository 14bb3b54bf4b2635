//! What the script is told, so that it can light the map, slide time forward and play what happened.

use std::collections::BTreeMap;

use galloper_view::{Choices, Handle, Offer, PlaceId, Value};
use serde::Serialize;

use super::SeatPapers;
use super::news::{Batch, Headline};
use super::opened::Opened;
use super::papers::Sheet;

type Spot = [i32; 2];

/// `assets/scene.js` says what each field is for.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Scene<'a> {
    open: String,
    chosen: Option<&'a str>,
    lit: Vec<Mark<'a>>,
    goes_anywhere: bool,
    looked_at: Option<Mark<'a>>,
    way: Vec<Stop>,
    own: Vec<Own<'a>>,
    base: Option<Spot>,
    named: Vec<&'a str>,
    battles: Vec<Spot>,
    dates: Vec<&'a str>,
    marched: Vec<Marched<'a>>,
    headlines: Vec<Headline>,
    news: Vec<usize>,
    letters: BTreeMap<String, usize>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Mark<'a> {
    name: &'a str,
    at: Spot,
    is_doubtful: bool,
}

#[derive(Serialize)]
struct Stop {
    at: Spot,
    turn: u16,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Own<'a> {
    name: &'a str,
    is_at_the_front: bool,
    way: Vec<Stop>,
}

#[derive(Serialize)]
struct Marched<'a> {
    name: &'a str,
    trail: Vec<Spot>,
}

impl SeatPapers<'_> {
    /// `offers` are those of the force that is `chosen`, or with none those that are for no force.
    pub(super) fn scene<'a>(
        &'a self,
        (opened, sheet): (&Opened, &Sheet),
        (chosen, offers): (Option<Handle>, &[Offer]),
        batches: &[Batch],
    ) -> Scene<'a> {
        let (view, spots) = (&self.view, galloper_atlas::spots(self.view.theatre));
        let spot = |place: PlaceId| spots[place.index()];
        let mark = |place, is_doubtful| Mark { name: view.theatre.place_name(place), at: spot(place), is_doubtful };
        let stops = |way: &[(PlaceId, u16)]| Vec::from_iter(way.iter().map(|&(at, turn)| Stop { at: spot(at), turn }));
        let aimed = offers.iter().filter(|offer| self.is_for_the_map(offer)).map(|offer| &offer.choices[0]);
        let (open, listed): (Vec<_>, Vec<_>) = aimed.partition(|choices| matches!(choices, Choices::Open(_)));
        let mut lit = lit(&listed);
        lit.extend(self.stakes().into_iter().map(|(place, _)| (place, false)));
        let own = Vec::from_iter(view.commanded().filter(|(_, force)| force.at.is_some()).map(|(handle, force)| Own {
            name: &force.name,
            is_at_the_front: force.kind.rear().is_none(),
            way: stops(&view.way_ahead(handle)),
        }));
        let marched = view.forces().filter(|(_, force)| view.is_in_sight(force) && force.trail.len() > 1);
        let marched = marched
            .map(|(_, force)| Marched { name: &force.name, trail: force.trail.iter().copied().map(spot).collect() });
        let looked_at = match *opened {
            Opened::Proposal(_, place) | Opened::Place(place) => Some(place),
            Opened::Force(force) => view.force(force).at,
            _ => None,
        };
        let standing = view.orders.iter().filter(|order| order.way().is_none()).flat_map(|order| &order.values);
        let named = standing.filter_map(|value| if let Value::Place(place) = value { Some(*place) } else { None });
        let last_turn = own.iter().filter_map(|force| Some(force.way.last()?.turn)).max();
        let dates = view.theatre.dates.iter().skip(view.clock.turn.index()).take(last_turn.unwrap_or(0).into());
        // One who looks over a shoulder, or sits at the board, has nothing to catch up on.
        let batches = if self.desk.is_none() && !self.has_stacks() { batches } else { &[] };
        Scene {
            open: opened.key(view),
            chosen: chosen.map(|force| &*view.force(force).name),
            lit: lit.into_iter().map(|(place, is_doubtful)| mark(place, is_doubtful)).collect(),
            goes_anywhere: !open.is_empty(),
            looked_at: looked_at.map(|place| mark(place, false)),
            way: stops(&sheet.way),
            base: view.side().map(|side| spot(view.theatre.side(side).base)),
            named: named.map(|place| view.theatre.place_name(place)).collect(),
            battles: view.knowledge.battles.iter().map(|battle| spot(battle.place)).collect(),
            dates: dates.map(|date| date.label.as_str()).collect(),
            marched: marched.collect(),
            headlines: Batch::headlines(batches),
            news: batches.iter().rev().flat_map(Batch::worth_counting).collect(),
            letters: self.letters_received().into_iter().collect(),
            own,
        }
    }
}

/// The places that these choices lead to, each with whether every way there has a warning.
fn lit(choices: &[&Choices]) -> BTreeMap<PlaceId, bool> {
    let mut lit = BTreeMap::new();
    for way in choices.iter().flat_map(|choices| choices.candidates()) {
        let is_doubtful = way.note.is_some() && matches!(&way.value, Value::Route(places) if places.len() > 1);
        *lit.entry(way.value.end()).or_insert(true) &= is_doubtful;
    }
    lit
}
