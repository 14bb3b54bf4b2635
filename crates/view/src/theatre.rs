//! What everyone knows before the first turn.

use serde::{Deserialize, Serialize};

use crate::{Food, Map, Name, PlaceId, SeatId, Shape, SideId, Site, Strength, Turn, TypeId, Unit, UnitType, prose};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Theatre {
    pub title: String,
    pub about: String,
    pub map: Map,
    pub backdrop: Option<Backdrop>,
    #[serde(default, skip_serializing_if = "crate::is_usual")]
    pub look: crate::MapLook,
    pub sides: Vec<Side>,
    pub seats: Vec<Seat>,
    /// The places that sides of the scenario would have begun with, each with its base first, left for newcomers to take.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub homelands: Vec<Vec<PlaceId>>,
    pub unit_types: Vec<UnitType>,
    /// Every turn of the campaign, first to last.
    pub dates: Vec<Date>,
    /// What strength is counted in, such as "SP" or "men".
    pub measure: String,
    /// What money is counted in, where the rules have any.
    pub currency: Option<String>,
}

/// The umpire's own picture of the map. Its bytes are stored apart, since every page loads the theatre.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Backdrop {
    /// Of its bytes, and so also its name.
    pub digest: String,
    /// Its north-west and south-east corners, in the units of a place's position.
    pub corners: [crate::Point; 2],
}

