use crate::prelude::*;

/// A turn is a season, and some seasons are for rest.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Seasons {
    /// The turns of a year, in their order.
    #[schemars(title = "Seasons")]
    seasons: Vec<String>,
    /// Those in which armies recruit, and do not march.
    #[schemars(title = "Seasons of rest")]
    rest: Vec<String>,
    /// The one in which the campaign begins.
    #[schemars(title = "First season")]
    first_season: String,
    /// The year in which the campaign begins.
    #[schemars(title = "First year", transform = counts("AD"))]
    first_year: i16,
}

pub static LISTING: Listing = Listing::of::<Seasons>("calendar.seasons").provides(&[provision::REST_TURNS]);

impl Mechanic for Seasons {
    fn faults(&self, _: &Theatre) -> Vec<String> {
        let unknown = self.rest.iter().chain([&self.first_season]).filter(|season| !self.seasons.contains(season));
        unknown
            .map(|season| format!("\"{season}\" is not among `seasons`; add it there, or name one that is"))
            .collect()
    }

    fn date(&self, turn: Turn) -> Option<Date> {
        let first = self.seasons.iter().position(|season| *season == self.first_season)?;
        let season = |later: usize| &self.seasons[(first + turn.index() + later) % self.seasons.len()];
        let year = i32::from(self.first_year) + ((first + turn.index()) / self.seasons.len()) as i32;
        // No campaign opens with a rest, whatever the season.
        let rest = turn.0 > 0 && self.rest.contains(season(0));
        Some(Date {
            label: format!("{} {year}", season(0)),
            year,
            rest,
            ends_year: !rest && self.rest.contains(season(1)),
            ..Date::default()
        })
    }
}
