//! Times that come round again, and the zones that they are told in.

use galloper_view::{Refusal, names, prose, refuse};
use jiff::civil::{Date, Time};
use jiff::tz::TimeZone;
use jiff::{Timestamp, ToSpan};
use serde::{Deserialize, Serialize};

use super::Written;

const DAYS: [&str; 7] = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

/// Such as "Friday 23:59", "daily 20:00" or "every other Sunday 18:00".
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hour {
    /// From Monday, which is 0. With none, it is every day.
    days: Vec<usize>,
    at: Time,
    is_fortnightly: bool,
}

impl Hour {
    pub fn daily(hour: i8) -> Self {
        Self { days: Vec::new(), at: Time::constant(hour, 0, 0, 0), is_fortnightly: false }
    }

    /// Each time that it comes round after `start`. Fortnights are counted from the day `since`. An hour that the clocks
    /// skip comes late, and one that they repeat comes once.
    pub fn after(&self, start: Timestamp, zone: &TimeZone, since: Date) -> impl Iterator<Item = Timestamp> {
        let is_its_week = move |date: &Date| !self.is_fortnightly || (*date - since).get_days().rem_euclid(14) < 7;
        let is_its_day = |date: &Date| {
            self.days.is_empty() || self.days.contains(&(date.weekday().to_monday_zero_offset() as usize))
        };
        let dates = zone.to_datetime(start).date().series(1.day()).filter(is_its_week).filter(is_its_day);
        dates.filter_map(|date| zone.to_timestamp(date.to_datetime(self.at)).ok()).filter(move |&time| time > start)
    }
}

fn time_of_day(word: &str) -> Option<Time> {
    let (figures, half) = word.split_at(word.trim_end_matches(['a', 'p', 'm']).len());
    let (hour, minute) = figures.split_once([':', '.']).or((!half.is_empty()).then_some((figures, "0")))?;
    let hour = match (hour.parse::<i8>().ok()?, half) {
        (hour, "") => hour,
        (hour @ 1..=12, "am") => hour % 12,
        (hour @ 1..=12, "pm") => hour % 12 + 12,
        _ => return None,
    };
    Time::new(hour, minute.parse().ok()?, 0, 0).ok()
}

impl Written for Hour {
    fn read(written: &str) -> Result<Self, Refusal> {
        const LIKE: &str = "write it like \"Friday 23:59\", \"Monday and Thursday 8pm\", \"every other Sunday 18:00\" or \"daily 20:00\"";
        let lower = written.to_lowercase().replace(" pm", "pm").replace(" am", "am");
        let (mut days, mut times, mut is_fortnightly) = (Vec::new(), Vec::new(), false);
        for word in
            lower.split([' ', ',']).filter(|word| !["", "every", "day", "daily", "on", "at", "and"].contains(word))
        {
            let day = DAYS
                .iter()
                .position(|day| word.len() > 2 && day.to_lowercase().starts_with(word.trim_end_matches('s')));
            match (day, time_of_day(word)) {
                (Some(day), _) => days.push(day),
                (_, Some(time)) => times.push(time),
                _ if ["other", "fortnightly"].contains(&word) => is_fortnightly = true,
                _ => refuse!("\"{word}\" is neither a day nor a time; {LIKE}."),
            }
        }
        days.sort_unstable();
        days.dedup();
        match times[..] {
            [_] if is_fortnightly && days.is_empty() => refuse!("name the day of the week; {LIKE}."),
            [at] => Ok(Self { days, at, is_fortnightly }),
            _ => refuse!("it needs one time of day; {LIKE}."),
        }
    }

    fn written(&self) -> String {
        let days =
            if self.days.is_empty() { "daily".into() } else { prose::and(self.days.iter().map(|&day| DAYS[day])) };
        format!("{}{days} {}", if self.is_fortnightly { "every other " } else { "" }, self.at.strftime("%H:%M"))
    }
}

/// A zone by its name, its city or its distance from UTC, with its name as it is to be kept.
pub(super) fn find_zone(asked: &str) -> Result<String, Refusal> {
    let offset =
        asked.to_uppercase().replace('−', "-").strip_prefix("UTC").and_then(|hours| hours.trim().parse::<i8>().ok());
    if let Some(hours) = offset.filter(|hours| hours.unsigned_abs() <= 14) {
        return Ok(format!("UTC{hours:+}"));
    }
    let all: Vec<String> = jiff::tz::db().available().map(|name| name.to_string()).collect();
    let fits = |name: &&String| {
        [name.as_str(), name.rsplit('/').next().unwrap_or_default()]
            .iter()
            .any(|part| names::fold(part) == names::fold(asked))
    };
    match (all.iter().filter(fits).min_by_key(|name| name.len()), names::nearest(asked, all.iter().map(String::as_str)))
    {
        (Some(name), _) => Ok(name.clone()),
        (_, Some(near)) => refuse!("there is no zone called \"{asked}\"; did you mean {near}?"),
        _ => refuse!("there is no zone called \"{asked}\"; write it like Europe/London or UTC-6."),
    }
}

/// The zone with a name that has been kept, or with none UTC.
pub fn zone(name: &str) -> TimeZone {
    let offset = name.strip_prefix("UTC").and_then(|hours| jiff::tz::Offset::from_hours(hours.parse().ok()?).ok());
    offset.map(TimeZone::fixed).or_else(|| TimeZone::get(name).ok()).unwrap_or(TimeZone::UTC)
}

/// Such as "Friday 6 March, 23:59 (Europe/London)".
pub fn in_words(time: Timestamp, zone_name: &str) -> String {
    format!(
        "{} ({})",
        time.to_zoned_datetime(zone(zone_name)).strftime("%A %-d %B, %H:%M"),
        if zone_name.is_empty() { "UTC" } else { zone_name }
    )
}