impl Backdrop {
    pub fn address(&self) -> String {
        format!("/pictures/{}", self.digest)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Side {
    pub name: Name,
    pub faction: Option<String>,
    /// As `#rrggbb`.
    pub colour: String,
    pub base: PlaceId,
    /// The places that it holds at the start.
    pub home: Vec<PlaceId>,
    /// Where its establishments behind the front are, if not at its base.
    pub sites: Vec<(String, PlaceId)>,
    /// The umpire runs it. Nobody waits for its orders, and it neither wins nor loses.
    pub is_neutral: bool,
}

impl Side {
    /// Dark enough to carry white figures. The first eight are told apart by readers with the common kinds of colour blindness.
    /// From the seventeenth on, each is as unlike all before it as such a colour can be.
    pub const COLOURS: [&str; 40] = [
        "#2f5d9e", "#b3302a", "#a8740a", "#2e7350", "#74438f", "#1c7b8a", "#b8527c", "#55504a", "#6b4423", "#3d7f9c",
        "#6f7a1e", "#b4561c", "#32327a", "#5d6670", "#7a2436", "#1d4d38", "#6b60d9", "#4a134a", "#8c086b", "#ad4ab8",
        "#088108", "#55088c", "#08344a", "#976b60", "#08138c", "#343fb8", "#3f2929", "#8c6b97", "#086bd9", "#ad1355",
        "#603f60", "#555508", "#1e556b", "#085508", "#343408", "#8c4a60", "#551308", "#8c3408", "#767655", "#763fb8",
    ];

    /// The word that its forces are named with.
    pub fn title(&self) -> &str {
        self.faction.as_deref().unwrap_or(&self.name)
    }

    pub fn site(&self, of: &str) -> PlaceId {
        self.sites.iter().find(|(name, _)| name == of).map_or(self.base, |&(_, place)| place)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Seat {
    /// The commander's name in the story, never the player's.
    pub name: Name,
    pub side: SideId,
    /// Whom he reports to at the start.
    pub superior: Option<SeatId>,
    /// It starts without a player, and does as its superior's orders say.
    pub obeys: bool,
}

/// One turn of the calendar.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Date {
    pub label: String,
    pub year: i32,
    /// Nobody campaigns in it.
    pub rest: bool,
    /// The campaigning season closes with it.
    pub ends_year: bool,
    pub night: bool,
    pub ends_day: bool,
    /// Where turns are days of a week, which week of the year it is in, from 1.
    pub week: Option<u16>,
    /// More of its week or its bound is to come, so no gazette is published for it.
    pub midweek: bool,
    /// Where the calendar keeps the time, the hour at which it begins, from 0 to 23.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hour: Option<u8>,
    /// And how many hours it lasts. A night may be longer than the turns of its day.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hours: Option<u8>,
}

impl Theatre {
    pub fn side(&self, id: SideId) -> &Side {
        &self.sides[id.index()]
    }
    pub fn seat(&self, id: SeatId) -> &Seat {
        &self.seats[id.index()]
    }
    pub fn unit_type(&self, id: TypeId) -> &UnitType {
        &self.unit_types[id.index()]
    }
    pub fn date(&self, turn: Turn) -> &Date {
        &self.dates[turn.index()]
    }

    /// How long so many turns last from this one on, such as "9 hours" or "2 days". Where the calendar has no such
    /// measure, it is in turns, by these words for one and for several.
    pub fn span(&self, from: Turn, turns: u16, [one, many]: [&str; 2]) -> String {
        let dates = self.dates.get(from.index()..from.index() + usize::from(turns));
        match dates.and_then(|dates| dates.iter().map(|date| date.hours.map(i64::from)).sum::<Option<i64>>()) {
            Some(hours) => prose::count(hours, "hour", "hours"),
            None if self.has_a_turn_a_day() => prose::count(turns, "day", "days"),
            None => prose::count(turns, one, many),
        }
    }

    pub fn has_a_turn_a_day(&self) -> bool {
        self.dates.iter().all(|date| date.ends_day || date.rest)
    }

    pub fn keeps_hours(&self) -> bool {
        self.dates.first().is_some_and(|date| date.hours.is_some())
    }

    pub fn place_name(&self, id: PlaceId) -> &str {
        &self.map.place(id).name
    }

    pub fn is_on_the_field(&self, place: PlaceId) -> bool {
        self.map.place(place).site != crate::Site::Edge
    }

    pub fn side_ids(&self) -> impl Iterator<Item = SideId> + Clone + use<> {
        SideId::all(self.sides.len())
    }

    /// The sides that are playing to win.
    pub fn rivals(&self) -> impl DoubleEndedIterator<Item = SideId> + Clone + '_ {
        SideId::all(self.sides.len()).filter(|&side| !self.side(side).is_neutral)
    }

    pub fn seat_ids(&self) -> impl Iterator<Item = SeatId> + Clone + use<> {
        SeatId::all(self.seats.len())
    }

    pub fn type_ids(&self) -> impl Iterator<Item = TypeId> + Clone + use<> {
        TypeId::all(self.unit_types.len())
    }

    /// The first unit type with this tag.
    pub fn tagged(&self, tag: &str) -> Result<TypeId, String> {
        let found = self.type_ids().find(|&kind| self.unit_type(kind).has(tag));
        found.ok_or_else(|| format!("no unit type has the tag \"{tag}\"; add it to the `tags` of one"))
    }

    /// Whether any of these units, with anybody left in it, has this tag.
    pub fn any_tagged(&self, units: &[Unit], tag: &str) -> bool {
        units.iter().any(|unit| !unit.strength.is_zero() && self.unit_type(unit.kind).has(tag))
    }

    /// The units whose strength is in the rulebook's measure.
    pub fn counted<'a>(&'a self, units: &'a [Unit]) -> impl Iterator<Item = &'a Unit> + Clone {
        units.iter().filter(|unit| self.unit_type(unit.kind).apart.is_none())
    }

    /// What a unit is on the table: at its own figure scale if it has one, and otherwise in its type's models.
    pub fn in_models(&self, unit: &Unit) -> String {
        let kind = self.unit_type(unit.kind);
        let usual = if kind.models.is_empty() { self.tally([unit]) } else { kind.in_models(unit.strength) };
        match unit.card.as_ref().and_then(|card| card.scale) {
            Some(scale) if self.measure == "men" => {
                let figures = unit.strength.rounded_up().unsigned_abs().div_ceil(scale.get().into());
                format!("{} at 1:{scale}", prose::count(figures as i64, "figure", "figures"))
            }
            // The strength is in figures or points already.
            Some(scale) => format!("{usual} at 1:{scale}"),
            None => usual,
        }
    }

    /// Such as "40 figures and 2 guns".
    pub fn tally<'a>(&self, units: impl IntoIterator<Item = &'a Unit>) -> String {
        let mut sums = vec![(self.measure.as_str(), Strength::ZERO)];
        for unit in units {
            let word = self.unit_type(unit.kind).apart.as_deref().unwrap_or(&self.measure);
            match sums.iter_mut().find(|(own, _)| *own == word) {
                Some((_, sum)) => *sum += unit.strength,
                None => sums.push((word, unit.strength)),
            }
        }
        let is_empty = sums.iter().all(|(_, sum)| sum.is_zero());
        let one = |word: &'_ str, sum| {
            if sum == Strength::whole(1) { word.strip_suffix('s').unwrap_or(word).to_owned() } else { word.to_owned() }
        };
        prose::and(
            sums.iter()
                .enumerate()
                .filter(|(index, (_, sum))| !sum.is_zero() || (is_empty && *index == 0))
                .map(|(_, &(word, sum))| format!("{sum} {}", one(word, sum))),
        )
    }

