//! What people do in a table for the eye's sake, undone so that every row can be read alone.

use galloper_view::names::fold;

use super::Sheet;
use super::cells::{Cell, Row};

const DITTOS: [&str; 9] = ["ditto", "do.", "\"", "''", "“", "”", "„", "〃", "-\"-"];

impl Sheet {
    /// If a row heads the same columns again, where it has each of the first headings.
    fn order_of(&self, row: &Row) -> Option<Vec<(usize, usize)>> {
        let count = self.heading_row.filled().count();
        if count < 2 || row.filled().count() != count {
            return None;
        }
        let mut unmatched: Vec<(usize, &str)> = self.heading_row.filled().collect();
        let pair = |(from, text): (usize, &str)| {
            let (folded, meaning) = (fold(text), self.subject.meaning(text).map(|(column, _)| column));
            let means_the_same =
                |index: usize| meaning == Some(self.columns[index]) && !self.columns[index].may_repeat();
            let found = unmatched.iter().position(|&(_, heading)| fold(heading) == folded);
            let found = found.or_else(|| unmatched.iter().position(|&(index, _)| means_the_same(index)))?;
            Some((from, unmatched.remove(found).0))
        };
        row.filled().map(pair).collect()
    }

    /// A later block may have its columns in another order, or call them otherwise.
    pub(super) fn line_up_blocks(&mut self) {
        let mut order = Vec::new();
        for index in self.rows.partition_point(|row| row.number < self.heading_row.number)..self.rows.len() {
            let own = self.order_of(&self.rows[index]);
            let row = &mut self.rows[index];
            if let Some(mut own) = own {
                own.retain(|(from, to)| from != to);
                if !own.is_empty() {
                    self.notes
                        .push(format!("Row {} has the headings in another order, which is followed.", row.number));
                }
                row.cells.clone_from(&self.heading_row.cells);
                order = own;
            } else if !order.is_empty() && row.lone().is_none() {
                let lift = |&(from, to): &(usize, usize)| (to, row.cells.get_mut(from).map(std::mem::take));
                let lifted: Vec<_> = order.iter().map(lift).collect();
                lifted.into_iter().for_each(|(to, cell)| row.put(to, cell.unwrap_or_default()));
            }
        }
    }

    /// A ditto mark stands for the last thing written above it.
    pub(super) fn spell_out_dittos(&mut self) {
        let (mut above, mut first) = (vec![None::<Cell>; self.width], None);
        for row in self.rows.iter_mut().filter(|row| row.number > self.heading_row.number) {
            for (cell, above) in row.cells.iter_mut().zip(&mut above).filter(|(cell, _)| !cell.text.is_empty()) {
                match above {
                    Some(above) if DITTOS.iter().any(|mark| mark.eq_ignore_ascii_case(&cell.text)) => {
                        *cell = Cell { is_merged: false, ..above.clone() };
                        first.get_or_insert(row.number);
                    }
                    _ if row.is_hidden => {}
                    _ => *above = Some(cell.clone()),
                }
            }
        }
        self.notes.extend(first.map(|row| format!("A ditto, as in row {row}, is taken for what is above it.")));
    }
}
