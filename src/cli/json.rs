//! The JSON that scripts read. Fields may be added, but none is ever renamed or removed.

use crate::service::Campaign;
use galloper_view::Theatre;
use serde_json::{Map, json};

use crate::error::Result;
use crate::simulate::Tally;

pub fn show(campaign: &Campaign, viewer: Option<galloper_view::SeatId>) -> Result<String> {
    Ok(serde_json::to_string_pretty(&crate::wire::Situation::of(campaign, viewer))?)
}

pub fn tally(theatre: &Theatre, tally: &Tally) -> Result<String> {
    let wins: Map<_, _> =
        theatre.sides.iter().zip(&tally.wins).map(|(side, &wins)| (side.name.to_string(), wins.into())).collect();
    let Tally { games, finished, orders, draws, .. } = tally;
    Ok(serde_json::to_string_pretty(
        &json!({"games": games, "finished": finished, "orders": orders, "draws": draws, "wins": wins}),
    )?)
}
