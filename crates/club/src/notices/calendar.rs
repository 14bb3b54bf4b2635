//! The deadlines, and the dates of battles, as a feed for a calendar (RFC 5545).

use galloper_view::BattleId;
use jiff::Timestamp;

/// A game that has its date. It keeps its id when that is moved, and so moves in the calendar.
pub struct Appointment {
    pub id: BattleId,
    pub at: Timestamp,
    pub what: String,
}

/// A calendar must hold something, and with no events it holds this, which no program shows.
const UTC: [&str; 8] = [
    "BEGIN:VTIMEZONE",
    "TZID:UTC",
    "BEGIN:STANDARD",
    "DTSTART:19700101T000000",
    "TZOFFSETFROM:+0000",
    "TZOFFSETTO:+0000",
    "END:STANDARD",
    "END:VTIMEZONE",
];

/// In bytes, with the space that begins a line which carries on another.
const WIDEST: usize = 75;

fn text(words: &str) -> String {
    words
        .chars()
        .filter(|letter| !letter.is_control())
        .map(|letter| if "\\;,".contains(letter) { format!("\\{letter}") } else { letter.into() })
        .collect()
}

fn folded(line: &str) -> String {
    let (mut out, mut width) = (String::new(), 0);
    for letter in line.chars() {
        if width + letter.len_utf8() > WIDEST {
            out += "\r\n ";
            width = 1;
        }
        out.push(letter);
        width += letter.len_utf8();
    }
    out + "\r\n"
}

/// `id` tells this campaign's events from those of any other.
pub fn feed(campaign: &str, id: &str, events: &[(Timestamp, &str)], games: &[Appointment], now: Timestamp) -> String {
    let time = |time: Timestamp| time.strftime("%Y%m%dT%H%M%SZ").to_string();
    let event = |&(at, what): &(Timestamp, &str)| {
        [
            "BEGIN:VEVENT".into(),
            format!("UID:{}-{}-{id}", time(at), what.replace(' ', "-")),
            format!("DTSTAMP:{}", time(now)),
            format!("DTSTART:{}", time(at)),
            format!("SUMMARY:{}: {what}", text(campaign)),
            "END:VEVENT".into(),
        ]
    };
    let game = |game: &Appointment| {
        let summary = text(&format!("{campaign}: {}", game.what));
        [
            "BEGIN:VEVENT".into(),
            format!("UID:game-{}-{id}", game.id),
            format!("DTSTAMP:{}", time(now)),
            format!("DTSTART:{}", time(game.at)),
            "DURATION:PT3H".into(),
            format!("SUMMARY:{summary}"),
            "BEGIN:VALARM".into(),
            "ACTION:DISPLAY".into(),
            format!("DESCRIPTION:{summary}"),
            "TRIGGER:-P1D".into(),
            "END:VALARM".into(),
            "END:VEVENT".into(),
        ]
    };
    let head = [
        "BEGIN:VCALENDAR".into(),
        "VERSION:2.0".into(),
        "PRODID:-//Galloper//Deadlines//EN".into(),
        format!("X-WR-CALNAME:{}", text(campaign)),
        "REFRESH-INTERVAL;VALUE=DURATION:PT6H".into(),
    ];
    head.into_iter()
        .chain(UTC.into_iter().filter(|_| events.is_empty() && games.is_empty()).map(Into::into))
        .chain(events.iter().flat_map(event))
        .chain(games.iter().flat_map(game))
        .chain(["END:VCALENDAR".into()])
        .map(|line| folded(&line))
        .collect()
}
