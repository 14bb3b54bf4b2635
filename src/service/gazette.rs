//! The umpire's part in the gazette.

use galloper_view::{Turn, names, refuse};

use super::Campaign;
use crate::error::Result;

const LONGEST_NARRATIVE: usize = 50_000;

impl Campaign<'_> {
    /// The turns that have had an issue, and the next that will.
    pub fn issues(&self) -> Vec<Turn> {
        let (dates, today) = (&self.game.theatre().dates, self.game.world().clock.turn);
        let mut issues: Vec<Turn> = Turn::all(dates.len())
            .filter(|turn| !dates[turn.index()].midweek || turn.index() + 1 == dates.len())
            .collect();
        issues.truncate(issues.partition_point(|&turn| turn < today) + 1);
        issues
    }

    /// The turn with this label, among the [`issues`](Self::issues).
    pub fn find_turn(&self, label: &str) -> Result<Turn> {
        let begun = self.issues().into_iter();
        Ok(names::find("turn", label, begun.map(|turn| (turn, self.game.theatre().date(turn).label.as_str())))?)
    }

    /// Sets a turn's narrative, and which of its proclamations are printed, counting from 1. `None` changes nothing.
    pub fn edit_gazette(&mut self, turn: Turn, narrative: Option<&str>, printed: Option<&[usize]>) -> Result<()> {
        if let Some(narrative) = narrative {
            if narrative.chars().count() > LONGEST_NARRATIVE {
                refuse!("The narrative is too long; cut it to {LONGEST_NARRATIVE} characters.");
            }
            self.rows.set_narrative(turn, &narrative.trim().replace("\r\n", "\n"))?;
        }
        let (Some(printed), proclamations) = (printed, self.rows.proclamations(turn)?) else { return Ok(()) };
        if let Some(wrong) = printed.iter().find(|&&place| place > proclamations.len()) {
            refuse!("There is no proclamation {wrong}; that turn has {}.", proclamations.len());
        }
        (1..)
            .zip(proclamations)
            .try_for_each(|(place, (number, ..))| self.rows.set_printed(number, printed.contains(&place)))
    }
}
