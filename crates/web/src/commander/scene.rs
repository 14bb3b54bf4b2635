//! What the script is told, so that it can light the map, slide time forward and play what happened.

use std::collections::BTreeMap;

use galloper_view::{Choices, Offer, PlaceId, Value};
use serde_json::json;

use super::SeatPapers;
use super::opened::Opened;
use super::papers::Sheet;
use super::places::way_ahead;
use super::wanted::Step;

impl SeatPapers<'_> {
    /// `assets/scene.js` has its type.
    pub(super) fn scene(&self, opened: &Opened, step: Option<&Step>, sheet: &Sheet) -> serde_json::Value {
        let (view, spots) = (&self.view, galloper_atlas::spots(&self.view));
        let spot = |place: PlaceId| spots[place.index()];
        let stops = |way: &[(PlaceId, u16)]| {
            Vec::from_iter(way.iter().map(|&(at, turn)| json!({"at": spot(at), "turn": turn})))
        };
        let chosen = match (opened, step.map(|step| &step.opens)) {
            (Opened::Force(force) | Opened::Proposal(force, _), _) => Some(*force),
            (Opened::Usual | Opened::Map, Some(Opened::Force(force))) => Some(*force),
            _ => None,
        };
        let mut offers = self.offers_for(chosen);
        offers.retain(|offer| self.is_for_the_map(offer));
        let lit = lit(&offers).into_iter().map(|(place, is_doubtful)| {
            json!({"name": view.theatre.place_name(place), "at": spot(place), "isDoubtful": is_doubtful})
        });
        let own = view.commanded().filter(|(_, force)| force.at.is_some()).map(|(handle, force)| {
            json!({"name": force.name, "isAtTheFront": force.kind.rear().is_none(), "way": stops(&way_ahead(view, handle))})
        });
        let marched = view.forces().filter(|(_, force)| view.is_in_sight(force) && force.trail.len() > 1);
        let marched = marched.map(
            |(_, force)| json!({"name": force.name, "trail": Vec::from_iter(force.trail.iter().copied().map(spot))}),
        );
        let looked_at = match *opened {
            Opened::Proposal(_, place) | Opened::Place(place) => Some(place),
            Opened::Force(force) => view.force(force).at,
            _ => None,
        };
        let standing = view.orders.iter().filter(|order| order.way().is_none()).flat_map(|order| &order.values);
        let named = standing.filter_map(|value| if let Value::Place(place) = value { Some(*place) } else { None });
        let last_turn = view.commanded().filter_map(|(force, _)| Some(way_ahead(view, force).last()?.1)).max();
        let dates = view.theatre.dates.iter().skip(view.clock.turn.index()).take(last_turn.unwrap_or(0).into());
        json!({
            "drawn": self.stamp(),
            "open": opened.key(view),
            "chosen": chosen.map(|force| &view.force(force).name),
            "lit": Vec::from_iter(lit),
            "goesAnywhere": offers.iter().any(|offer| matches!(offer.choices[0], Choices::Open(_))),
            "lookedAt": looked_at.map(|place| json!({"name": view.theatre.place_name(place), "at": spot(place)})),
            "way": stops(&sheet.way),
            "own": Vec::from_iter(own),
            "base": view.side().map(|side| spot(view.theatre.side(side).base)),
            "named": Vec::from_iter(named.map(|place| view.theatre.place_name(place))),
            "battles": Vec::from_iter(view.knowledge.battles.iter().map(|battle| spot(battle.place))),
            "dates": Vec::from_iter(dates.map(|date| &date.label)),
            "marched": Vec::from_iter(marched),
            "headlines": if self.desk.is_none() && !self.has_stacks() { self.headlines() } else { Vec::new() },
            "news": if self.desk.is_none() && !self.has_stacks() { self.news_received() } else { Vec::new() },
            "letters": BTreeMap::from_iter(self.letters_received()),
        })
    }
}

/// The places that these offers lead to, each with whether every way there has a warning.
fn lit(offers: &[Offer]) -> BTreeMap<PlaceId, bool> {
    let mut lit = BTreeMap::new();
    let listed = offers.iter().map(|offer| &offer.choices[0]).filter(|choices| !matches!(choices, Choices::Open(_)));
    for way in listed.flat_map(Choices::candidates) {
        let is_doubtful = way.note.is_some() && matches!(&way.value, Value::Route(places) if places.len() > 1);
        *lit.entry(way.value.end()).or_insert(true) &= is_doubtful;
    }
    lit
}
