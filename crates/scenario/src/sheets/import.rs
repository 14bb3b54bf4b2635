//! Takes a sheet into a draft, whatever it is of.

use galloper_view::{Refusal, names, prose, refuse};

use super::{Cell, Column, Reading, Role, Row, Sheet, Subject, is_a_remark, map, roster};
use crate::BundledRulebook;
use crate::draft::Draft;

impl Sheet {
    /// Why a row is no part of the table, whatever the table is of.
    fn why_left_out(&self, row: &Row) -> Option<&'static str> {
        match self.told.get(&row.number) {
            Some(&role) => (role == Role::LeftOut).then_some("you have said so"),
            None if row.is_hidden => Some("it is hidden"),
            None if row.number < self.heading_row.number => Some("it is above the headings"),
            None if self.repeats_the_headings(row) => Some("it repeats the headings"),
            None if row.filled().all(|(index, _)| index >= self.heading_row.cells.len()) => {
                Some("it stands outside the table")
            }
            None if row.filled().all(|(_, text)| names::fold(text).is_empty()) => Some("it only rules a line"),
            None if self.cell(row, Column::Unit).is_some_and(|unit| names::fold(&unit.text).starts_with("ofwhich")) => {
                Some("it is a part of the unit above")
            }
            None if is_a_remark(row) && !row.cells.iter().any(Cell::is_an_error) => Some("it is a note"),
            None => None,
        }
    }

    fn take(&self, draft: &mut Draft, rulebooks: &[BundledRulebook], reading: &mut Reading) -> Result<(), Refusal> {
        if reading.lines.values().all(|line| line.role == Role::LeftOut) {
            refuse!("This file has a row of headings and nothing under it to bring in; is it the right one?");
        }
        let may_repeat =
            |column: Column| column.may_repeat() || (column == Column::Strength && self.has_strengths_by_arm());
        if let Some(twice) = self.subject.columns().find(|&column| !may_repeat(column) && self.all(column).count() > 1)
        {
            refuse!(
                "{} are each taken for \"{}\", and only one can be; say what the rest are. If two tables stand side by side, put one below the other.",
                prose::and(self.all(twice).map(|index| &self.headings[index])),
                twice.word()
            );
        }
        let unused = self.all(Column::LeftOut).filter(|&index| !self.is_blank(index));
        reading.notes.extend(unused.map(|index| format!("The column \"{}\" is left out.", self.headings[index])));
        match self.subject {
            Subject::Roster => roster::import(self, draft, rulebooks, reading),
            Subject::Places => map::places::import(self, draft, reading),
            Subject::Links => map::links::import(self, draft, reading),
        }
    }

    /// Every row is what this kind of table usually has, unless it is plainly no part of the table.
    pub(super) fn first_reading(&self) -> Reading {
        let mut reading = Reading { notes: self.notes.clone(), ..Reading::default() };
        for row in &self.rows {
            match self.why_left_out(row) {
                Some(why) => reading.leave_out(row, why),
                None => reading.say(row.number, *self.told.get(&row.number).unwrap_or(&self.subject.roles()[0]), ""),
            }
        }
        reading
    }

    /// How this sheet is understood, and the draft with it taken in.
    pub fn import(&self, draft: &Draft, rulebooks: &[BundledRulebook]) -> (Reading, Result<Draft, Refusal>) {
        let (mut draft, mut reading) = (draft.clone(), self.first_reading());
        let outcome = self.take(&mut draft, rulebooks, &mut reading).map(|()| draft);
        (reading, outcome)
    }
}
