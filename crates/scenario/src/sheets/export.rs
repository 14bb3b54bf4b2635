//! A roster as CSV, in a form that can be brought in again.

use galloper_view::{Name, Officer, Post, Unit, View};

pub(super) fn could_be_a_formula(text: &str) -> bool {
    text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r'])
}

/// A spreadsheet shows what follows an apostrophe as it is.
fn guarded(text: &str) -> String {
    if could_be_a_formula(text) && text.parse::<i64>().is_err() { format!("'{text}") } else { text.into() }
}

/// The heading by which a roster is known to be one of these.
pub(super) const FATE: &str = "Commander is";

/// A seat's own side, or for the umpire all. Each commander has a row of his own, but for that of a single unit.
pub fn to_csv(view: &View) -> Vec<u8> {
    let theatre = view.theatre;
    let forces = view.forces().map(|(_, force)| force);
    let forces: Vec<_> = forces.filter(|force| view.side().is_none_or(|side| force.side == side)).collect();
    let units = || forces.iter().flat_map(|force| &force.units);
    let depth = units().map(|unit| unit.formations().len()).max().unwrap_or(0);
    let mut extras: Vec<&str> = Vec::new();
    for (heading, _) in units().flat_map(|unit| &unit.card).flat_map(|card| &card.notes) {
        extras.extend((!extras.contains(&heading.as_str())).then_some(heading.as_str()));
    }
    let fixed = |words: &[&str]| words.iter().map(|&word| word.to_owned()).collect::<Vec<_>>();
    let levels = (1..=depth).map(|level| format!("Formation {level}")).collect();
    let of_a_unit = fixed(&["Unit", "Type", "Strength", "Scale", "Commander", "Rating", FATE]);
    let mut rows = vec![[fixed(&["Side", "Force", "Location"]), levels, of_a_unit, fixed(&extras)].concat()];
    for force in &forces {
        let at = force.at.map_or("", |place| theatre.place_name(place));
        let row = |formations: &[Name], unit: Option<&Unit>, officer: Option<&Officer>| {
            let card = unit.and_then(|unit| unit.card.as_deref());
            let note =
                |heading: &&str| card?.notes.iter().find(|(own, _)| own == heading).map(|(_, note)| note.clone());
            let levels = (0..depth).map(|level| formations.get(level).map(ToString::to_string));
            let own = [
                unit.map(|unit| unit.name.to_string()),
                unit.map(|unit| theatre.unit_type(unit.kind).name.clone()),
                unit.map(|unit| unit.strength.rounded_up().to_string()),
                card.and_then(|card| card.scale).map(|scale| scale.to_string()),
                officer.map(|officer| officer.name.to_string()),
                officer.map(|officer| officer.rating.to_string()),
                officer.filter(|officer| officer.fate != Default::default()).map(|officer| officer.fate.word().into()),
            ];
            let rest = levels.chain(own).chain(extras.iter().map(note)).map(Option::unwrap_or_default);
            fixed(&[&theatre.side(force.side).name, &force.name, at]).into_iter().chain(rest).collect()
        };
        let leads = |officer: &Officer, unit: &Unit| officer.post == Some(Post(unit.chain()));
        for officer in force.officers.iter().filter(|officer| !force.units.iter().any(|unit| leads(officer, unit))) {
            let post = officer.post.as_ref().filter(|post| !post.is_force(&force.name));
            rows.push(row(post.map_or(&[], |post| &post.0), None, Some(officer)));
        }
        rows.extend(force.units.iter().map(|unit| {
            row(unit.formations(), Some(unit), force.officers.iter().find(|officer| leads(officer, unit)))
        }));
    }
    // Without the byte-order mark, Excel takes the file for Windows-1252.
    let mut writer = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::from("\u{feff}"));
    rows.iter().for_each(|row| drop(writer.write_record(row.iter().map(|text| guarded(text)))));
    writer.into_inner().unwrap_or_default()
}
