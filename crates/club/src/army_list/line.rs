//! One line of an army list, by itself: its name, its points, and how it is set out.

use std::ops::Range;

use galloper_view::names::fold;

const POINTS: &[&str] = &["pts", "pt", "points", "point", "p", "pkt", "punkte", "puntos", "punti", "cost"];
/// Any of these before a colon only says what the unit is there for.
pub const ROLES: &str = "hq troops troop elites elite fast attack heavy support flyers flyer lords lord of war heroes hero \
    characters character char leaders leader core special rare battleline allies allied units unit other datasheets \
    dedicated transports transport infantry cavalry vehicles monsters artillery mercenaries epic fortifications and";
const BULLETS: &[char] = &['-', '*', '•', '◦', '·', '▪', '●', '○', '‣', '–', '—', '>', '.', '+', '#', '='];
const BRACKETS: [char; 3] = ['(', '[', '{'];

#[derive(Clone, Debug, Default)]
pub struct Line {
    pub name: String,
    pub points: Option<i64>,
    /// Its points are not whole, or are those of several units.
    pub is_doubtful: bool,
    /// They are written with a word such as "pts".
    pub is_worded: bool,
    /// They are written as "+10".
    pub is_extra: bool,
    /// They are written as "980/1000".
    pub is_against_a_limit: bool,
    /// How many units it stands for, where its points are for each.
    pub count: usize,
    /// How far it is set in, and whether it has a bullet.
    pub depth: (usize, bool),
    pub is_heading: bool,
}

/// Whether it has words, and they are all among these.
pub fn is_all_of(vocabulary: &str, text: &str) -> bool {
    let words = || text.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty());
    words().next().is_some() && words().all(|word| vocabulary.split_whitespace().any(|it| it == fold(word)))
}

fn first_word(text: &str) -> String {
    fold(text.trim_start_matches([' ', '|']).split(|letter: char| !letter.is_alphabetic()).next().unwrap_or_default())
}

fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// Where the numbers are, with their thousands and any fraction. One that is part of a word is left out.
fn numbers(text: &str) -> Vec<Range<usize>> {
    let (mut found, mut at) = (Vec::new(), 0);
    while let Some(start) = text[at..].find(|letter: char| letter.is_ascii_digit()).map(|ahead| at + ahead) {
        at = start + digits(&text[start..]);
        let before = &text[..start];
        while let Some(mark) = text[at..].chars().next() {
            let rest = &text[at + mark.len_utf8()..];
            // "Squad 2 100" is a second squad, and "Rangers,5,100" three cells.
            let joins = match mark {
                ' ' => {
                    digits(rest) == 3
                        && at - start == 1
                        && (rest.starts_with('0') || !before.trim_end().ends_with(char::is_alphanumeric))
                }
                ',' | '.' | '\'' | '’' => digits(rest) > 0 && !before.ends_with(mark),
                _ => false,
            };
            if !joins {
                break;
            }
            at += mark.len_utf8() + digits(rest);
        }
        if !before.ends_with(char::is_alphabetic) {
            found.push(start..at);
        }
    }
    found
}

/// "1,500", "1.500" and "95.00" are whole numbers, and "12.5" is not.
fn whole(written: &str) -> Option<i64> {
    let mut groups: Vec<&str> = written.split(|letter: char| !letter.is_ascii_digit()).collect();
    let has_fraction = groups.len() > 1;
    groups.pop_if(|last| has_fraction && ["0", "00"].contains(last));
    groups[1..].iter().all(|group| group.len() == 3).then(|| groups.concat().parse().ok())?
}

/// Which of its numbers a line's points are, and whether a word says so.
fn points_in(text: &str) -> Option<(Range<usize>, bool)> {
    let all = numbers(text);
    let (before, after) = (|it: &Range<usize>| text[..it.start].trim_end(), |it: &Range<usize>| text[it.end..].trim());
    let is_worded = |it: &&Range<usize>| {
        let label = before(it).trim_end_matches(':').rsplit([' ', '(', '[', '|']).next().unwrap_or_default();
        POINTS.contains(&&*first_word(&text[it.end..]))
            || (before(it).ends_with(':') && POINTS.contains(&&*fold(label)))
    };
    let is_a_sum = |it: &&Range<usize>| before(it).ends_with('=');
    let is_a_count =
        |it: &Range<usize>| before(it).strip_suffix(" x").is_some_and(|name| !name.ends_with(char::is_numeric));
    // As in "295 / 1,000".
    let is_of_a_limit = |it: &&Range<usize>| {
        text[..it.start].ends_with([' ', '(', '['])
            && after(it).strip_prefix('/').is_some_and(|rest| digits(rest.trim_start()) > 0)
            && all.len() == 2
    };
    let is_last = |it: &&Range<usize>| {
        let rest = fold(after(it));
        // In "140 x 2" and in "2 x 140", the points are the larger.
        let count = rest.strip_prefix('x').and_then(|count| count.parse::<i64>().ok());
        let times = count.is_some_and(|count| Some(count) <= whole(&text[(*it).clone()]));
        (times || ["", "each", "ea"].contains(&&*rest)) && !is_a_count(it) && !after(it).starts_with('%')
    };
    let is_bracketed = |it: &&Range<usize>| before(it).ends_with(BRACKETS) && after(it).starts_with([')', ']', '}']);
    let is_first = |it: &&Range<usize>| it.start == 0 && after(it).starts_with(['-', '–', '—', ':', '|', ',']);
    let is_a_cell = |it: &&Range<usize>| before(it).ends_with(['|', ',']) && after(it).starts_with(['|', ',']);
    // As in "Walker 120 (proxy)".
    let is_before_a_remark = |it: &&Range<usize>| {
        it.len() > 1
            && text[..it.start].ends_with(' ')
            && text[it.end..].starts_with(' ')
            && (all.len() == 1 || after(it).starts_with(['(', '[', '-', '–', '—', '+']))
    };
    type Test<'a> = &'a dyn Fn(&&Range<usize>) -> bool;
    let tests: [Test; 8] =
        [&is_a_sum, &is_of_a_limit, &is_worded, &is_last, &is_bracketed, &is_first, &is_a_cell, &is_before_a_remark];
    let found = tests
        .iter()
        .enumerate()
        .find_map(|(rank, test)| if rank < 4 { all.iter().find(test) } else { all.iter().rfind(test) })?;
    Some((found.clone(), is_worded(&found)))
}

