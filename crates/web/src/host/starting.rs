//! What every way of starting a campaign has in common.

use axum::response::Response;
use galloper_club::{Campaign, Club, Result};

use crate::go_to;

pub fn unused_name(club: &Club, title: &str) -> Result<String> {
    let taken = club.names()?;
    let mut names = (1..).map(|number| if number == 1 { title.into() } else { format!("{title} {number}") });
    Ok(names
        .find(|name| taken.iter().all(|own| galloper_view::names::fold(own) != galloper_view::names::fold(name)))
        .unwrap_or_default())
}

pub fn to_the_links(campaign: &Campaign) -> Response {
    let page = if campaign.game.theatre().rivals().count() < 2 { "/invitation" } else { "/seats" };
    go_to(&(campaign.desk() + page), &format!("{} is ready.", campaign.record.name))
}
