use super::{amendment, announce, fresh_name, vet_ground};
use crate::prelude::*;

/// Places and links that the umpire adds to the map in mid-campaign.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct NewPlaces {}

const NAME: Slot = Slot::new("Name", SlotKind::Words);

const BETWEEN: Verb = amendment(
    "add-place-between",
    "Add a place between two others",
    &["add the? place # between # and #"],
    &[NAME, Slot::new("Linked to", SlotKind::Place), Slot::new("And to", SlotKind::Place)],
);
const BESIDE: Verb = amendment(
    "add-place",
    "Add a place beside another",
    &["add the? place # beside #"],
    &[NAME, Slot::new("Linked to", SlotKind::Place)],
);
const ROAD: Verb = amendment(
    "add-link",
    "Add a road",
    &["add a road|link from # to #"],
    &[Slot::new("From", SlotKind::Place), Slot::new("To", SlotKind::Place)],
);
const FOUND: Verb = amendment(
    "add-town",
    "Add a town",
    &["add the? town|place # at|in #"],
    &[NAME, Slot::new("In the square", SlotKind::Place)],
);

/// The spot about the middle of these places that is furthest from every other.
fn site(map: &Map, neighbours: &[PlaceId]) -> Point {
    let gap = |a: Point, b: Point| (0..2).map(|axis| i64::from(a[axis] - b[axis]).pow(2)).sum::<i64>().isqrt();
    let room = |at: Point| map.places.iter().map(|place| gap(place.at, at)).filter(|&gap| gap > 0).min().unwrap_or(0);
    let middle = [0, 1]
        .map(|axis| neighbours.iter().map(|&place| map.place(place).at[axis]).sum::<i32>() / neighbours.len() as i32);
    let reach = room(map.place(neighbours[0]).at).max(8) as i32 / neighbours.len() as i32;
    let ways = [[4, 0], [3, 3], [0, 4], [-3, 3], [-4, 0], [-3, -3], [0, -4], [3, -3]];
    let spots = ways.map(|way| [0, 1].map(|axis| middle[axis] + way[axis] * reach / 5));
    spots
        .into_iter()
        .filter(|&at| map.places.iter().all(|place| place.at != at))
        .max_by_key(|&at| room(at))
        .unwrap_or(middle)
}

fn places_in(order: &Order) -> Vec<PlaceId> {
    order.values.iter().filter(|value| matches!(value, Value::Place(_))).map(Value::place).collect()
}

fn road(ends: [PlaceId; 2]) -> Link {
    Link { ends, kind: LinkKind::Road, crossing: None, cost: 1, length: None }
}

pub static LISTING: Listing = Listing::of::<NewPlaces>("umpire.places")
    .umpire_verbs(&[&BETWEEN, &BESIDE, &ROAD, &FOUND])
    .topic(Topic::Newcomers)
    .origin(Origin::Always);

impl Mechanic for NewPlaces {
    fn offer_umpire(&self, _: &World, theatre: &Theatre, offers: &mut Offers) {
        let verbs: &[&Verb] = if theatre.map.grid.is_some() { &[&FOUND] } else { &[&BETWEEN, &BESIDE, &ROAD] };
        let choices =
            |slot: &Slot| if slot.kind == SlotKind::Place { Choices::anywhere(&theatre.map) } else { Choices::Free };
        offers.extend(
            verbs.iter().map(|verb| Offer::new(verb, None, verb.slots.iter().map(choices).collect::<Vec<_>>())),
        );
    }

    fn revise(&self, setup: &Setup, order: &Order) -> Result<Option<Setup>, Refusal> {
        let (theatre, map) = (&setup.theatre, &setup.theatre.map);
        let named: Vec<PlaceId> = places_in(order);
        if let [a, b] = named[..]
            && a == b
        {
            refuse!("That is {} twice; name two places.", theatre.place_name(a));
        }
        let town = || {
            let taken = map.places.iter().flat_map(|place| place.aliases.iter().chain([&place.name]));
            fresh_name("place", order.text(), taken).map(|name| Place { name, ..Place::default() })
        };
        let mut survey = Survey::from(map.clone());
        match &mut survey {
            Survey::Points { .. } if order.is(&ROAD) && map.adjacent(named[0], named[1]) => {
                refuse!("Those two places are linked already.")
            }
            Survey::Points { links, .. } if order.is(&ROAD) => links.push(road([named[0], named[1]])),
            Survey::Points { places, links, .. } => {
                links.extend(named.iter().map(|&place| road([place, PlaceId::at(places.len())])));
                places.push(Place { at: site(map, &named), ..town()? });
            }
            Survey::Grid { .. } if map.place(named[0]).site != Site::Square => {
                refuse!("{} is in that square already; choose another.", theatre.place_name(named[0]))
            }
            Survey::Grid { grid, .. } if grid.numbered(order.text()).is_some() => {
                refuse!("That reads as the number of a square; choose another name.")
            }
            Survey::Grid { named: towns, .. } => {
                vet_ground(theatre, ForceKind::Troops, named[0])?;
                towns.push((named[0], town()?));
            }
        }
        Ok(Some(Setup { theatre: Theatre { map: survey.into(), ..theatre.clone() }, rules: setup.rules.clone() }))
    }

    fn obey_umpire(&self, play: &mut Play, order: &Order) -> Result<(), Refusal> {
        let line = match places_in(order)[..] {
            [from, to] if order.is(&ROAD) => say!(umpire_adds = "The umpire adds a road from {} to {}", from, to),
            _ => say!(umpire_adds_map = "The umpire adds {} to the map", order.text().to_owned()),
        };
        announce(play, line, Audience::Public);
        Ok(())
    }
}
