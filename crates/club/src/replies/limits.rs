//! How much is read at a time. Any line may have to be tried as every seat's order, which is slow.

use galloper_view::{Refusal, refuse};

use super::Reply;

const MOST_REPLIES: usize = 500;
/// In bytes, of their own words. The desk's table must be able to send them all back.
const MOST_WORDS: usize = 200_000;
pub(super) const MOST_OWN_LINES: usize = 1_000;
/// With all that is quoted.
const LONGEST_TEXT: usize = 1 << 20;
const MOST_LINES: usize = 5_000;
const MOST_TAGS: usize = 20_000;
/// The time taken to read HTML grows with the square of its depth.
const DEEPEST: usize = 500;
/// Tags that need no end.
const UNENDED: [&str; 15] =
    ["br", "hr", "img", "meta", "link", "input", "col", "area", "wbr", "p", "li", "dd", "dt", "tr", "td"];

pub fn check_size<'a>(replies: impl IntoIterator<Item = &'a Reply>) -> Result<(), Refusal> {
    let texts: Vec<&str> = replies.into_iter().map(|reply| reply.text.as_str()).collect();
    if texts.len() > MOST_REPLIES {
        refuse!("That is more than {MOST_REPLIES} messages; give only this turn's, or some at a time.");
    }
    check_own_words(texts.into_iter().flat_map(str::lines))
}

fn check_own_words<'a>(lines: impl Iterator<Item = &'a str>) -> Result<(), Refusal> {
    let lengths: Vec<usize> = lines.map(|line| line.trim().len()).filter(|&length| length > 0).collect();
    if lengths.len() > MOST_OWN_LINES || lengths.iter().sum::<usize>() > MOST_WORDS {
        refuse!("That is more than 1,000 lines or 200 KB, leaving out quotations; give some replies at a time.");
    }
    Ok(())
}

pub(super) fn check_length(bytes: usize) -> Result<(), Refusal> {
    if bytes > LONGEST_TEXT {
        refuse!("That is more than {} MB of text; give only this turn's replies.", LONGEST_TEXT >> 20);
    }
    Ok(())
}

pub(super) fn check_lines(text: &str) -> Result<(), Refusal> {
    if text.lines().count() > MOST_LINES {
        refuse!("That is more than 5,000 lines; give only this turn's replies, or some at a time.");
    }
    Ok(())
}

/// Until a paste has been read, only a mark tells what is quoted in it.
pub(super) fn check_paste(text: &str) -> Result<(), Refusal> {
    check_lines(text)?;
    check_own_words(text.lines().filter(|line| !line.trim_start().starts_with(['>', '#'])))
}

pub(super) fn check_html(html: &str) -> Result<(), Refusal> {
    if html.matches('<').count() > MOST_TAGS {
        refuse!("That mail's HTML has more than 20,000 tags; paste its words.");
    }
    let (html, mut open) = (html.to_ascii_lowercase(), Vec::new());
    for tag in html.split('<').skip(1) {
        let name = tag.split(['>', ' ', '\t', '\r', '\n']).next().unwrap_or_default().trim_end_matches('/');
        if let Some(ended) = name.strip_prefix('/') {
            open.truncate(open.iter().rposition(|&own| own == ended).unwrap_or(open.len()));
        } else if name.starts_with(char::is_alphabetic) && !UNENDED.contains(&name) {
            open.push(name);
        }
        if open.len() > DEEPEST {
            refuse!("That mail's HTML is nested more than {DEEPEST} deep; paste its words.");
        }
    }
    Ok(())
}
