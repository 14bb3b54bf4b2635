//! The settings, and how fast and how long they make a column.

use std::collections::BTreeMap;
use std::num::NonZeroU32;

use crate::common::paces::goes_as;
use crate::prelude::*;

/// Troops go at so much an hour by type and road, for so many hours of a day, and stop wherever that leaves them. A
/// column has a length, and those behind it wait for the road.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Hourly {
    /// By a unit's tag. A force goes at the pace of its slowest.
    #[schemars(title = "Paces")]
    pub paces: BTreeMap<String, Going>,
    /// What is left of the pace across country that is not open.
    #[schemars(title = "In hills, woods and marsh", transform = percent().within(10, 100))]
    pub hard_going_percent: u8,
    /// From one dawn to the next.
    #[schemars(title = "A day's march", transform = counts("hours").within(1, 24))]
    pub hours_a_day: u8,
    /// It may go on into the night.
    #[schemars(title = "A forced march", transform = counts("hours").within(1, 24))]
    pub forced_hours: u8,
    /// What is left of the pace in the dark.
    #[schemars(title = "By night", transform = percent())]
    pub night_percent: u8,
    /// Added in battle on the day of a forced march, and on the next.
    #[schemars(title = "For weary troops", transform = modifier())]
    pub if_weary: i8,
    /// Of troops who take the usual room.
    #[schemars(title = "In a kilometre of column", transform = strength())]
    pub to_a_km: NonZeroU32,
    /// Or a ford, or pontoons.
    #[schemars(title = "Over a bridge in an hour", transform = strength())]
    pub over_a_bridge: NonZeroU32,
    /// Of troops who take the usual room.
    #[schemars(title = "Over a ferry in an hour", transform = strength())]
    pub over_a_ferry: NonZeroU32,
    /// A battle lasts an hour for every so many on its weaker side, and nobody marches away until it is over.
    #[schemars(title = "An hour of battle", transform = strength())]
    pub an_hour_of_battle: NonZeroU32,
    /// Units that are further back in their column than this take no part.
    #[schemars(title = "The longest battle", transform = counts("hours").within(1, 24))]
    pub battle_hours: u8,
    /// A force that is this near to a battle comes up across the fields, and waits for no road that has no bridge.
    #[schemars(title = "Deploying", transform = counts("km"))]
    pub deploys_within_km: u8,
    /// How far a force goes at once when it gives way. It marches the rest.
    #[schemars(title = "Falling back", transform = counts("km").within(1, 255))]
    pub falls_back_km: u8,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Going {
    /// Or beside a railway.
    #[schemars(title = "By road", transform = counts("metres an hour").within(100, 60_000))]
    road: u16,
    /// Along one.
    #[schemars(title = "By a track", transform = counts("metres an hour").within(100, 60_000))]
    track: u16,
    /// From square to square, off the roads.
    #[schemars(title = "Across country", transform = counts("metres an hour").within(100, 60_000))]
    country: u16,
    /// How much of the road each of them takes up.
    #[schemars(title = "Room", transform = counts("percent").within(1, 2_000))]
    room: u16,
}

/// For troops whom no pace is given for.
const CRAWL: Going = Going { road: 1_000, track: 1_000, country: 500, room: 100 };

/// How one force marches.
#[derive(Clone, Copy)]
pub struct Gait {
    going: Going,
    hard_going_percent: u8,
    /// Its strength, with each unit weighted by the room that it takes.
    pub bulk: Strength,
}

impl Hourly {
    fn going(&self, kind: &UnitType) -> Going {
        let paces = self.paces.iter().filter(|(tag, _)| goes_as(kind, tag, &self.paces));
        paces.map(|(_, &going)| going).reduce(slower).unwrap_or(CRAWL)
    }

    pub fn bulk(&self, theatre: &Theatre, unit: &Unit) -> Strength {
        unit.strength.scaled(self.going(theatre.unit_type(unit.kind)).room.into(), 100)
    }

