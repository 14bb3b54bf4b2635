//! What is known of forces: when they were seen, and how the news came.

use serde::{Deserialize, Serialize};

use crate::{
    Label, Marks, Name, Order, PartWay, Parts, PlaceId, Position, Rear, Route, SeatId, Shared, SideId, Stamp, Strength,
    SupplyLines, Turn, TypeId, Unit, is_usual, mark,
};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    #[default]
    OwnEyes,
    /// The side's dispositions at the start.
    Briefing,
    Scouts,
    Pickets,
    Battle,
    /// A report by this commander, or a meeting with him.
    Word(SeatId),
    /// A report that this enemy commander meant for someone else.
    Captured(SeatId),
    /// Whoever the umpire says.
    Hearsay(String),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum ForceKind {
    #[default]
    Troops,
    /// Troops left behind, who cannot move until they are picked up.
    Detachment,
    /// A commander with his staff, and no troops of his own.
    General,
    Boats,
    Rear(Rear),
    /// All of a side's stands at one place, which come and go one by one.
    Stack,
}

impl ForceKind {
    pub fn rear(self) -> Option<Rear> {
        if let Self::Rear(rear) = self { Some(rear) } else { None }
    }

    /// For a force that is made up of captives, the side that they were taken from.
    pub fn captives(self) -> Option<SideId> {
        self.rear()?.captives
    }

    /// Whether it is on its way somewhere behind the front, and is no more once it gets there.
    pub fn is_party(self) -> bool {
        self.rear().is_some_and(|rear| rear.sort.is_party)
    }
}

/// A force as it was when last seen. Of an enemy in a blind game, only the name, kind, place and size are filled in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sighting {
    pub name: Name,
    pub kind: ForceKind,
    pub side: SideId,
    pub seat: SeatId,
    /// `None` before it deploys and after it disperses.
    pub at: Option<PlaceId>,
    /// With this, it has left that place.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub part_way: Option<PartWay>,
    pub posture: Posture,
    /// The boats that it is aboard, or the brigade that he rides with.
    pub with: Option<Name>,
    pub strength: Strength,
    pub units: Shared<Unit>,
    #[serde(default, skip_serializing_if = "Shared::is_empty")]
    pub officers: Shared<crate::Officer>,
    pub marks: Marks,
    /// The orders that it has still to carry out, next first.
    pub plan: Shared<Order>,
    /// The places it passed through on its latest march, first to last.
    pub trail: Route,
    #[serde(default, skip_serializing_if = "Pace::is_usual")]
    pub pace: Pace,
    pub headway: Option<Headway>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub lines: SupplyLines,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub parts: Parts,
    pub seen: Stamp,
    pub source: Source,
    /// It no longer exists.
    pub gone: bool,
}

/// What has been put toward a step that is not yet made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Headway {
    pub toward: PlaceId,
    /// Of a point, or of a turn.
    pub hundredths: u32,
    pub days_building: u8,
}

/// How fast a force goes this turn, in percent of the usual.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pace(pub u32);

impl Default for Pace {
    fn default() -> Self {
        Self(100)
    }
}

impl Pace {
    pub const FASTEST: u32 = 400;

    pub fn is_usual(&self) -> bool {
        *self == Self::default()
    }

    pub fn scale(&mut self, percent: u32) {
        self.0 = self.of(percent).min(Self::FASTEST);
    }

    pub fn of(self, usual: u32) -> u32 {
        usual * self.0 / 100
    }

    /// For a move that is so many whole steps. Any pace at all allows one.
    pub fn steps(self, usual: u8) -> usize {
        self.of(usual.into()).max(self.0.min(1)) as usize
    }
}

impl Sighting {
    /// The mark of a force that is near enough to the enemy to take orders day by day.
    pub const IN_CONTACT: Label = mark!(in_contact = "in contact");

    /// The mark of a force that the rules are marching somewhere, and that takes no orders meanwhile.
    pub const COMPELLED: Label = mark!(must_retreat = "must retreat");
    /// Shown on a force that a waiting battle holds.
    pub const HELD: Label = mark!(in_battle = "in battle");
    /// The mark of one that plays its games from nowhere on the map.
    pub const ROSTER: Label = mark!(Routine: a_roster = "a roster");
    /// The mark of a force that must rest, which counts the turns.
    pub const TIRED: Label = mark!(tired = "tired");

    /// A counter with nothing on it but its name. Every sighting starts as this, and is given what was seen.
    pub fn bare(name: Name, kind: ForceKind, (side, seat): (SideId, SeatId), seen: Stamp) -> Self {
        Self {
            name,
            kind,
            side,
            seat,
            seen,
            at: None,
            part_way: None,
            posture: Posture::InTheField,
            with: None,
            strength: Strength::ZERO,
            units: Shared::default(),
            officers: Shared::default(),
            marks: Marks::default(),
            plan: Shared::default(),
            trail: Route::new(),
            pace: Pace::default(),
            headway: None,
            lines: SupplyLines::default(),
            parts: Parts::default(),
            source: Source::OwnEyes,
            gone: false,
        }
    }

    pub fn position(&self) -> Option<Position> {
        Some(Position::of(self.at?, self.part_way))
    }

    /// The side whose figures it is made up of.
    pub fn owner(&self) -> SideId {
        self.kind.captives().unwrap_or(self.side)
    }

    pub fn count(&self, kind: TypeId) -> u32 {
        self.units.iter().filter(|unit| unit.kind == kind).count() as u32
    }

    /// Its strength, unless nothing is known of that or it has no troops to count.
    pub fn size(&self) -> Option<Strength> {
        let is_blank = self.units.is_empty() && self.strength.is_zero();
        (!is_blank).then_some(self.strength)
    }
}

/// Enemy troops that nobody has put a name to. It says nothing of which force they are, or of how many forces.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contact {
    pub at: PlaceId,
    pub side: SideId,
    pub size: Option<Strength>,
    pub seen: Stamp,
    pub source: Source,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Posture {
    #[default]
    InTheField,
    /// Shut inside a place under siege.
    Besieged,
    Besieging {
        since: Turn,
        from: PlaceId,
        /// Whether `from` was its own when it marched.
        from_home: bool,
    },
}

impl Posture {
    pub fn is_besieging(self) -> bool {
        matches!(self, Self::Besieging { .. })
    }
}
