//! Times that come round again.

use galloper_view::{Refusal, prose, refuse};
use jiff::civil::{Date, DateTime, Time};
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp, ToSpan};
use serde::{Deserialize, Serialize};

use super::Written;
use super::zone::is_a_zone;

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

    /// How much later in the day than `other` it is, if the two come round on the same days.
    pub fn later_than(&self, other: &Self) -> Option<SignedDuration> {
        (self.days == other.days && self.is_fortnightly == other.is_fortnightly)
            .then(|| self.at.duration_since(other.at))
    }

    pub fn is_fortnightly(&self) -> bool {
        self.is_fortnightly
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
    match word {
        "noon" | "midday" => return Some(Time::constant(12, 0, 0, 0)),
        // Whoever says "Friday midnight" means the end of Friday.
        "midnight" | "24:00" => return Some(Time::constant(23, 59, 0, 0)),
        _ => {}
    }
    let (figures, half) = word.split_at(word.trim_end_matches(['a', 'p', 'm']).len());
    let (hour, minute) = match figures.split_once([':', '.', 'h']) {
        Some((hour, "")) if figures.ends_with('h') => (hour, "0"),
        Some(parts) => parts,
        None if figures.len() == 4 => figures.split_at_checked(2)?,
        None => (!half.is_empty()).then_some((figures, "0"))?,
    };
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
        let spellings =
            [("p.m.", "pm"), ("a.m.", "am"), (" pm", "pm"), (" am", "am"), ("12 noon", "noon"), ("12 mid", "mid")];
        let lower = spellings.iter().fold(written.to_lowercase(), |text, (one, usual)| text.replace(one, usual));
        let (mut days, mut times, mut is_fortnightly) = (Vec::new(), Vec::new(), false);
        for word in lower
            .split([' ', ','])
            .filter(|word| !["", "every", "day", "daily", "on", "at", "and", "&", "o'clock"].contains(word))
        {
            let day = DAYS
                .iter()
                .position(|day| word.len() > 2 && day.to_lowercase().starts_with(word.trim_end_matches('s')));
            match (day, time_of_day(word)) {
                (Some(day), _) => days.push(day),
                (_, Some(time)) => times.push(time),
                _ if ["other", "fortnightly"].contains(&word) => is_fortnightly = true,
                _ if word.trim_end_matches('s') == "weekday" => days.extend(0..5),
                _ if word.parse::<u8>().is_ok() => refuse!("\"{word}\" needs its minutes, or am or pm; {LIKE}."),
                _ if is_a_zone(word) => refuse!("leave \"{word}\" out, as the time zone is a setting of its own."),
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

/// Such as "tomorrow 7pm", or "Thursday 14th Jan, 19:30", which is the next 14 January and must be a Thursday.
fn on_a_named_day(written: &str, today: Date) -> Option<DateTime> {
    let lower = written.to_lowercase();
    let mut words = Vec::from_iter(lower.split([' ', ',']).filter(|word| !["", "the", "of"].contains(word)));
    let is_month = |word: &&str| word.len() > 2 && Date::strptime("%d %b %Y", format!("1 {word:.3} 2000")).is_ok();
    let date = match words.iter().position(is_month) {
        Some(at) => {
            let (month, figures) = (words.remove(at), |word: &str| {
                word.trim_end_matches(['s', 't', 'n', 'd', 'r', 'h']).parse::<u8>().ok()
            });
            let beside =
                [at.wrapping_sub(1), at].into_iter().find(|&it| words.get(it).copied().and_then(figures).is_some())?;
            let day = figures(words.remove(beside))?;
            let in_year = |year| Date::strptime("%d %b %Y", format!("{day} {month:.3} {year}")).ok();
            (today.year()..=today.year() + 1).filter_map(in_year).find(|&date| date >= today)?
        }
        None => match words.extract_if(.., |word| ["today", "tonight", "tomorrow"].contains(word)).next()? {
            "tomorrow" => today.tomorrow().ok()?,
            _ => today,
        },
    };
    let hour = Hour::read(&words.join(" ")).ok().filter(|hour| !hour.is_fortnightly)?;
    let weekday = date.weekday().to_monday_zero_offset() as usize;
    hour.days.iter().all(|&day| day == weekday).then(|| date.to_datetime(hour.at))
}

/// One moment: a date with its time, or the next time after `now` that an [`Hour`] comes round.
pub fn read_moment(written: &str, zone: &TimeZone, now: Timestamp) -> Result<Timestamp, Refusal> {
    let written = written.trim();
    // A date alone would be read as its first minute.
    let dated = || zone.to_timestamp(written.parse::<DateTime>().ok().filter(|_| written.contains(':'))?).ok();
    let next = || {
        let hour = Hour::read(written).ok().filter(|hour| hour.days.len() == 1 && !hour.is_fortnightly)?;
        hour.after(now, zone, zone.to_datetime(now).date()).next()
    };
    let named = || zone.to_timestamp(on_a_named_day(written, zone.to_datetime(now).date())?).ok();
    match written.parse().ok().or_else(dated).or_else(named).or_else(next) {
        Some(moment) => Ok(moment),
        None => {
            refuse!(
                "\"{written}\" is not a day with a time; write it like \"Thursday 7pm\", \"14 March 19:30\" or \"2027-03-14 19:30\"."
            )
        }
    }
}
