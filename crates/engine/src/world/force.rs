use galloper_view::{
    ForceKind, Headway, Larder, Marks, Name, Order, PlaceId, Posture, Route, SeatId, Shared, SideId, Strength, Turn,
    Unit, is_usual,
};
use serde::{Deserialize, Serialize};

galloper_view::id!(ForceId(u32));

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Force {
    pub name: Name,
    pub kind: ForceKind,
    /// Its commander's, with 0 for an ordinary one.
    pub rating: i8,
    pub side: SideId,
    pub seat: SeatId,
    /// `None` before it deploys and after it disperses.
    pub at: Option<PlaceId>,
    pub posture: Posture,
    /// The boats that it is aboard, or the brigade that he rides with. It goes wherever that goes.
    pub with: Option<ForceId>,
    pub units: Shared<Unit>,
    /// The orders that it has still to carry out, next first.
    pub plan: Shared<Order>,
    /// The most that any of its units may have, if that is less than usual.
    pub ceiling: Option<Strength>,
    pub marks: Marks,
    /// When it was last in a battle or a siege.
    pub last_fought: Option<Turn>,
    /// The places it has been in since orders last came in, if it has moved.
    pub trail: Route,
    /// For each place that it has left, where it last went from there. A courier can follow these to it.
    pub tracks: Vec<(PlaceId, PlaceId)>,
    /// When and where it last scouted.
    pub scouted: Option<(Turn, PlaceId)>,
    pub headway: Option<Headway>,
    pub larder: Larder,
    /// The town that it is to draw supplies from, until it has a line to it.
    pub depot: Option<PlaceId>,
    /// Where it makes for of its own accord, unless it has orders.
    pub bound_for: Option<PlaceId>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub tasks: Tasks,
    pub gone: bool,
}

/// What a force is about this turn.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tasks {
    /// The places it has still to enter, next first.
    pub march: Vec<PlaceId>,
    pub pace: galloper_view::Pace,
    /// The step after those, if it would have a point left for an attack there.
    pub reach: Option<PlaceId>,
    /// It was ordered to do something other than stand and defend, or has since had to.
    pub busy: bool,
    /// Where its march began, and how it stood there.
    pub origin: Option<(PlaceId, Posture)>,
    /// Where it would rather retreat to, best first.
    pub refuges: Vec<PlaceId>,
    pub orders_lost: bool,
    /// The order from its plan that it spends the turn on.
    pub action: Option<Order>,
    /// The place that it scouts.
    pub scout: Option<PlaceId>,
    /// What it is doing that would let an enemy catch it unready.
    pub preoccupied: bool,
    /// It is going by rail, and so stops short of the enemy.
    pub entrained: bool,
    pub landed_from: Option<ForceId>,
    /// Whether it eats tonight, where something other than its supply decides that.
    pub fed: Option<bool>,
}

impl Force {
    /// The mark of a force that may not attack.
    pub const SHAKEN: &str = "shaken";
    /// The mark of one that has fought, and may not attack until it recovers.
    pub const UNRECOVERED: &str = "unrecovered";
    /// The mark of one that will stand a siege in its own town.
    pub const SHELTERS: &str = "behind the works";

    /// The mark of one whose battle goes on tomorrow.
    pub const ENGAGED: &str = "still in battle";

    /// The mark of one that has run out of stores, and can neither attack nor capture.
    pub const SPENT: &str = "out of stores";

    pub fn new(name: Name, side: SideId, seat: SeatId, at: Option<PlaceId>) -> Self {
        Self {
            name,
            kind: ForceKind::Troops,
            rating: 0,
            with: None,
            plan: Shared::default(),
            tracks: Vec::new(),
            scouted: None,
            headway: None,
            larder: Larder::default(),
            depot: None,
            bound_for: None,
            side,
            seat,
            at,
            posture: Posture::InTheField,
            units: Shared::default(),
            ceiling: None,
            marks: Marks::default(),
            last_fought: None,
            trail: Route::new(),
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

    /// Whether it is troops on land, who can hold a place and be attacked there.
    pub fn is_ashore(&self) -> bool {
        matches!(self.kind, ForceKind::Troops | ForceKind::Detachment | ForceKind::Stack)
            && self.with.is_none()
            && self.at.is_some()
    }

    /// Whether it has marched or landed this turn.
    pub fn has_moved(&self) -> bool {
        self.tasks.origin.is_some()
    }

    pub fn drop_plan(&mut self) {
        self.plan.clear();
        self.tasks.march.clear();
        (self.tasks.action, self.tasks.scout, self.tasks.reach, self.headway) = (None, None, None, None);
    }
}
