//! The times that mail programs and chats put on a message, in whatever style and language.

use galloper_view::names::fold;
use jiff::civil::{Date, Time};
use jiff::{Timestamp, ZonedDateTime};

/// How each month's name begins, folded.
const MONTHS: [&str; 12] = [
    "jan ene gen sty янв",
    "feb fev lut фев",
    "mar maa mrt mrz мар",
    "apr avr abr kwi апр",
    "may mai mag mei maj мая",
    "jun juin giu cze июн",
    "jul juil lug lip июл",
    "aug aou ago sie авг",
    "sep set wrz сен",
    "oct okt ott out paz окт",
    "nov lis ноя",
    "dec dez dic gru дек",
];

fn numbers(text: &str) -> Vec<i16> {
    text.split(|letter: char| !letter.is_ascii_digit()).filter_map(|figures| figures.parse().ok()).collect()
}

/// The time of day in a stamp, and the stamp without it.
fn time_of_day(stamp: &str) -> Option<(Time, String)> {
    let is_clock = |word: &&str| word.contains(':') && numbers(word).len() >= 2;
    let clock = stamp.split(|letter: char| !letter.is_ascii_digit() && letter != ':').find(is_clock)?;
    let (before, after) = stamp.split_once(clock)?;
    let parts: Vec<i8> = numbers(clock).into_iter().map(i8::try_from).collect::<Result<_, _>>().ok()?;
    let hour = match fold(after).get(..2) {
        Some("am") => parts[0] % 12,
        Some("pm") => parts[0] % 12 + 12,
        _ => parts[0],
    };
    Some((Time::new(hour, parts[1], parts.get(2).copied().unwrap_or(0), 0).ok()?, format!("{before} {after}")))
}

pub(super) fn has_time(text: &str) -> bool {
    time_of_day(text).is_some()
}

/// Whether these words are a time, with at most a date.
pub(super) fn is_stamp(text: &str) -> bool {
    let prose = text.split(' ').filter(|word| word.contains(char::is_alphabetic) && !word.contains(char::is_numeric));
    text.len() <= 60 && prose.count() <= 4 && (has_time(text) || numbers(text).len() >= 5)
}

fn month(text: &str) -> Option<i16> {
    // The last, since "mar" is also a Tuesday in several languages.
    text.split([' ', '-', ',']).rev().map(fold).find_map(|word| {
        (1..).zip(MONTHS).find(|(_, starts)| starts.split(' ').any(|start| word.starts_with(start))).map(|(at, _)| at)
    })
}

/// With none it has no date, or only one like "yesterday", which depends on when it was copied.
pub(super) fn read(stamp: &str, now: &ZonedDateTime) -> Option<Timestamp> {
    if let Ok(time) = jiff::fmt::rfc2822::parse(stamp.trim()) {
        return Some(time.timestamp());
    }
    let (time, rest) = time_of_day(stamp)?;
    let readings = match (month(&rest), &numbers(&rest)[..]) {
        (Some(month), &[day, year, ..]) => vec![[year, month, day]],
        (None, &[year @ (1000..), month, day, ..]) => vec![[year, month, day]],
        (None, &[one, other, year, ..]) if rest.contains('/') => vec![[year, other, one], [year, one, other]],
        (None, &[day, month, year, ..]) => vec![[year, month, day]],
        _ => return None,
    };
    let moment = |[year, month, day]: [i16; 3]| {
        let date = Date::new(if year < 100 { year + 2000 } else { year }, month.try_into().ok()?, day.try_into().ok()?);
        now.time_zone().to_timestamp(date.ok()?.to_datetime(time)).ok()
    };
    // Replies are recent, which tells 5/1 from 1/5.
    readings.into_iter().filter_map(moment).min_by_key(|time| time.duration_since(now.timestamp()).abs())
}
