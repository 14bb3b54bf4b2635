//! Reads an army list as a list builder prints it or a player types it. Every line is accounted for, to be shown back.

mod line;

use galloper_mechanics::rosters::kept::MOST_UNITS;
use galloper_view::{Refusal, names, parse, refuse};
use line::{Line, ROLES, is_all_of};

const MOST_LINES: usize = 2_000;
const LONGEST_LINE: usize = 2_000;
const MOST_POINTS: i64 = 1_000_000;

const TOTALS: &str = "total totals subtotal sub grand army list roster points pts cost sum in all gesamt summe used spent comes come to about roughly so far";
/// A line that has one of these for its first word is about the list.
const NOTES: &str = "exported created generated version app date drops wounds limit remaining left budget unspent \
    number models reinforcements page round";
const SIZES: &str = "battle game size points point pts limit max maximum remaining left model count";
const WARGEAR: &str = "enhancement enhancements upgrade upgrades wargear option options equipment";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    Unit,
    /// Its points are counted in the unit above it.
    Wargear,
    Heading,
    Title,
    Total,
    NoPoints,
    /// The player has said that it is no unit.
    LeftOut,
    /// The list cannot be taken until it is mended or left out.
    Doubtful,
}

impl Reading {
    pub fn words(self) -> &'static str {
        match self {
            Self::Unit => "a unit",
            Self::Wargear => "left out: part of the unit above",
            Self::Heading => "left out: a heading",
            Self::Title => "left out: about the whole list",
            Self::Total => "left out: a total",
            Self::NoPoints => "left out: it has no points",
            Self::LeftOut => "left out",
            Self::Doubtful => "it needs one unit, with a whole number of points",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Entry {
    /// Of its line, from 1.
    pub number: usize,
    pub written: String,
    pub name: String,
    /// For each of `count` units. With none, it could not be a unit.
    pub points: Option<i64>,
    pub count: usize,
    pub reading: Reading,
}

impl Entry {
    /// Its points, if it is taken for a unit.
    pub fn as_unit(&self) -> Option<i64> {
        self.points.filter(|_| self.reading == Reading::Unit)
    }
}

pub struct ArmyList {
    /// One for each line that is not blank.
    pub entries: Vec<Entry>,
    /// The largest total that it gives for itself.
    pub stated: Option<i64>,
}

fn cost(line: &Line) -> i64 {
    line.points.unwrap_or(0).min(MOST_POINTS) * line.count.min(MOST_UNITS) as i64
}

/// What a line is by its own look.
fn by_itself(line: &Line, written: &str, others_stand_out: bool) -> Reading {
    let first = line.name.split(' ').next().unwrap_or_default();
    let is_a_stray = others_stand_out && !line.is_worded && !line.is_doubtful && cost(line) < 10;
    match () {
        _ if line.points.is_none() && !line.is_doubtful => Reading::NoPoints,
        _ if line.name.is_empty() || is_all_of(TOTALS, &line.name) || is_all_of("total", first) => Reading::Total,
        _ if is_all_of(SIZES, &line.name) || (is_all_of(NOTES, first) && written.contains([':', '/'])) => {
            Reading::Title
        }
        _ if line.is_against_a_limit => Reading::Total,
        _ if line.is_heading => Reading::Heading,
        _ if line.is_extra || is_all_of(WARGEAR, &line.name) => Reading::Wargear,
        _ if is_a_stray => Reading::NoPoints,
        _ if line.is_doubtful => Reading::Doubtful,
        _ if cost(line) == 0 => Reading::NoPoints,
        _ => Reading::Unit,
    }
}

/// Of the lines that could be units, which are. One that is set in under another is a part of it, unless that other names
/// a kind of unit and has the sum of those that follow.
fn sort_out(lines: &[(usize, &Line)]) -> Vec<Reading> {
    let is_loud = |line: &Line| !line.name.contains(char::is_lowercase);
    let (mut readings, mut above) = (Vec::new(), None::<(usize, &Line)>);
    for (index, &(section, line)) in lines.iter().enumerate() {
        let rest = &lines[index + 1..];
        let next = rest.iter().map(|it| it.1).filter(|it| it.depth <= rest[0].1.depth);
        let is_a_sum = || {
            next.clone()
                .scan(0, |sum, it| Some(*sum + cost(it)).inspect(|new| *sum = *new))
                .any(|sum| sum == cost(line))
        };
        let is_a_kind = is_all_of(ROLES, &line.name) && rest.first().is_some_and(|next| next.1.name != line.name);
        let stands_out = is_loud(line) && line.name.len() > 4 && rest.first().is_some_and(|next| !is_loud(next.1));
        let is_under = |(own, unit): (usize, &Line)| {
            own == section
                && (line.depth.0 > unit.depth.0 + 1 || (line.depth.1 && line.depth > unit.depth))
                && cost(line) <= cost(unit)
        };
        readings.push(match () {
            _ if (is_a_kind || stands_out) && is_a_sum() => Reading::Heading,
            _ if above.is_some_and(is_under) => Reading::Wargear,
            _ => Reading::Unit,
        });
        above = match readings[index] {
            Reading::Unit => Some((section, line)),
            Reading::Heading => None,
            _ => above,
        };
    }
    readings
}

/// The same, after any lines at the top that give the whole list's name or the size of the game.
fn sort_out_with_titles(lines: &[(usize, &Line)], is_set_apart: impl Fn(usize) -> bool) -> Vec<Reading> {
    let with_titles = |titles: usize| {
        let readings = sort_out(&lines[titles..]);
        let units = lines[titles..].iter().zip(&readings).filter(|(_, it)| **it == Reading::Unit);
        let (count, sum) = (units.clone().count(), units.map(|(it, _)| cost(it.1)).sum::<i64>());
        let is_a_title = |index: usize| {
            let points = cost(lines[index].1);
            let is_a_game = points >= sum && points >= 500 && points % 50 == 0;
            let is_apart = is_set_apart(index) || lines[titles].1.depth > lines[index].1.depth;
            (points == sum && count > 2) || (is_apart && ((points == sum && count > 1) || is_a_game))
        };
        (0..titles).all(is_a_title).then(|| [vec![Reading::Title; titles], readings].concat())
    };
    (0..lines.len().min(4)).rev().find_map(with_titles).unwrap_or_default()
}

impl ArmyList {
    pub fn read(text: &str) -> Result<Self, Refusal> {
        // A tab sets a line in, or parts its cells.
        let untabbed = |line: &str| {
            let (indent, rest) = line.split_at(line.len() - line.trim_start().len());
            indent.replace('\t', "    ") + &rest.replace('\t', " | ")
        };
        let text = parse::plain(&text.split_inclusive(['\r', '\n']).map(untabbed).collect::<String>());
        let written: Vec<&str> = text.lines().collect();
        if written.len() > MOST_LINES || written.iter().any(|line| line.chars().count() > LONGEST_LINE) {
            refuse!("A list has at most {MOST_LINES} lines, of {LONGEST_LINE} characters each; paste only its units.");
        }
        let lines: Vec<Line> = written.iter().map(|line| Line::read(line)).collect();
        let any_stands_out = lines.iter().any(|line| line.is_worded || cost(line) >= 100);
        let mut readings: Vec<_> =
            lines.iter().zip(&written).map(|(line, text)| by_itself(line, text, any_stands_out)).collect();
        let open: Vec<usize> = (0..lines.len()).filter(|&index| readings[index] == Reading::Unit).collect();
        let section = |index: usize| lines[..index].iter().rposition(|line| line.is_heading).map_or(0, |at| at + 1);
        let candidates: Vec<_> = open.iter().map(|&index| (section(index), &lines[index])).collect();
        let is_set_apart = |nth: usize| {
            let next = open[nth] + 1;
            readings[next] != Reading::Unit && lines[next].depth <= lines[open[nth]].depth
        };
        let sorted = sort_out_with_titles(&candidates, is_set_apart);
        open.into_iter().zip(sorted).for_each(|(index, reading)| readings[index] = reading);
        let stated =
            lines.iter().zip(&readings).filter(|(_, it)| **it == Reading::Total).map(|(line, _)| cost(line)).max();
        let entry = |(index, line): (usize, Line)| {
            let is_sound = names::tidy(&line.name).is_ok() && (1..=MOST_UNITS).contains(&line.count);
            let points = line.points.filter(|&points| is_sound && points > 0).map(|it| it.min(MOST_POINTS));
            let reading =
                if points.is_none() && readings[index] == Reading::Unit { Reading::NoPoints } else { readings[index] };
            Entry {
                number: index + 1,
                written: written[index].trim().into(),
                name: line.name,
                points,
                count: line.count,
                reading,
            }
        };
        let entries = lines.into_iter().enumerate().map(entry).filter(|it| it.written.contains(char::is_alphanumeric));
        let list = Self { entries: entries.collect(), stated };
        list.check_size().map(|()| list)
    }

    fn check_size(&self) -> Result<(), Refusal> {
        match self.entries.iter().filter(|it| it.as_unit().is_some()).map(|it| it.count).sum::<usize>() {
            count if count > MOST_UNITS => {
                refuse!("That list has {count} units, and a roster has at most {MOST_UNITS}.")
            }
            _ => Ok(()),
        }
    }

    /// Takes just these lines for units.
    pub fn choose(&mut self, lines: &[usize]) -> Result<(), Refusal> {
        if let Some(line) =
            lines.iter().find(|&&line| !self.entries.iter().any(|it| it.number == line && it.points.is_some()))
        {
            refuse!("Line {line} has no name and points to make a unit of.");
        }
        for entry in &mut self.entries {
            if lines.contains(&entry.number) {
                entry.reading = Reading::Unit;
            } else if matches!(entry.reading, Reading::Unit | Reading::Doubtful) {
                entry.reading = Reading::LeftOut;
            }
        }
        self.check_size()
    }

    /// What its units come to.
    pub fn points(&self) -> i64 {
        self.entries.iter().filter_map(|it| Some(it.as_unit()? * it.count as i64)).sum()
    }

    /// If it gives a total, and its units come to another.
    pub fn warning(&self) -> Option<String> {
        let (stated, points) = (self.stated.filter(|&stated| stated != self.points())?, self.points());
        Some(format!(
            "The list gives a total of {stated}, and its units come to {points}. A line is one unit unless its points are for \"each\"."
        ))
    }

    /// Refuses it unless it can be taken as it has been read.
    pub fn check(&self) -> Result<(), Refusal> {
        if let Some(Entry { number, written, .. }) = self.entries.iter().find(|it| it.reading == Reading::Doubtful) {
            refuse!(
                "Line {number}, \"{written}\": points are whole numbers, such as 95 or 1,250, and a line has one unit. Mend it, or take it out."
            );
        }
        if self.points() == 0 {
            refuse!("No units were found. Write each on a line with its points, such as \"Rangers 95\".");
        }
        Ok(())
    }
}
