//! Time zones, as people name them.

use galloper_view::{Refusal, names, prose, refuse};
use jiff::tz::{Offset, TimeZone};
use jiff::{SignedDuration, Timestamp};

/// Of the many zones that keep the same time, these are the ones to offer.
const BEST_KNOWN: [&str; 18] = [
    "London",
    "Dublin",
    "Lisbon",
    "Paris",
    "Athens",
    "Moscow",
    "Jerusalem",
    "Kolkata",
    "Shanghai",
    "Sydney",
    "Brisbane",
    "Auckland",
    "Halifax",
    "New_York",
    "Chicago",
    "Denver",
    "Phoenix",
    "Los_Angeles",
];
/// They are the names of zones that have no summer time, which most who write them do have.
const MISLEADING: [&str; 2] = ["EST", "MST"];

/// The minutes east of UTC in "GMT+1", "UTC-03:30", "+0530" or "UTC+5.5".
fn minutes_east(written: &str) -> Option<i32> {
    let written = written.to_uppercase().replace(['−', '–'], "-").replace([' ', '(', ')'], "");
    let signed = ["UTC", "GMT"].iter().find_map(|name| written.strip_prefix(name)).unwrap_or(&written);
    let (sign, figures) = signed.strip_prefix('+').map(|it| (1, it)).or(signed.strip_prefix('-').map(|it| (-1, it)))?;
    let (hours, minutes) = match figures.split_once([':', '.', ',']) {
        Some((hours, "5")) => (hours, "30"),
        Some((hours, "75")) => (hours, "45"),
        Some(parts) => parts,
        None if figures.len() > 2 => figures.split_at_checked(figures.len() - 2)?,
        None => (figures, "0"),
    };
    let (hours, minutes) = (hours.parse::<u8>().ok()?, minutes.parse::<u8>().ok()?);
    (hours <= 14 && minutes < 60).then(|| sign * (i32::from(hours) * 60 + i32::from(minutes)))
}

fn city(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or_default()
}

/// One zone for each way of keeping time that goes by this abbreviation in winter or in summer.
fn abbreviated<'a>(asked: &str, all: &'a [String]) -> Vec<&'a str> {
    let seasons = [0, 182].map(|days| Timestamp::now() + SignedDuration::from_hours(24 * days));
    let mut cities: Vec<&str> = all.iter().map(String::as_str).filter(|name| name.contains('/')).collect();
    cities.sort_by_key(|&name| (!BEST_KNOWN.contains(&city(name)), name));
    let (mut found, mut offsets) = (Vec::new(), Vec::new());
    for name in cities {
        let zone = zone(name);
        let own = seasons.map(|time| zone.to_offset(time));
        let is_called_so = |&time: &Timestamp| zone.to_offset_info(time).abbreviation().eq_ignore_ascii_case(asked);
        if seasons.iter().any(is_called_so) && !offsets.contains(&own) {
            found.push(name);
            offsets.push(own);
        }
    }
    found
}

/// A zone by its name, its city or its distance from UTC, with its name as it is to be kept.
pub(super) fn find_zone(asked: &str) -> Result<String, Refusal> {
    if let Some(east) = minutes_east(asked) {
        let (sign, hours, minutes) = (if east < 0 { '-' } else { '+' }, east.abs() / 60, east.abs() % 60);
        return Ok(if minutes == 0 { format!("UTC{sign}{hours}") } else { format!("UTC{sign}{hours}:{minutes:02}") });
    }
    let mut all: Vec<String> = jiff::tz::db().available().map(|name| name.to_string()).collect();
    all.retain(|name| !MISLEADING.contains(&name.as_str()));
    if let Some(name) = all.iter().find(|name| name.eq_ignore_ascii_case(asked)) {
        return Ok(name.clone());
    }
    // Folding drops a sign, so a name with figures in it is known only when it is written exactly.
    all.retain(|name| !name.contains(char::is_numeric));
    let called = |place: &str| {
        let place = names::fold(if place.eq_ignore_ascii_case("UK") { "London" } else { place });
        let fits = |name: &&String| [name, city(name)].iter().any(|part| names::fold(part) == place);
        all.iter().filter(fits).min_by_key(|name| name.len())
    };
    if let Some(name) = called(asked.to_lowercase().trim_end_matches(" time")) {
        return Ok(name.clone());
    }
    let meanings = abbreviated(asked, &all);
    if !meanings.is_empty() {
        refuse!("\"{asked}\" may mean {}; write the zone's own name.", prose::some(meanings));
    }
    let cities = all.iter().filter(|name| name.contains('/')).flat_map(|name| [name.as_str(), city(name)]);
    // "London, Ontario" has the name of a zone in it, and is not that zone.
    let within = asked.split([',', '(', ')']).chain(asked.split(' ')).filter(|part| minutes_east(part).is_none());
    match within.filter_map(|part| called(part.trim())).map(String::as_str).next().or(names::nearest(asked, cities)) {
        Some(near) => refuse!("there is no zone called \"{asked}\"; did you mean {near}?"),
        None => refuse!("there is no zone called \"{asked}\"; write it like Europe/London, UTC-6 or UTC+5:30."),
    }
}

/// Whether a word is meant for a zone, rightly or not.
pub(super) fn is_a_zone(word: &str) -> bool {
    let all: Vec<String> = jiff::tz::db().available().map(|name| name.to_string()).collect();
    find_zone(word).is_ok() || !abbreviated(word, &all).is_empty()
}

/// The zone with a name that has been kept, or with none UTC.
pub fn zone(name: &str) -> TimeZone {
    let offset = minutes_east(name).and_then(|minutes| Offset::from_seconds(minutes * 60).ok());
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
