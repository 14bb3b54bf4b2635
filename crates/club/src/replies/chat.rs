//! The line that a chat puts at the head of each message.

use super::when::{has_time, is_stamp};

pub(super) struct Message<'a> {
    /// With none, it is from whoever wrote the last.
    pub name: Option<&'a str>,
    pub stamp: &'a str,
    /// As much of it as is on the same line.
    pub text: &'a str,
    /// How many lines the head has.
    pub length: usize,
}

fn is_a_name(name: &str) -> bool {
    !name.is_empty() && !name.contains(':') && name.split(' ').count() <= 5
}

/// "[28/12/2026, 18:02] Ann: text" and "28/12/2026, 18:02 - Ann: text", as WhatsApp and others have it.
pub(super) fn stamp_first(line: &str) -> Option<Message<'_>> {
    let bracketed = line.strip_prefix('[').and_then(|rest| rest.split_once(']'));
    let dashed = || line.split_once(" - ").filter(|(stamp, _)| stamp.starts_with(char::is_numeric) && stamp.len() > 10);
    let (stamp, rest) = bracketed.or_else(dashed).filter(|(stamp, _)| is_stamp(stamp))?;
    let rest = rest.trim();
    let said = rest.strip_prefix('<').and_then(|rest| rest.split_once('>')).or(rest.split_once(':'));
    let (name, text) = said.unwrap_or((rest, ""));
    Some(Message { name: Some(name.trim()).filter(|_| !rest.is_empty()), stamp, text: text.trim(), length: 1 })
}

/// What Discord puts between a name and its time.
fn is_a_badge(line: &str) -> bool {
    ["APP", "BOT", "OP"].contains(&line) || line.starts_with("Role icon") || without_tag(line).is_empty()
}

/// "Ann [CLUB]," has the tag of a Discord server.
fn without_tag(name: &str) -> &str {
    let tagged = name.trim_end_matches([',', ' ']).strip_suffix(']').and_then(|rest| rest.rsplit_once('['));
    tagged.filter(|(_, tag)| tag.chars().count() <= 4).map_or(name, |(name, _)| name).trim()
}

/// Discord's head when it is copied as several lines: the name, any badges, a dash and the time.
fn spread_out<'a>(lines: &[&'a str]) -> Option<Message<'a>> {
    let name = Some(without_tag(lines.first()?)).filter(|name| is_a_name(name))?;
    let dash = 1 + lines[1..].iter().take(3).take_while(|line| !line.is_empty() && is_a_badge(line)).count();
    let (stamp, length) = match lines.get(dash)?.strip_prefix('—')?.trim() {
        "" => (*lines.get(dash + 1)?, dash + 2),
        stamp => (stamp, dash + 1),
    };
    is_stamp(stamp).then_some(Message { name: Some(name), stamp, text: "", length })
}

/// "Ann — Today at 18:02" and "Ann, [28.12.2026 18:02]", as Discord, Telegram and Slack have it, on one line or more.
pub(super) fn name_first<'a>(lines: &[&'a str]) -> Option<Message<'a>> {
    if let Some(message) = spread_out(lines) {
        return Some(message);
    }
    let line = *lines.first()?;
    let on_one =
        [" — ", " – ", " - ", ", [", " [", "  "].into_iter().filter_map(|joint| Some((line.split_once(joint)?, 1)));
    let on_two = lines.get(1).filter(|next| !next.starts_with('[')).map(|next| ((line, *next), 2));
    let is_bare =
        |stamp: &str| is_stamp(stamp) && !stamp.contains(": ") && !stamp.contains(['—', '[']) && !stamp.contains(" - ");
    let is_firm = |&((_, stamp), length): &((&str, &str), usize)| length == 1 || stamp.starts_with(char::is_numeric);
    let ((name, stamp), length) =
        on_one.chain(on_two).filter(is_firm).find(|((name, stamp), _)| is_a_name(name) && is_bare(stamp))?;
    Some(Message { name: Some(without_tag(name)), stamp, text: "", length })
}

/// Whether a line may be a head in some style that is not known here.
pub(super) fn may_be_a_head(line: &str) -> bool {
    has_time(line) || (line.contains(char::is_numeric) && line.contains(['—', '[']))
}

/// Without what a chat adds to a message that has been changed.
pub(super) fn unmarked(line: &str) -> &str {
    ["<This message was edited>", "(edited)"].iter().fold(line, |line, mark| line.trim_end_matches(mark).trim_end())
}