    /// With no units, it is that of a train, which goes at the slowest pace that there is.
    pub fn gait(&self, theatre: &Theatre, units: &[Unit]) -> Gait {
        let able = units.iter().filter(|unit| !unit.strength.is_zero());
        let slowest = able.map(|unit| self.going(theatre.unit_type(unit.kind))).reduce(slower);
        Gait {
            going: slowest.or_else(|| self.paces.values().copied().reduce(slower)).unwrap_or(CRAWL),
            hard_going_percent: self.hard_going_percent,
            bulk: units.iter().map(|unit| self.bulk(theatre, unit)).sum(),
        }
    }

    pub fn column_length(&self, gait: Gait) -> Metres {
        Metres((gait.bulk.0 / i64::from(self.to_a_km.get())).try_into().unwrap_or(u32::MAX))
    }

    /// The minutes between the head of a column and its rear, at this speed and over this crossing.
    pub fn passing(&self, gait: Gait, speed: u32, crossing: Option<Crossing>) -> u32 {
        let an_hour = crossing.map(|it| if it == Crossing::Ferry { self.over_a_ferry } else { self.over_a_bridge });
        let over = an_hour.map_or(0, |men| gait.bulk.0 * 60 / Strength::whole(men.get().into()).0);
        minutes(self.column_length(gait), speed).max(over.min(LONGEST.into()) as u32)
    }

    /// Such as "foot 4 km by road, 3 km by a track and 2 km across country", for each tag.
    pub fn paces_in_words(&self, map: &Map) -> String {
        let pace = |(tag, going): (&String, &Going)| {
            let [road, track, country] =
                [going.road, going.track, going.country].map(|it| map.in_words(Metres(it.into())));
            let off =
                if map.grid.is_some() { format!("{country} across country") } else { format!("{track} by a track") };
            format!("{tag} {road} by road and {off}")
        };
        Vec::from_iter(self.paces.iter().map(pace)).join("; ")
    }

    pub fn room_in_words(&self) -> String {
        prose::and(self.paces.iter().map(|(tag, going)| format!("{tag} {}%", going.room)))
    }
}

fn slower(a: Going, b: Going) -> Going {
    Going {
        road: a.road.min(b.road),
        track: a.track.min(b.track),
        country: a.country.min(b.country),
        room: a.room.max(b.room),
    }
}

/// No step takes more minutes than this, so that sums of them cannot overflow.
const LONGEST: u32 = 100_000;

/// `speed` is in metres an hour.
pub fn minutes(far: Metres, speed: u32) -> u32 {
    (u64::from(far.0) * 60).div_ceil(speed.max(1).into()).min(LONGEST.into()) as u32
}

pub fn length(map: &Map, from: PlaceId, to: PlaceId) -> Metres {
    map.road(from, to).and_then(|link| map.length(link)).unwrap_or(Metres(1))
}

impl Gait {
    pub fn by_road(self) -> u32 {
        self.going.road.into()
    }

    pub fn quickest(self) -> u32 {
        self.going.road.max(self.going.track).max(self.going.country).into()
    }

    /// In metres an hour, by day and at the usual pace.
    pub fn speed(self, map: &Map, from: PlaceId, to: PlaceId) -> u32 {
        let is_open = || matches!(map.terrain(to), Terrain::Plain | Terrain::Arid) || map.cost(from, to) > 1;
        let speed = match map.road(from, to).map_or(LinkKind::Road, |link| map.link(link).kind) {
            LinkKind::Track => self.going.track.into(),
            LinkKind::Country if is_open() => self.going.country.into(),
            LinkKind::Country => u32::from(self.going.country) * u32::from(self.hard_going_percent) / 100,
            _ => self.by_road(),
        };
        speed / map.cost(from, to).max(1)
    }

    /// For the whole of a link.
    pub fn minutes(self, map: &Map, from: PlaceId, to: PlaceId) -> u32 {
        minutes(length(map, from, to), self.speed(map, from, to))
    }
}