/// Without the punctuation round it, any cell after the first with a word in it, or what a colon sets apart.
fn bare_name(text: &str) -> String {
    let cell = text.split('|').find(|cell| cell.contains(char::is_alphabetic)).unwrap_or_default();
    let mut parts = cell.split(':').filter(|part| part.contains(char::is_alphabetic)).peekable();
    let role = parts.next_if(|part| is_all_of(ROLES, part));
    let name = parts.next().or(role).unwrap_or_default();
    let name = name.trim_start_matches(|it: char| !it.is_alphanumeric() && !BRACKETS.contains(&it));
    let name = name.trim_end_matches(|it: char| !it.is_alphanumeric() && !")]!?'’".contains(it));
    let words: Vec<&str> = name.split_whitespace().collect();
    words[usize::from(words.len() > 1 && words[0] == "1x")..].join(" ").chars().take(72).collect()
}

/// Takes a count out of a name, such as "2x Rangers", "2 Rangers" or "Rangers x 2".
fn without_count(name: &str) -> Option<(usize, String)> {
    let words: Vec<&str> = name.split(' ').filter(|word| !word.eq_ignore_ascii_case("x")).collect();
    let count = |word: &str| word.trim_matches(['x', 'X', '(', ')']).parse().ok();
    let [first, .., last] = words[..] else { return None };
    let leading = count(first).map(|count| (count, words[1..].join(" ")));
    leading.or_else(|| Some((count(last)?, words[..words.len() - 1].join(" "))))
}

/// As in "Scouts 40, Rangers 65". After a colon or in brackets, such a list is wargear.
fn has_several_units(text: &str) -> bool {
    let is_a_unit = |part: &&str| {
        points_in(part).is_some_and(|(at, _)| at.len() > 1 && part[..at.start].contains(char::is_alphabetic))
    };
    !text.contains([':', '(', '[']) && text.split(", ").filter(is_a_unit).count() > 1
}

impl Line {
    pub fn read(written: &str) -> Self {
        let text = written
            .replace("**", "")
            .replace(",\"", "|")
            .replace("\",", "|")
            .replace(['"', '“', '”', '`'], "")
            .replace(';', "|")
            .replace('×', "x");
        let (indent, marked) = (text.len() - text.trim_start().len(), text.trim());
        let text = marked.trim_start_matches(|it: char| it == ' ' || BULLETS.contains(&it));
        let marks = marked[..marked.len() - text.len()].trim();
        let is_numbered =
            |(number, _): &(&str, &str)| number.strip_suffix(['.', ')']).is_some_and(|it| it.parse::<u8>().is_ok());
        let text = text.split_once(' ').filter(is_numbered).map_or(text, |(_, rest)| rest.trim_start());
        let is_heading = marks.starts_with('#') || (marks.starts_with(['+', '=', '-']) && text.ends_with(&marks[..1]));
        let depth = (indent + marks.matches('.').count(), !marks.is_empty() && !is_heading);
        let plain = Self { name: bare_name(text), count: 1, depth, is_heading, ..Self::default() };
        let Some((at, is_worded)) = points_in(text) else { return plain };
        let (before, number, after) = (text[..at.start].trim_end(), &text[at.clone()], &text[at.end..]);
        let opened = before.rfind(BRACKETS).filter(|&open| !before[open..].contains([')', ']', '}']));
        let head = opened.map_or(before, |open| &before[..open]).split('@').next().unwrap_or_default();
        let head = head
            .trim_end_matches(':')
            .rsplit_once(' ')
            .filter(|it| head.ends_with(':') && POINTS.contains(&&*fold(it.1)))
            .map_or(head, |it| it.0);
        let tail = if is_worded { after.trim_start().trim_start_matches(char::is_alphabetic) } else { after };
        let name = bare_name(if head.contains(char::is_alphabetic) { head } else { tail });
        let times = fold(tail).strip_prefix('x').and_then(|count| count.parse().ok());
        let is_each = ["each", "ea"].contains(&&*first_word(tail)) || before.ends_with('@') || before.ends_with(" x");
        let (count, name) = match times {
            Some(times) => (times, name),
            None => without_count(&name).filter(|_| is_each).unwrap_or((1, name)),
        };
        let points = whole(number);
        Self {
            name,
            count,
            points,
            is_worded,
            is_doubtful: points.is_none() || has_several_units(text),
            is_against_a_limit: after.strip_prefix('/').is_some_and(|limit| digits(limit) > 2),
            is_extra: before.ends_with('+') || (marks == "+" && at.start == 0),
            ..plain
        }
    }
}