    /// A place's name, and for a square that has only a number, where it lies: "S-17 (2 hexes north of Dresden)".
    pub fn place_in_full(&self, place: PlaceId) -> String {
        let (map, name) = (&self.map, self.place_name(place));
        let Some(grid) = map.grid.as_ref().filter(|_| map.place(place).site == Site::Square) else {
            return name.into();
        };
        let Some(landmark) = map.named().min_by_key(|&other| map.distance(place, other)) else { return name.into() };
        let [east, south] = [0, 1].map(|axis| map.place(place).at[axis] - map.place(landmark).at[axis]);
        let winds = [(south, east, ["north", "south"]), (east, south, ["west", "east"])];
        let winds = winds.into_iter().filter(|(along, across, _)| along.abs() * 5 > across.abs() * 2);
        let wind = Vec::from_iter(winds.map(|(along, _, words)| words[usize::from(along > 0)])).join("-");
        let [one, many] = if grid.lattice.shape == Shape::Hexes { ["hex", "hexes"] } else { ["square", "squares"] };
        let far = prose::count(map.distance(place, landmark) as i64, one, many);
        format!("{name} ({far} {wind} of {})", self.place_name(landmark))
    }

    /// The grid, if two sides face each other across it from the north and the south.
    fn front(&self) -> Option<&crate::Grid> {
        let is_north =
            |grid: &crate::Grid, side| grid.lattice.position(self.side(side).base)[1] * 2 < grid.lattice.rows;
        let mut rivals = self.rivals();
        let (Some(a), Some(b), None) = (rivals.next(), rivals.next(), rivals.next()) else { return None };
        self.map.grid.as_ref().filter(|grid| is_north(grid, a) != is_north(grid, b))
    }

    /// How far a place is from a side's own edge, if it has one, and otherwise from its base.
    pub fn depth(&self, side: SideId, place: PlaceId) -> u32 {
        let (base, Some(grid)) = (self.side(side).base, self.front()) else {
            return self.map.distance(self.side(side).base, place);
        };
        let edge = if grid.lattice.position(base)[1] * 2 < grid.lattice.rows { 0 } else { grid.lattice.rows - 1 };
        grid.lattice.position(place)[1].abs_diff(edge)
    }

    /// The [`depth`](Self::depth) at which a side's own half of the map ends.
    pub fn halfway(&self, side: SideId) -> u32 {
        let far = || self.sides.iter().map(|other| self.depth(side, other.base)).max().unwrap_or(0);
        self.front().map_or_else(|| far().div_ceil(2), |grid| grid.lattice.rows as u32 / 2)
    }

    /// How many forces that count could be made of these troops.
    pub fn parties(&self, units: &[Unit]) -> usize {
        let share = |unit: &Unit| {
            unit.strength.0 * 1000 / self.unit_type(unit.kind).fewest.map_or(1, |fewest| i64::from(fewest.get()))
        };
        (self.counted(units).map(share).sum::<i64>() / 1_000_000) as usize
    }

    /// Whether these troops are too few to count: they hold no ground, and cut and take nothing.
    pub fn is_remnant(&self, units: &[Unit]) -> bool {
        self.parties(units) == 0
    }

    pub fn starts_week(&self, turn: Turn) -> bool {
        self.dates[..turn.index()].last().is_none_or(|last| !last.midweek)
    }

    pub fn seats_of(&self, side: SideId) -> impl Iterator<Item = SeatId> + '_ {
        self.seat_ids().filter(move |&seat| self.seat(seat).side == side)
    }

    /// A day's full ration.
    pub fn ration(&self, units: &[Unit]) -> Food {
        let ration = |unit: &Unit| {
            Some(Food(unit.strength.0 * 1000 / i64::from(self.unit_type(unit.kind).fed_by_a_factor?.get())))
        };
        units.iter().filter_map(ration).sum()
    }

    /// Such as "20 RP".
    pub fn money(&self, amount: i64) -> String {
        let many = self.currency.as_deref().unwrap_or("points");
        prose::count(amount, many.strip_suffix('s').unwrap_or(many), many)
    }
}
