use crate::prelude::*;

/// A turn is a part of a day, and the last part is the night.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DayParts {
    /// Each is a turn, and the last is the night.
    #[schemars(title = "Parts of a day")]
    parts: Vec<String>,
    /// The year in which the campaign begins.
    #[schemars(title = "Year", transform = counts("AD"))]
    year: i16,
    /// The day of the first month on which the campaign begins.
    #[schemars(title = "First day", transform = counts("of the month"))]
    first_day: std::num::NonZeroU8,
    /// Each month's name and length, from the first of the campaign on.
    #[schemars(title = "Months", transform = counts("days"), extend("parts" = ["Name", "Length"]))]
    months: Vec<(String, u8)>,
}

pub static LISTING: Listing = Listing::of::<DayParts>("calendar.day-parts").provides(&[provision::DAYS]);

impl Mechanic for DayParts {
    fn faults(&self, _: &Theatre) -> Vec<String> {
        let is_empty = self.parts.is_empty() || self.date(Turn(0)).is_none();
        is_empty
            .then(|| "the calendar has no first turn; list `parts`, and `months` that hold `first_day`".into())
            .into_iter()
            .collect()
    }

    fn date(&self, turn: Turn) -> Option<Date> {
        let (day, part) = (turn.index().checked_div(self.parts.len())?, turn.index() % self.parts.len());
        let mut days = self.months.iter().flat_map(|(month, length)| (1..=*length).map(move |day| (day, month)));
        let (day, month) = days.nth(usize::from(self.first_day.get()) - 1 + day)?;
        let (label, night) = (format!("{day} {month}, {}", self.parts[part]), part + 1 == self.parts.len());
        Some(Date { label, year: self.year.into(), night, ends_day: night, ..Date::default() })
    }
}
