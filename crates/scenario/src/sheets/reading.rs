//! What a sheet was understood to say, row by row, to be shown back before it is taken.

use std::collections::BTreeMap;
use std::fmt;

use galloper_view::Refusal;

use super::{Row, Subject};

/// What a row became.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Unit,
    /// It names the formation of the rows below.
    Heading,
    /// It names their side.
    Side,
    Commander,
    Total,
    Place,
    Link,
    LeftOut,
}

impl Role {
    pub fn word(self) -> &'static str {
        ["unit", "heading", "side", "commander", "total", "place", "link", "left out"][self as usize]
    }
}

impl Subject {
    /// What the umpire can say that a row is, with the usual first.
    pub fn roles(self) -> &'static [Role] {
        match self {
            Self::Roster => &[Role::Unit, Role::Heading, Role::Side, Role::Commander, Role::Total, Role::LeftOut],
            Self::Places => &[Role::Place, Role::LeftOut],
            Self::Links => &[Role::Link, Role::LeftOut],
        }
    }
}

#[derive(Clone, Debug)]
pub struct Line {
    pub row: usize,
    pub role: Role,
    /// The thing as it was understood, or why it is left out.
    pub detail: String,
    pub guesses: Vec<String>,
    pub fault: Option<String>,
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { row, role, detail, guesses, fault } = self;
        match (fault, role) {
            (Some(fault), _) => return write!(f, "Row {row}: {fault}"),
            (None, Role::LeftOut) => write!(f, "Row {row} is left out: {detail}.")?,
            (None, _) if detail.is_empty() => write!(f, "Row {row} is a {}.", role.word())?,
            (None, _) => write!(f, "Row {row} is a {}: {detail}.", role.word())?,
        }
        guesses.iter().try_for_each(|guess| write!(f, " {guess}"))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Reading {
    /// By the number of the row.
    pub lines: BTreeMap<usize, Line>,
    /// What would be brought in, in a sentence or so.
    pub summary: String,
    /// Whatever is guessed or left out that concerns no one row.
    pub notes: Vec<String>,
    /// The things other than men that strengths are counted in, such as "battalion".
    pub counted_in: Vec<String>,
    /// What the rules count strength in.
    pub measure: String,
    /// Nothing in the file says whose roster it is.
    pub needs_a_side: bool,
}

impl Reading {
    pub(super) fn role(&self, row: usize) -> Role {
        self.lines[&row].role
    }

    pub(super) fn say(&mut self, row: usize, role: Role, detail: impl Into<String>) {
        let line = Line { row, role, detail: String::new(), guesses: Vec::new(), fault: None };
        let line = self.lines.entry(row).or_insert(line);
        (line.role, line.detail) = (role, detail.into());
    }

    /// Leaves a row out, and quotes it beside the reason.
    pub(super) fn leave_out(&mut self, row: &Row, why: &str) {
        self.say(row.number, Role::LeftOut, format!("{why} (\"{}\")", row.words()));
    }

    pub(super) fn guess(&mut self, row: usize, guess: impl Into<String>) {
        let guess = guess.into();
        if let Some(line) = self.lines.get_mut(&row).filter(|line| !line.guesses.contains(&guess)) {
            line.guesses.push(guess);
        }
    }

    /// Keeps a refusal as its row's fault, and goes on.
    pub(super) fn vet<T>(&mut self, row: usize, read: Result<T, Refusal>) -> Option<T> {
        read.map_err(|refusal| self.fault(row, refusal.0)).ok()
    }

    /// A row keeps the first fault that is found in it.
    pub(super) fn fault(&mut self, row: usize, message: String) {
        self.lines.entry(row).and_modify(|line| line.fault = line.fault.take().or(Some(message)));
    }

    pub fn faults(&self) -> impl Iterator<Item = &Line> {
        self.lines.values().filter(|line| line.fault.is_some())
    }

    /// Refuses the sheet if any row has a fault, and names those.
    pub(super) fn check(&self) -> Result<(), Refusal> {
        const MOST_FAULTS: usize = 20;
        let mut faults: Vec<String> = self.faults().take(MOST_FAULTS).map(Line::to_string).collect();
        faults.extend((self.faults().count() > MOST_FAULTS).then(|| "There are more after those.".into()));
        if faults.is_empty() { Ok(()) } else { Err(Refusal(faults.join("\n"))) }
    }
}
