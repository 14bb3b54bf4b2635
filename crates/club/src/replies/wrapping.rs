//! Where a mail program, and not the writer, has ended a line.

/// Mail programs wrap between these widths, and a few a little sooner.
const NARROWEST: usize = 64;
const USUAL: usize = 70;
const WIDEST: usize = 80;

fn width(line: &str) -> usize {
    line.chars().count()
}

/// How wide `line` would be with the first word of `next`.
fn reach(line: &str, next: &str) -> usize {
    width(line) + 1 + next.split(' ').next().map_or(0, width)
}

/// Whether `next` may have been put on a new line only for want of room.
pub(super) fn may_run_on(line: &str, next: &str) -> bool {
    !next.is_empty() && width(line) <= WIDEST && reach(line, next) > NARROWEST
}

/// Whether a line that looks like a heading of some kind may be only the rest of the one above.
pub(super) fn may_be_the_rest(above: &str, line: &str) -> bool {
    let is_a_label = ends_a_sentence(above) && line.ends_with(':') && line.split(' ').count() <= 2;
    may_run_on(above, line) && !line.contains('@') && !is_a_label
}

pub(super) fn ends_a_sentence(line: &str) -> bool {
    line.trim_end_matches(['"', '”', '’', '\'', ')', '»']).ends_with(['.', '!', '?', '…', '。'])
}

/// The width of a text that may have been wrapped.
#[derive(Clone, Copy)]
pub(super) struct Margin(usize);

impl Margin {
    /// With none, some line is too long for the text to have been wrapped.
    pub fn of(lines: &[&str]) -> Option<Self> {
        let widest = lines.iter().filter(|line| line.contains(' ')).map(|line| width(line)).max().unwrap_or(0);
        (widest <= WIDEST).then_some(Self(widest.max(USUAL)))
    }

    /// Whether there was certainly no room on `line` for the first word of `next`.
    pub fn forces(self, line: &str, next: &str) -> bool {
        reach(line, next) > self.0
    }
}

/// Undoes the wrapping of a mail that is marked `format=flowed` (RFC 3676), in which a line that goes on ends in a space.
pub(super) fn unflow(text: &str, drops_the_space: bool) -> String {
    let (mut whole, mut open_at) = (String::new(), None);
    for line in text.lines() {
        let unquoted = line.trim_start_matches('>');
        let (depth, words) = (line.len() - unquoted.len(), unquoted.strip_prefix(' ').unwrap_or(unquoted));
        if open_at != Some(depth) || words == "-- " {
            whole += &format!("\n{} ", ">".repeat(depth));
        }
        let goes_on = words.ends_with(' ') && words != "-- ";
        whole += if goes_on && drops_the_space { &words[..words.len() - 1] } else { words };
        open_at = goes_on.then_some(depth);
    }
    whole
}
