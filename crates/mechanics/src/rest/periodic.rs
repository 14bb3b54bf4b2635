use std::num::NonZeroU16;

use crate::prelude::*;

/// After every so many turns of any calendar the season closes, and there is a turn of rest.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Periodic {
    /// A rest comes after so many. A week is played out first.
    #[schemars(title = "Length of a season", transform = counts("turns"))]
    turns: NonZeroU16,
    /// Such as "Winter quarters".
    #[schemars(title = "What a rest is called")]
    word: String,
}

impl Default for Periodic {
    fn default() -> Self {
        Self { turns: NonZeroU16::MIN.saturating_add(5), word: "Rest".into() }
    }
}

pub static LISTING: Listing =
    Listing::of::<Periodic>("rest.periodic").needs(&[provision::ORDERS]).provides(&[provision::REST_TURNS]);

impl Mechanic for Periodic {
    fn amend_calendar(&self, dates: &mut Vec<Date>) {
        let (mut old, mut played) = (std::mem::take(dates).into_iter().peekable(), 0);
        while let Some(date) = old.next() {
            played = if date.rest { 0 } else { played + 1 };
            if played < self.turns.get() || date.midweek || old.peek().is_none_or(|next| next.rest) {
                dates.push(date);
                continue;
            }
            let rest = Date {
                label: format!("{} after {}", self.word, date.label),
                year: date.year,
                rest: true,
                ..Date::default()
            };
            dates.extend([Date { ends_year: true, ..date }, rest]);
            played = 0;
        }
    }
}
