//! Players who come and go in mid-campaign.
//!
//! The umpire's verbs here are carried out at once and are no amendments, so that they are given again after going back:
//! nobody is put out of the campaign by that, or let back into it.

pub mod joining;
pub mod leaving;

use crate::prelude::*;

/// Whether the campaign stands still, so that sides can come and go.
fn is_at_rest(world: &World) -> bool {
    let is_asking = matches!(world.asked, Some((_, Stage::Orders | Stage::Rest)));
    is_asking && world.verdict.is_none() && world.is_between_turns()
}

/// Shows everyone the map as it now is, and drops the orders that no longer fit it.
fn publish(play: &mut Play) {
    [Moment::Briefing.into(), Step::Publish, Step::ReviewOrders].into_iter().for_each(|step| play.then(step));
}
