//! A notice as Discord's messages, in which whatever a player wrote stays plain text.

use jiff::Timestamp;

/// In UTF-16 units, which are never fewer than the characters that Discord counts.
const LONGEST: usize = 2_000;

fn length(text: &str) -> usize {
    text.encode_utf16().count()
}

/// The web address that `text` begins with, without any punctuation after it.
fn address(text: &str) -> Option<&str> {
    let rest = text.strip_prefix("https://").or(text.strip_prefix("http://"))?;
    let end = rest.find(|letter: char| letter.is_whitespace() || "<>\"".contains(letter)).unwrap_or(rest.len());
    let address = text[..text.len() - rest.len() + end].trim_end_matches(['.', ',', ';', ':', '!', '?']);
    let address = address.strip_suffix(')').filter(|inside| !inside.contains('(')).unwrap_or(address);
    (length(address) < LONGEST / 2).then_some(address)
}

/// Each character as it must be written to stay plain text. A backslash would break a link, so a link is fenced whole.
fn escaped(mut text: &str) -> Vec<String> {
    let mut pieces = Vec::new();
    while let Some(letter) = text.chars().next() {
        let (piece, used) = match address(text) {
            Some(address) => (format!("<{address}>"), address.len()),
            None if "\\*_~`|>#-[]<@".contains(letter) => (format!("\\{letter}"), 1),
            None => (letter.into(), letter.len_utf8()),
        };
        pieces.push(piece);
        text = &text[used..];
    }
    pieces
}

/// A line in one piece, or if it is too long for a message in many.
fn pieces(line: Vec<String>) -> Vec<String> {
    let whole = line.concat();
    if length(&whole) <= LONGEST { vec![whole] } else { line }
}

/// A notice in as many messages as it takes, broken between lines where it can be.
pub fn messages(subject: &str, text: &str, due: Option<Timestamp>, discord_id: &str, link: &str) -> Vec<String> {
    let mention = if discord_id.is_empty() { String::new() } else { format!("<@{discord_id}> ") };
    let heading = [vec![mention, "**".into()], escaped(subject), vec!["**\n".into()]].concat();
    // Discord shows this form of a time in each reader's own zone.
    let due = due.map(|due| format!("\nOrders are due <t:{0}:F>, <t:{0}:R>.", due.as_second()));
    let lines = [heading].into_iter().chain(text.split_inclusive('\n').map(escaped));
    let mut messages: Vec<String> = Vec::new();
    for piece in lines.flat_map(pieces).chain(due).chain([format!("\n<{link}>")]) {
        match messages.last_mut().filter(|last| length(last) + length(&piece) <= LONGEST) {
            Some(last) => *last += &piece,
            None => messages.push(piece),
        }
    }
    messages.retain(|message| !message.trim().is_empty());
    messages
}
