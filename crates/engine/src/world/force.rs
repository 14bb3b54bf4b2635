use galloper_view::{
    ForceKind, Headway, Label, Marks, Name, Order, PartWay, Parts, PlaceId, Position, Posture, Route, SeatId, Shared,
    SideId, Strength, SupplyLines, Turn, Unit, is_usual, mark,
};
use serde::{Deserialize, Serialize};

galloper_view::id!(ForceId(u32));

/// What is not in its [`Condition`] changes only through the verbs of [`Play`](crate::Play), which keep the accounts.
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
    /// With this it has left that place, and is no longer among those who are there.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub part_way: Option<PartWay>,
    pub posture: Posture,
    pub units: Shared<Unit>,
    /// For each place that it has left, where it last went from there. These can be followed to it.
    pub tracks: Vec<(PlaceId, PlaceId)>,
    pub gone: bool,
    pub condition: Condition,
}

/// What any mechanic may write of a force.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Condition {
    /// The boats that it is aboard, or the brigade that he rides with. It goes wherever that goes.
    pub with: Option<ForceId>,
    /// The orders that it has still to carry out, next first.
    pub plan: Shared<Order>,
    /// The most that any of its units may have, if that is less than usual.
    pub ceiling: Option<Strength>,
    pub marks: Marks,
    /// When it was last in a battle or a siege.
    pub last_fought: Option<Turn>,
    /// The places it has been in since orders last came in, if it has moved.
    pub trail: Route,
    /// When and where it last scouted.
    pub scouted: Option<(Turn, PlaceId)>,
    pub headway: Option<Headway>,
    pub lines: SupplyLines,
    /// The town that it is to draw supplies from, until it has a line to it.
    pub depot: Option<PlaceId>,
    /// Where it makes for of its own accord, unless it has orders.
    pub bound_for: Option<PlaceId>,
    /// It has none between turns.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub tasks: Tasks,
    /// Only its own side sees these.
    pub parts: Parts,
}

impl std::ops::Deref for Force {
    type Target = Condition;

    fn deref(&self) -> &Condition {
        &self.condition
    }
}

impl std::ops::DerefMut for Force {
    fn deref_mut(&mut self) -> &mut Condition {
        &mut self.condition
    }
}

/// What a force is about this turn.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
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
    /// Where marches keep the time, how far into the turn it came to where it is.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub minute: u32,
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
    pub const SHAKEN: Label = mark!(shaken = "shaken");
    /// The mark of one that has fought, and may not attack until it recovers.
    pub const UNRECOVERED: Label = mark!(unrecovered = "unrecovered");
    /// The mark of one that will stand a siege in its own town.
    pub const SHELTERS: Label = mark!(behind_the_works = "behind the works");

    /// The mark of one whose battle goes on tomorrow.
    pub const ENGAGED: Label = mark!(still_in_battle = "still in battle");

    /// The mark of one that has run out of stores, and can neither attack nor capture.
    pub const SPENT: Label = mark!(out_of_stores = "out of stores");

    pub fn new(name: Name, side: SideId, seat: SeatId, at: Option<PlaceId>) -> Self {
        let (kind, rating, posture, units, tracks, gone, condition) = Default::default();
        Self { name, kind, rating, side, seat, at, part_way: None, posture, units, tracks, gone, condition }
    }

    pub fn position(&self) -> Option<Position> {
        Some(Position::of(self.at?, self.part_way))
    }

    /// The place that it is in, and not on the road from.
    pub fn place(&self) -> Option<PlaceId> {
        self.at.filter(|_| self.part_way.is_none())
    }

    pub fn strength(&self) -> Strength {
        self.units.iter().map(|unit| unit.strength).sum()
    }

    pub fn unit_named(&self, name: &str) -> Option<usize> {
        self.units.iter().position(|unit| *unit.name == *name)
    }

    pub fn is_a_roster(&self) -> bool {
        self.marks.has(galloper_view::Sighting::ROSTER)
    }

    /// Whether it is troops that can be brought to a battle or a game.
    pub fn is_fielded(&self) -> bool {
        self.is_ashore() || self.is_a_roster()
    }

    /// Whether it is troops on land, who can hold a place and be attacked there.
    pub fn is_ashore(&self) -> bool {
        matches!(self.kind, ForceKind::Troops | ForceKind::Detachment | ForceKind::Stack)
            && self.with.is_none()
            && self.at.is_some()
    }
}

impl Condition {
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
