//! Where something is, when that may be part way along a road.

use serde::{Deserialize, Serialize};

use crate::{Map, Metres, Place, PlaceId, Point, Theatre};

/// How far a force is along a road from the place that it was last in. It may be going either way, or neither.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PartWay {
    pub toward: PlaceId,
    pub gone: Metres,
    pub left: Metres,
}

/// Two who are on one spot have the same, whichever way they came.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Position {
    At(PlaceId),
    /// The ends of a road in the map's order, each with how far off it is.
    Between([(PlaceId, Metres); 2]),
}

impl From<PlaceId> for Position {
    fn from(place: PlaceId) -> Self {
        Self::At(place)
    }
}

impl Position {
    pub fn of(at: PlaceId, part_way: Option<PartWay>) -> Self {
        let Some(PartWay { toward, gone, left }) = part_way else { return Self::At(at) };
        let ends = [(at, gone), (toward, left)];
        Self::Between(if at < toward { ends } else { [ends[1], ends[0]] })
    }

    /// There is none on the road.
    pub fn place(self) -> Option<PlaceId> {
        if let Self::At(place) = self { Some(place) } else { None }
    }

    /// The place that it is in, or both ends of its road, each with how far off it is.
    pub fn ends(self) -> impl Iterator<Item = (PlaceId, Metres)> + Clone {
        match self {
            Self::At(place) => [(place, Metres(0)); 2].into_iter().take(1),
            Self::Between(ends) => ends.into_iter().take(2),
        }
    }

    pub fn nearest(self) -> PlaceId {
        self.ends().min_by_key(|&(_, far)| far).map(|(place, _)| place).unwrap_or_default()
    }

    /// If it is on a road that has `end`, how far along from there.
    pub fn seen_from(self, end: PlaceId) -> Option<PartWay> {
        let Self::Between([a, b]) = self else { return None };
        let [(_, gone), (toward, left)] = [[a, b], [b, a]].into_iter().find(|[near, _]| near.0 == end)?;
        Some(PartWay { toward, gone, left })
    }

    /// If it is on the road between these two, how far from the first.
    pub fn along(self, from: PlaceId, to: PlaceId) -> Option<Metres> {
        self.seen_from(from).filter(|way| way.toward == to).map(|way| way.gone)
    }

    /// "Ligny", or "a point 3 km outside Ligny on the Fleurus road".
    pub fn words(self, theatre: &Theatre) -> String {
        let name = theatre.place_name(self.nearest());
        let Some(PartWay { toward, gone, .. }) = self.seen_from(self.nearest()) else { return name.into() };
        format!("a point {} outside {name} on the {} road", theatre.map.in_words(gone), theatre.place_name(toward))
    }
}

impl Map {
    /// A place with nothing to it but where it is.
    fn waypoint(&self, position: Position) -> Place {
        let near = self.place(position.nearest());
        let way = position.seen_from(position.nearest());
        let (far, gone, left) = way.map_or((near, 0, 1), |way| (self.place(way.toward), way.gone.0, way.left.0));
        let between = |a: i32, b: i32| {
            a + ((i64::from(b) - i64::from(a)) * i64::from(gone) / (i64::from(gone) + i64::from(left)).max(1)) as i32
        };
        Place {
            at: [0, 1].map(|axis| between(near.at[axis], far.at[axis])),
            on_the_globe: near
                .on_the_globe
                .zip(far.on_the_globe)
                .map(|(a, b)| [0, 1, 2].map(|axis| between(a[axis], b[axis]))),
            ..Place::default()
        }
    }

    /// On the sheet.
    pub fn point(&self, position: Position) -> Point {
        self.waypoint(position).at
    }

    /// As the crow flies, or by the road if both are on one.
    pub fn apart(&self, a: Position, b: Position) -> Option<Metres> {
        let mut by_road = a.ends().flat_map(|(end, own)| {
            let is_one_road = a.seen_from(end).zip(b.seen_from(end)).is_none_or(|(a, b)| a.toward == b.toward);
            b.ends().filter(move |it| it.0 == end && is_one_road).map(move |it| Metres(own.0.abs_diff(it.1.0)))
        });
        match (a, b) {
            (Position::At(a), Position::At(b)) => self.as_the_crow_flies(a, b),
            _ => by_road
                .next()
                .or_else(|| self.waypoint(a).over_the_globe(&self.waypoint(b)))
                .or_else(|| self.across_the_sheet(self.point(a), self.point(b))),
        }
    }
}
