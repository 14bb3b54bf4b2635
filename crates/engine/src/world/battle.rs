use std::sync::Arc;

use galloper_view::tabletop::Plan;
use galloper_view::{BattleId, Challenge, Turn};
use galloper_view::{Handle, Line, Modifier, Name, PlaceId, Role, SideId, Unit};
use serde::{Deserialize, Serialize};

use crate::Audience;

use super::{BattleResult, ForceId, GameRecord};

/// A place has one battle at a time, which may outlive its turn.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Battle {
    pub id: BattleId,
    /// When it was joined.
    pub turn: Turn,
    /// A friendly is said to be at the base of the side that asked for it. See [`stake`](Self::stake).
    pub place: PlaceId,
    pub kind: BattleKind,
    pub occasion: Line,
    /// The attacker, then the defender.
    pub parties: [Party; 2],
    /// The defender was besieging the place when the battle began.
    pub over_a_siege: bool,
    /// Units that do not fight for their own side.
    pub conduct: Vec<(ForceId, Name, Conduct)>,
    /// Modifiers for one force of a party, or for one unit of that.
    pub burdens: Vec<(ForceId, Option<Name>, Modifier)>,
    /// The tabletop scenario that the umpire has named.
    pub scenario: Option<String>,
    /// The table, where the rules lay one out.
    pub plan: Option<Plan>,
    /// What mechanics have to say on a party's brief. All at the table read those that are public.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<(Role, Audience, Line)>,
    /// With this, the war goes on around it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub waiting: Option<Waiting>,
    /// With this, the sides have arranged it for themselves.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub challenge: Option<Challenge>,
    pub result: Option<Arc<BattleResult>>,
}

/// How long a battle may wait for its table before the map waits for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Patience {
    /// With 0, play is by the book.
    pub turns: u8,
    /// Only the turns that a clock runs for being due are counted.
    pub by_deadlines: bool,
}

/// What is kept of a battle that has been set aside.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Waiting {
    /// Those who are in it or at its place. They stand outside the turns that are run meanwhile.
    pub held: Vec<ForceId>,
    /// How many of those have been counted against it.
    pub turns: u8,
    /// The campaign can go no further without its result.
    pub is_overdue: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BattleKind {
    Field,
    /// Against a garrison behind its works.
    Assault,
    /// Between scouts and pickets.
    Skirmish,
    Naval,
}

impl BattleKind {
    /// Whether whole forces contend for the place.
    pub fn is_for_the_ground(self) -> bool {
        matches!(self, Self::Field | Self::Assault)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Party {
    pub side: SideId,
    /// The first is the one whose move or stand brought the battle about.
    pub forces: Vec<ForceId>,
    /// Where it marched from, if it did.
    pub from: Option<PlaceId>,
    pub modifiers: Vec<Modifier>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Conduct {
    StaysOut,
    ChangesSides,
    /// It is no part of so small an affair.
    Elsewhere,
}

/// The umpire sees every force, so his handles are the true ids.
impl From<Handle> for ForceId {
    fn from(handle: Handle) -> Self {
        Self(handle.0)
    }
}

impl From<ForceId> for Handle {
    fn from(force: ForceId) -> Self {
        Self(force.0)
    }
}

impl Battle {
    pub fn party(&self, role: Role) -> &Party {
        &self.parties[role.index()]
    }

    pub fn forces(&self) -> impl Iterator<Item = (Role, ForceId)> + '_ {
        let of = |role| self.party(role).forces.iter().map(move |&force| (role, force));
        of(Role::Attacker).chain(of(Role::Defender))
    }

    /// The place that it is for, unless it is a friendly.
    pub fn stake(&self) -> Option<PlaceId> {
        self.challenge.map_or(Some(self.place), |game| game.stake)
    }

    pub fn record(&self, result: Option<&BattleResult>) -> GameRecord {
        GameRecord {
            id: self.id,
            place: self.stake(),
            is_arranged: self.challenge.is_some(),
            sides: Role::BOTH.map(|role| self.party(role).side),
            decision: result.map(|result| result.decision),
            score: result.and_then(|result| result.score),
            margin: result.and_then(|result| result.margin),
        }
    }

    pub fn burdens_of<'a>(&'a self, force: ForceId, unit: &'a Unit) -> impl Iterator<Item = &'a Modifier> {
        let bears = move |(of, name, _): &&(ForceId, Option<Name>, Modifier)| {
            *of == force && name.as_ref().is_none_or(|name| *name == unit.name)
        };
        self.burdens.iter().filter(bears).map(|(.., modifier)| modifier)
    }
}
