//! Makes clean lines of text that was typed on a phone or pasted from mail.

/// The orders in `text`, a line each: without quoted replies, a signature, bullets or invisible characters.
pub fn lines(text: &str) -> Vec<String> {
    let text: String = text.chars().filter_map(plain).collect();
    let lines = text.lines().map(str::trim).take_while(|&line| line != "--");
    let is_reply = |line: &str| line.starts_with('>') || (line.starts_with("On ") && line.ends_with("wrote:"));
    lines.filter(|line| !is_reply(line)).map(without_bullet).filter(|line| !line.is_empty()).map(Into::into).collect()
}

fn plain(letter: char) -> Option<char> {
    match letter {
        '\u{feff}' | '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' => None,
        '\r' | '\n' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '\u{2212}' => Some('-'),
        '\u{ff1a}' => Some(':'),
        space if space.is_whitespace() => Some(' '),
        control if control.is_control() => None,
        other => Some(other),
    }
}

fn without_bullet(line: &str) -> &str {
    let Some((first, rest)) = line.split_once(' ') else { return line };
    let numbered = first.strip_suffix(['.', ')']).is_some_and(|number| number.parse::<u8>().is_ok());
    if numbered || ["-", "*", "•", "–"].contains(&first) { rest.trim_start() } else { line }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_only_the_orders_of_a_pasted_mail() {
        let mail = "On Monday the umpire wrote:\r\n> Guard defends\r\n\r\n1. \u{feff}Guard\u{a0}moves to Gura.\r\n-- \r\nSent by phone";
        assert_eq!(lines(mail), ["Guard moves to Gura."]);
    }
}
