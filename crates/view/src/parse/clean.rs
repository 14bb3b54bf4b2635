//! Makes clean lines of text that was typed on a phone or pasted from mail.

use super::furniture;
use crate::View;
use crate::names::fold;

/// The orders in `text`, a line each: without quoted replies, a signature, bullets or invisible characters.
pub fn lines(text: &str) -> Vec<String> {
    let text = plain(text);
    let all: Vec<&str> =
        text.lines().map(str::trim).take_while(|&line| line != "--").filter(|it| !it.is_empty()).collect();
    let (mut rest, mut orders) = (&all[..], Vec::new());
    while let Some(&line) = rest.first() {
        let heads_a_quote = |&length: &usize| rest.get(length).is_some_and(|next| next.starts_with('>'));
        let attribution = furniture::attribution(rest).filter(|it| heads_a_quote(it) || line.starts_with("On "));
        if attribution.is_none() && !line.starts_with('>') && !furniture::is_device_signature(line) {
            orders.push(without_bullet(line).into());
        }
        rest = &rest[attribution.unwrap_or(1)..];
    }
    orders
}

/// With one kind of space and of line end, and nothing invisible.
pub fn plain(text: &str) -> String {
    let plain = |letter: char| match letter {
        '\u{feff}' | '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' => None,
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => None,
        '\r' | '\n' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '\u{2212}' => Some('-'),
        '\u{ff1a}' => Some(':'),
        space if space.is_whitespace() => Some(' '),
        control if control.is_control() => None,
        other => Some(other),
    };
    text.replace("\r\n", "\n").chars().filter_map(plain).collect()
}

fn without_bullet(line: &str) -> &str {
    match line.split_once(' ') {
        Some(("-" | "*" | "•" | "–", rest)) => rest.trim_start(),
        _ => line,
    }
}

/// Takes off the number of an item in a list. The "2." of "2. Korps" is no such thing, and only the forces' names tell.
pub(super) fn without_number<'a>(view: &View, line: &'a str) -> &'a str {
    let is_a_number = |word: &str| word.strip_suffix(['.', ')']).is_some_and(|number| number.parse::<u8>().is_ok());
    let Some((_, rest)) = line.split_once(' ').filter(|(first, _)| is_a_number(first)) else { return line };
    let words = |text: &str| text.split_whitespace().take(12).map(fold).collect::<Vec<_>>();
    let written = words(rest);
    let shared = |name: &[String]| name.iter().zip(&written).take_while(|(own, word)| own == word).count();
    let (mut with_number, mut without) = (0, 0);
    for name in view.forces().map(|(_, force)| words(&force.name)) {
        // Any number will do: "3. Korps" is then refused as no such force, and not taken for "Korps Reserve".
        if name.first().is_some_and(|first| first.starts_with(char::is_numeric)) {
            with_number = with_number.max(shared(&name[1..]));
        }
        without = without.max(shared(&name));
    }
    if with_number > 0 && with_number >= without { line } else { rest.trim_start() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_only_the_orders_of_a_pasted_mail() {
        let mail = "On Monday the umpire wrote:\r\n> Guard defends\r\n\r\n- \u{feff}Guard\u{a0}moves to Gura.\r\n-- \r\nSent by phone";
        assert_eq!(lines(mail), ["Guard moves to Gura."]);
        let mail =
            "Guard defends\nGet Outlook for iOS\n\nAm 28.12.2026 um 18:02 schrieb Eva <\neva@club.example>:\n> Hallo";
        assert_eq!(lines(mail), ["Guard defends"]);
    }
}
