//! Pieces of terrain in words, such as "2 woods at 24 36, turned 45" or "stone wall at 48 30, 20 long".

use super::{Edge, Form, Inches, Piece, Rolled};
use crate::{Refusal, names, prose, refuse};

const EXAMPLE: &str = "\"woods at 24 36\", in inches east and south of the north-west corner";

/// Where somebody has asked for a piece to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placing {
    /// Which of the features that were diced for.
    pub number: Option<u8>,
    pub form: Form,
    pub at: Inches,
    pub turn: i16,
    pub length: Option<i16>,
    pub summit: Option<Edge>,
}

impl Placing {
    /// Reads a list with a semicolon or a new line after each, for a table of this size.
    pub fn read_all(text: &str, table: Inches) -> Result<Vec<Self>, Refusal> {
        text.split([';', '\n'])
            .filter(|item| !names::fold(item).is_empty())
            .map(|item| Self::read(item.trim(), table))
            .collect()
    }

    fn read(item: &str, table: Inches) -> Result<Self, Refusal> {
        let lower = item.to_lowercase();
        let words: Vec<&str> =
            lower.trim_end_matches('.').split([' ', ',', '"', '°', '”']).filter(|word| !word.is_empty()).collect();
        let number = words.first().and_then(|word| word.parse().ok());
        let Some(at) = words.iter().position(|&word| word == "at") else {
            refuse!("\"{item}\" does not say where; write it like {EXAMPLE}.")
        };
        let form = names::find("piece of terrain", &words[usize::from(number.is_some())..at].join(" "), Form::WORDS)?;
        let figure = |word: &str| {
            word.parse::<i16>().map_err(|_| {
                Refusal(format!("In \"{item}\", \"{word}\" is not a whole number; write it like {EXAMPLE}."))
            })
        };
        let [x, y, ref rest @ ..] = words[at + 1..] else {
            refuse!("\"{item}\" needs two distances; write it like {EXAMPLE}.")
        };
        let mut placing = Self { number, form, at: [figure(x)?, figure(y)?], turn: 0, length: None, summit: None };
        if (0..2).any(|axis| !(0..=table[axis]).contains(&placing.at[axis])) {
            refuse!("\"{item}\" is off the table, which runs {} inches east and {} south.", table[0], table[1]);
        }
        for pair in rest.chunks(2) {
            match *pair {
                [inches, "long"] if figure(inches)? > table[0].max(table[1]) => {
                    refuse!("\"{item}\" is longer than the table.")
                }
                ["turned", degrees] => placing.turn = figure(degrees)?.rem_euclid(360),
                [inches, "long"] if form.is_cut_to_length() && figure(inches)? > 0 => {
                    placing.length = Some(figure(inches)?)
                }
                ["summit", side] if form == Form::Hill && Edge::named(side).is_some() => {
                    placing.summit = Edge::named(side)
                }
                _ => refuse!(
                    "In \"{item}\", \"{}\" means nothing for that piece. Any can be \"turned 45\", a wall, road or stream \"20 long\", and a hill can have its \"summit north\".",
                    pair.join(" ")
                ),
            }
        }
        Ok(placing)
    }

    /// The piece, given the size that it has unless it is cut shorter.
    pub fn piece(&self, [length, breadth]: Inches, contours: u8) -> Piece {
        Piece {
            contours,
            summit: self.summit,
            ..Piece::new(self.form, self.at, [self.length.unwrap_or(length), breadth], self.turn)
        }
    }
}

impl Piece {
    /// In words that [`Placing`] reads back.
    pub fn written(&self) -> String {
        let remarks = [
            (self.turn != 0).then(|| format!(", turned {}", self.turn)),
            self.form.is_cut_to_length().then(|| format!(", {} long", self.size[0])),
            self.summit.map(|edge| format!(", summit {}", edge.word())),
        ];
        format!(
            "{} at {} {}{}",
            self.form.word(),
            self.at[0],
            self.at[1],
            remarks.into_iter().flatten().collect::<String>()
        )
    }

    /// What it is and where, for whoever sets the table up.
    pub fn described(&self) -> String {
        let turned = if self.turn == 0 { String::new() } else { format!(", turned {}°", self.turn) };
        let summit = self.summit.map(|edge| format!(", summit to the {}", edge.word())).unwrap_or_default();
        format!(
            "{}, at {}\" east and {}\" south{turned}{summit}",
            what(&[self.form], self.contours, self.size),
            self.at[0],
            self.at[1]
        )
    }
}

impl Rolled {
    pub fn described(&self) -> String {
        what(&self.forms, self.contours, self.size)
    }
}

fn what(forms: &[Form], contours: u8, [length, breadth]: Inches) -> String {
    let height =
        if contours > 0 { format!(" of {}", prose::count(contours, "contour", "contours")) } else { String::new() };
    format!("{}{height}, {length}\" by {breadth}\"", prose::some(forms.iter().map(|form| form.word())))
}
