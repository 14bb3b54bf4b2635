use std::num::NonZeroU8;

use crate::prelude::*;

/// A turn is a day, and a campaigning year is so many weeks.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Weeks {
    /// Each day is a turn.
    #[schemars(title = "Length of a week", transform = counts("days"))]
    days_a_week: NonZeroU8,
    /// How long each year's campaigning lasts.
    #[schemars(title = "Length of a year", transform = counts("weeks"))]
    weeks_a_year: NonZeroU8,
    /// It ends after the last of these.
    #[schemars(title = "Length of the campaign", transform = counts("years"))]
    years: NonZeroU8,
    /// The year in which the campaign begins, or below 0 for a year BC.
    #[schemars(title = "First year", transform = counts("AD"))]
    first_year: i16,
}

pub static LISTING: Listing = Listing::of::<Weeks>("calendar.weeks").provides(&[provision::DAYS, provision::WEEKS]);

impl Mechanic for Weeks {
    fn date(&self, Turn(turn): Turn) -> Option<Date> {
        let [days, weeks, years] =
            [self.days_a_week, self.weeks_a_year, self.years].map(|count| u32::from(count.get()));
        let (day, week, years_gone) = (turn % days + 1, turn / days % weeks + 1, turn / (days * weeks));
        let year = i32::from(self.first_year) + years_gone as i32;
        let label = match (years, year) {
            (1, _) => format!("Week {week}, day {day}"),
            (_, ..0) => format!("Week {week}, day {day}, {} BC", -year),
            _ => format!("Week {week}, day {day}, {year}"),
        };
        let (midweek, ends_year) = (day < days, day == days && week == weeks);
        (years_gone < years).then(|| Date {
            label,
            year,
            ends_year,
            ends_day: true,
            week: Some(week as u16),
            midweek,
            ..Date::default()
        })
    }
}
