//! A force's units under their formations and commanders.

use galloper_view::{About, Officer, Post, Unit, View};

/// Such as "1st Division, under Ney (+2)".
fn under(name: &str, officers: &[Officer], is_his: impl Fn(&Post) -> bool) -> String {
    let officer = officers.iter().find(|officer| officer.post.as_ref().is_some_and(&is_his));
    officer.map_or(name.into(), |officer| format!("{name}, under {}", officer.described()))
}

pub fn force(name: &str, officers: &[Officer]) -> String {
    under(name, officers, |post| post.is_force(name))
}

pub struct Rung<'a> {
    /// The formations that begin with this unit, each with how many it is itself under.
    pub headings: Vec<(usize, String)>,
    pub depth: usize,
    pub unit: &'a Unit,
    /// Its commander, the roster's other columns, its career and its counters.
    pub remarks: Vec<String>,
}

/// A formation that has the force's own name is not named again.
pub fn ladder<'a>(
    view: &View,
    force: &str,
    units: impl IntoIterator<Item = &'a Unit>,
    officers: &[Officer],
) -> Vec<Rung<'a>> {
    let rung = |above: &mut &'a [_], unit: &'a Unit| {
        let own = unit.formations();
        let shared = std::mem::replace(above, own).iter().zip(own).take_while(|(a, b)| a == b).count();
        let levels: Vec<usize> = (0..own.len()).filter(|&level| *own[level] != *force).collect();
        let heading = |(depth, &level): (usize, &usize)| {
            (level >= shared).then(|| (depth, under(&own[level], officers, |post| post.0 == own[..=level])))
        };
        let commander =
            officers.iter().find(|officer| officer.post.as_ref().is_some_and(|post| post.0 == unit.chain()));
        let remarks = commander
            .map(|officer| format!("under {}", officer.described()))
            .into_iter()
            .chain(unit.notes())
            .chain(unit.career().remarks())
            .chain(view.facts(About::Unit(force, unit)))
            .collect();
        Some(Rung {
            headings: levels.iter().enumerate().filter_map(heading).collect(),
            depth: levels.len(),
            unit,
            remarks,
        })
    };
    units.into_iter().scan(&[][..], rung).collect()
}

impl Rung<'_> {
    /// As plain text, with `words` for the unit itself.
    pub fn lines(&self, margin: usize, words: String) -> impl Iterator<Item = String> {
        let own = (self.depth, [vec![words], self.remarks.clone()].concat().join("; "));
        self.headings
            .iter()
            .cloned()
            .chain([own])
            .map(move |(depth, words)| format!("{}{words}", " ".repeat(margin + 2 * depth)))
    }
}
