use serde::{Deserialize, Serialize};

use crate::{Shared, SideId};

/// The sides that are allied, which is no secret. A side is in one coalition at most.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Coalitions(Shared<Vec<SideId>>);

impl Coalitions {
    pub fn all(&self) -> &[Vec<SideId>] {
        &self.0
    }

    /// A side and its allies, or none if it stands alone.
    pub fn of(&self, side: SideId) -> &[SideId] {
        self.0.iter().find(|members| members.contains(&side)).map_or(&[], Vec::as_slice)
    }
    pub fn are_friends(&self, a: SideId, b: SideId) -> bool {
        a == b || self.of(a).contains(&b)
    }

    /// Each brings its own allies with it.
    pub fn join(&mut self, a: SideId, b: SideId) {
        let mut members = [self.of(a), self.of(b), &[a, b]].concat();
        members.sort_unstable();
        members.dedup();
        self.0.retain(|old| !members.contains(&old[0]));
        self.0.push(members);
    }

    pub fn leave(&mut self, side: SideId) {
        self.0.iter_mut().for_each(|members| members.retain(|&member| member != side));
        self.0.retain(|members| members.len() > 1);
    }
}
