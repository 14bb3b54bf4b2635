//! What squares are called where no province names them, which can follow the numbers on a printed map.

use serde::{Deserialize, Serialize};

use super::Lattice;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Numbering {
    /// The two parts of the north-west square's name, in the order in which they are written. A is 1.
    first: [i32; 2],
    /// How many figures each part has at least, with 0 for a first part that is a letter.
    figures: [usize; 2],
    row_first: bool,
}

/// A, B and so on to Z, and then AA, counting from 1.
pub fn letters(number: i32) -> String {
    if number < 1 {
        String::new()
    } else {
        format!("{}{}", letters((number - 1) / 26), char::from(b'A' + ((number - 1) % 26) as u8))
    }
}

/// The two parts of a folded name such as "0412" or "c7", and how many figures each has.
fn parts(name: &str) -> Option<([i32; 2], [usize; 2])> {
    let (word, digits) = name.split_at(name.find(|letter: char| !letter.is_ascii_lowercase())?);
    if word.len() > 2 || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
        return None;
    }
    if word.is_empty() {
        let (a, b) = Some(digits.split_at(digits.len() / 2))
            .filter(|(a, b)| a.len() == b.len() && (2..=4).contains(&a.len()))?;
        return Some(([a.parse().ok()?, b.parse().ok()?], [a.len(); 2]));
    }
    let number = word.bytes().fold(0, |sum, letter| sum * 26 + i32::from(letter - b'a') + 1);
    Some(([number, digits.parse::<u16>().ok()?.into()], [0, digits.len()]))
}

impl Numbering {
    /// Column and then row, from 1.
    pub fn usual(lattice: Lattice) -> Self {
        Self {
            first: [1, 1],
            figures: [if lattice.columns.max(lattice.rows) > 99 { 3 } else { 2 }; 2],
            row_first: false,
        }
    }

    /// The numbering in which the north-west square has this name, such as "0101" or "A1".
    pub fn from_first(name: &str, row_first: bool) -> Option<Self> {
        parts(&crate::names::fold(name)).map(|(first, figures)| Self { first, figures, row_first })
    }

    fn ordered(self, [a, b]: [i32; 2]) -> [i32; 2] {
        if self.row_first { [b, a] } else { [a, b] }
    }

    /// The name of a column and row, counted from 0.
    pub fn name(self, position: [i32; 2]) -> String {
        let [a, b] = [0, 1].map(|part| self.ordered(position)[part] + self.first[part]);
        match self.figures {
            [0, figures] => format!("{}{b:0figures$}", letters(a)),
            [_, figures] => format!("{a:0figures$}{b:0figures$}"),
        }
    }

    /// The column and row that a folded name stands for, which may be off the map.
    pub fn position(self, name: &str) -> Option<[i32; 2]> {
        let (parts, _) = parts(name).filter(|(_, figures)| figures[0] == self.figures[0])?;
        Some(self.ordered([0, 1].map(|part| parts[part] - self.first[part])))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn squares_are_named_on_from_the_first() {
        for (first, row_first, name) in [
            ("0101", false, "2803"),
            ("1000", false, "3702"),
            ("0101", true, "0328"),
            ("A1", false, "AB3"),
            ("b-01", true, "D28"),
        ] {
            let numbering = Numbering::from_first(first, row_first).unwrap();
            assert_eq!(numbering.name([27, 2]), name);
            assert_eq!(numbering.position(&name.to_lowercase()), Some([27, 2]));
        }
    }
}
