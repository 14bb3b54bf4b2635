//! Where every figure of a side is.

use std::collections::BTreeMap;

use galloper_view::{SideId, Sighting, Strength, TypeId, View, prose};

pub struct MusterRow {
    pub name: String,
    pub whereabouts: String,
    /// By the muster's types.
    pub strengths: Vec<Strength>,
}

pub struct Muster {
    pub types: Vec<TypeId>,
    /// Each heading with its rows. Together they are the whole of the side.
    pub groups: Vec<(&'static str, Vec<MusterRow>)>,
    /// The enemy's figures that it holds.
    pub prisoners: Vec<MusterRow>,
}

/// With its place among the rest.
fn heading(force: &Sighting) -> (u8, &'static str) {
    let of_troops = if force.at.is_some() { (0, "In the field") } else { (4, "Off the field") };
    force.kind.rear().map_or(of_troops, |rear| rear.sort.muster)
}

impl Muster {
    /// `captives` are those of its own that the enemy holds.
    pub fn of(view: &View, side: SideId, captives: &[(TypeId, Strength)]) -> Self {
        let own = || {
            view.forces()
                .map(|(_, force)| force)
                .filter(|force| force.side == side && (force.kind.rear().is_some() || !force.strength.is_zero()))
        };
        let is_used =
            |kind: &TypeId| own().any(|force| force.count(*kind) > 0) || captives.iter().any(|(own, _)| own == kind);
        let types: Vec<TypeId> = view.theatre.type_ids().filter(is_used).collect();
        let row = |force: &Sighting| {
            let strength =
                |&kind: &TypeId| force.units.iter().filter(|unit| unit.kind == kind).map(|unit| unit.strength).sum();
            MusterRow {
                name: force.name.to_string(),
                whereabouts: prose::whereabouts(view, force),
                strengths: types.iter().map(strength).collect(),
            }
        };
        let mut groups = BTreeMap::<_, Vec<MusterRow>>::new();
        own()
            .filter(|force| force.owner() == side)
            .for_each(|force| groups.entry(heading(force)).or_default().push(row(force)));
        if !captives.is_empty() {
            let strengths = types
                .iter()
                .map(|kind| captives.iter().filter(|(own, _)| own == kind).map(|&(_, strength)| strength).sum())
                .collect();
            groups.insert(
                (5, "In enemy hands"),
                vec![MusterRow { name: "Prisoners".into(), whereabouts: String::new(), strengths }],
            );
        }
        let prisoners = own().filter(|force| force.owner() != side).map(row).collect();
        Self { groups: groups.into_iter().map(|((_, heading), rows)| (heading, rows)).collect(), types, prisoners }
    }

    pub fn totals(&self) -> Vec<Strength> {
        (0..self.types.len())
            .map(|index| self.groups.iter().flat_map(|(_, rows)| rows).map(|row| row.strengths[index]).sum())
            .collect()
    }

    pub fn text(&self, view: &View) -> String {
        let counted = |strengths: &[Strength]| {
            let each = self.types.iter().zip(strengths).filter(|(_, strength)| !strength.is_zero());
            Some(prose::and(each.map(|(&kind, strength)| {
                format!("{strength} {}", view.theatre.unit_type(kind).name_for(*strength == Strength::whole(1)))
            })))
            .filter(|words| !words.is_empty())
            .unwrap_or("empty".into())
        };
        let group = |heading: &str, rows: &[MusterRow]| {
            let line = |row: &MusterRow| {
                format!("\n  {}: {}", format!("{} {}", row.name, row.whereabouts).trim_end(), counted(&row.strengths))
            };
            format!("{heading}{}\n", rows.iter().map(line).collect::<String>())
        };
        let prisoners = (!self.prisoners.is_empty()).then(|| group("Prisoners held", &self.prisoners));
        let groups: String = self.groups.iter().map(|(heading, rows)| group(heading, rows)).collect();
        format!("{groups}In all: {}\n{}", counted(&self.totals()), prisoners.unwrap_or_default())
    }
}

/// A seat's own side, or for the umpire each side.
pub fn musters(game: &galloper_engine::Game, view: &View) -> Vec<(SideId, Muster)> {
    let books =
        |side: SideId| if view.seat.is_some() { &view.knowledge.books } else { &game.world().books[side.index()] };
    let sides = view.theatre.side_ids().filter(|&side| view.side().is_none_or(|own| own == side));
    sides.map(|side| (side, Muster::of(view, side, &books(side).captives))).collect()
}
