//! A layer of a grid map: rows of characters, a character to a square.

use galloper_view::PlaceId;

use crate::node::Node;

/// The most columns, and the most rows.
pub const LARGEST: usize = 400;

pub struct Layer<'a> {
    node: Node<'a>,
    /// Row after row, each character with where it is in the text.
    cells: Vec<(usize, char)>,
    pub size: [usize; 2],
}

impl<'a> Layer<'a> {
    /// Spaces and empty lines are for the eye alone. A layer that lies over another must have its `size`.
    pub fn read(node: Node<'a>, size: Option<[usize; 2]>) -> Option<Self> {
        let letters: Vec<(usize, char)> = node.text()?.char_indices().collect();
        let squares = |line: &[(usize, char)]| line.iter().copied().filter(|it| !it.1.is_whitespace()).collect();
        let mut rows: Vec<Vec<_>> = letters.split(|it| it.1 == '\n').map(squares).collect();
        rows.retain(|row| !row.is_empty());
        let mut lengths: Vec<usize> = rows.iter().map(Vec::len).collect();
        lengths.sort_unstable();
        let usual = lengths.chunk_by(PartialEq::eq).max_by_key(|alike| alike.len()).map_or(0, |alike| alike[0]);
        let [columns, count] = size.unwrap_or([usual, rows.len()]);
        if !(2..=LARGEST).contains(&columns.max(count)) {
            return node.refuse(&format!(
                "A grid has from 2 to {LARGEST} columns and rows, and this is {columns} by {count}."
            ));
        }
        if rows.len() != count {
            let (key, own) = (node.key(), rows.len());
            return node.refuse(&format!("`{key}` has {own} rows, and `terrain` has {count}; give it one for each."));
        }
        for (number, row) in (1..).zip(&mut rows).filter(|(_, row)| row.len() != columns) {
            let (last, letter) = row[row.len() - 1];
            let (own, difference) = (row.len(), row.len().abs_diff(columns));
            let mend = if own < columns { "add" } else { "remove" };
            let message =
                format!("Row {number} has {own} squares, and the map is {columns} wide; {mend} {difference}.");
            node.fault_within(row.get(columns).map_or(last + letter.len_utf8(), |&(index, _)| index), &message);
            row.resize(columns, (last, letter));
        }
        Some(Self { node, cells: rows.concat(), size: [columns, count] })
    }

    pub fn letters(&self) -> impl Iterator<Item = (PlaceId, char)> + '_ {
        PlaceId::all(self.cells.len()).zip(self.cells.iter().map(|&(_, letter)| letter))
    }

    pub fn fault(&self, place: PlaceId, message: &str) {
        let (column, row) = (place.index() % self.size[0] + 1, place.index() / self.size[0] + 1);
        self.node.fault_within(self.cells[place.index()].0, &format!("In square {column} of row {row}: {message}"));
    }
}
