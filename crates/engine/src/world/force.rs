use galloper_view::{Marks, Name, PlaceId, Posture, SeatId, SideId, Sighting, Strength, Turn, Unit};
use serde::{Deserialize, Serialize};

galloper_view::id!(ForceId(u32));

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Force {
    pub name: Name,
    pub side: SideId,
    pub seat: SeatId,
    /// `None` before it deploys and after it disperses.
    pub at: Option<PlaceId>,
    pub posture: Posture,
    pub units: Vec<Unit>,
    /// The most that any of its units may have, if that is less than usual.
    pub ceiling: Option<Strength>,
    pub marks: Marks,
    /// When it was last in a battle or a siege.
    pub last_fought: Option<Turn>,
    /// The places it has been in since orders last came in, if it has moved.
    pub trail: Vec<PlaceId>,
    pub tasks: Tasks,
    pub gone: bool,
}

/// What a force is about this turn.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Tasks {
    /// The places it has still to enter, next first.
    pub march: Vec<PlaceId>,
    /// It was ordered to do something other than stand and defend, or has since had to.
    pub busy: bool,
    /// Where its march began, and how it stood there.
    pub origin: Option<(PlaceId, Posture)>,
    /// Where it would rather retreat to, best first.
    pub refuges: Vec<PlaceId>,
    pub orders_lost: bool,
}

impl Force {
    /// The mark of a force that may not attack.
    pub const SHAKEN: &str = "shaken";

    pub fn new(name: Name, side: SideId, seat: SeatId, at: Option<PlaceId>) -> Self {
        Self {
            name,
            side,
            seat,
            at,
            posture: Posture::InTheField,
            units: Vec::new(),
            ceiling: None,
            marks: Marks::default(),
            last_fought: None,
            trail: Vec::new(),
            tasks: Tasks::default(),
            gone: false,
        }
    }

    pub fn strength(&self) -> Strength {
        self.units.iter().map(|unit| unit.strength).sum()
    }

    pub fn unit_named(&self, name: &str) -> Option<usize> {
        self.units.iter().position(|unit| *unit.name == *name)
    }

    /// The force as someone who sees all of it would.
    pub fn sighting(&self, seen: Turn) -> Sighting {
        Sighting {
            name: self.name.clone(),
            side: self.side,
            seat: self.seat,
            at: self.at,
            posture: self.posture,
            units: self.units.clone(),
            marks: self.marks.clone(),
            trail: self.trail.clone(),
            seen,
            gone: self.gone,
        }
    }
}
