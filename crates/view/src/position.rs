//! Where something is, when that may be part way along a road.

use serde::{Deserialize, Serialize};

use crate::{Map, Metres, PlaceId, Point, Theatre};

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
    /// On the sheet.
    pub fn point(&self, position: Position) -> Point {
        let at = self.place(position.nearest()).at;
        let Some(PartWay { toward, gone, left }) = position.seen_from(position.nearest()) else { return at };
        let (to, whole) = (self.place(toward).at, i64::from(gone.0) + i64::from(left.0));
        [0, 1].map(|axis| at[axis] + (i64::from(to[axis] - at[axis]) * i64::from(gone.0) / whole.max(1)) as i32)
    }

    /// As the crow flies, or by the road if both are on one.
    pub fn apart(&self, a: Position, b: Position) -> Option<Metres> {
        let mut by_road = a.ends().flat_map(|(end, own)| {
            let is_one_road = a.seen_from(end).zip(b.seen_from(end)).is_none_or(|(a, b)| a.toward == b.toward);
            b.ends().filter(move |it| it.0 == end && is_one_road).map(move |it| Metres(own.0.abs_diff(it.1.0)))
        });
        match (a, b) {
            (Position::At(a), Position::At(b)) => self.as_the_crow_flies(a, b),
            _ => by_road.next().or_else(|| self.across_the_sheet(self.point(a), self.point(b))),
        }
    }
}
