use crate::prelude::*;

/// A turn is so many hours, from a date and an hour, and the night is a turn of its own.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Hours {
    /// The last before dusk is shorter, if they do not fit the day.
    #[schemars(title = "Length of a turn", transform = counts("hours").within(1, 24))]
    hours: u8,
    /// The year in which the campaign begins.
    #[schemars(title = "Year", transform = counts("AD"))]
    year: i16,
    /// January is 1.
    #[schemars(title = "Month", transform = counts("of the year").within(1, 12))]
    month: u8,
    /// The day on which the campaign begins.
    #[schemars(title = "First day", transform = counts("of the month").within(1, 31))]
    first_day: u8,
    /// From 0 to 23. Left out, the campaign begins at dawn.
    #[schemars(title = "First hour", transform = counts("o'clock").within(0, 23))]
    first_hour: Option<u8>,
    /// When the first turn of each day begins.
    #[schemars(title = "Dawn", transform = counts("o'clock").within(0, 23))]
    dawn: u8,
    /// When the night begins: 21 is nine in the evening.
    #[schemars(title = "Dusk", transform = counts("o'clock").within(1, 23))]
    dusk: u8,
    /// Left out, the whole night is one turn.
    #[schemars(title = "Length of a turn by night", transform = counts("hours").within(1, 24))]
    night_hours: Option<u8>,
    /// It ends with the night after the last of them.
    #[schemars(title = "Length of the campaign", transform = counts("days").within(1, 250))]
    days: u8,
}

impl Default for Hours {
    fn default() -> Self {
        Self {
            hours: 3,
            year: 1815,
            month: 6,
            first_day: 15,
            first_hour: None,
            dawn: 6,
            dusk: 21,
            night_hours: None,
            days: 14,
        }
    }
}

const MONTHS: &str = "January February March April May June July August September October November December";

fn days_in(month: u8, year: i32) -> u32 {
    match month {
        2 => 28 + u32::from(year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}

fn o_clock(hour: u32) -> String {
    match hour {
        0 => "midnight".into(),
        12 => "noon".into(),
        1..12 => format!("{hour} am"),
        _ => format!("{} pm", hour - 12),
    }
}

impl Hours {
    /// When each turn begins and ends, in hours from the midnight before the first.
    fn span(&self, Turn(turn): Turn) -> Option<[u32; 2]> {
        let [dawn, dusk, first] = [self.dawn, self.dusk, self.first_hour.unwrap_or(self.dawn)].map(u32::from);
        let by_day = (dawn..dusk).step_by(self.hours.max(1).into());
        let by_night = (dusk..dawn + 24).step_by(self.night_hours.unwrap_or(24).max(1).into());
        let mut changes: Vec<u32> = by_day.chain(by_night).map(|hour| hour % 24).collect();
        changes.sort_unstable();
        let (each_day, gone) = (changes.len() as u32, changes.iter().filter(|&&hour| hour <= first).count() as u32);
        let end_of =
            |turn: u32| Some((gone + turn).checked_div(each_day)? * 24 + changes[((gone + turn) % each_day) as usize]);
        let span = [turn.checked_sub(1).map_or(Some(first), end_of)?, end_of(turn)?];
        (span[1] <= u32::from(self.days) * 24 + dawn).then_some(span)
    }

    /// The year, month and day, so many days after the first.
    fn day(&self, later: u32) -> (i32, u8, u32) {
        let (mut year, mut month, mut day) = (self.year.into(), self.month, u32::from(self.first_day) + later);
        while day > days_in(month, year) {
            day -= days_in(month, year);
            (year, month) = if month >= 12 { (year + 1, 1) } else { (year, month + 1) };
        }
        (year, month, day)
    }
}

pub static LISTING: Listing = Listing::of::<Hours>("calendar.hours").provides(&[provision::DAYS, provision::HOURS]);

impl Mechanic for Hours {
    fn faults(&self, _: &Theatre) -> Vec<String> {
        let last = days_in(self.month, self.year.into());
        let faults = [
            (self.dusk <= self.dawn)
                .then(|| "`dusk` is not after `dawn`; count the hours to 23, so that 9 pm is 21".into()),
            (u32::from(self.first_day) > last)
                .then(|| format!("that month has {last} days; choose an earlier `first_day`")),
        ];
        faults.into_iter().flatten().collect()
    }

    fn clauses(&self, theatre: &Theatre) -> Vec<Clause> {
        let hours = |hours: u8| prose::count(hours, "hour", "hours");
        let [first, last] = [theatre.dates.first(), theatre.dates.last()].map(|it| it.map_or("", |date| &date.label));
        let text = format!(
            "From {} until {} a turn is {}, and the night is {}. The first turn is {first}, and the last is {last}.",
            o_clock(self.dawn.into()),
            o_clock(self.dusk.into()),
            hours(self.hours),
            self.night_hours.map_or("one turn".into(), |night| format!("in turns of {}", hours(night))),
        );
        LISTING.clause("Time", text)
    }

    fn date(&self, turn: Turn) -> Option<Date> {
        let [start, end] = self.span(turn)?;
        let ((year, month, day), hour) = (self.day(start / 24), start % 24);
        let month = MONTHS.split(' ').nth(usize::from(month).checked_sub(1)?)?;
        let is_all_night = self.night_hours.is_none() && hour == u32::from(self.dusk);
        Some(Date {
            label: format!("{day} {month}, {}", if is_all_night { "night".into() } else { o_clock(hour) }),
            year,
            night: !(self.dawn..self.dusk).contains(&(hour as u8)),
            ends_day: end % 24 == u32::from(self.dawn),
            hour: Some(hour as u8),
            hours: Some((end - start) as u8),
            ..Date::default()
        })
    }
}
