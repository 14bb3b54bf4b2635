//! Scenarios of any size, made from a seed, that no commander was tuned on.

use std::collections::BTreeSet;

use galloper_club::bundled;
use galloper_engine::{Game, Scenario, Seed};
use galloper_view::SideId;

use crate::SEED;

pub struct Land {
    pub rulebook: &'static str,
    pub places: usize,
    pub forces: usize,
    pub sides: usize,
    /// What each force is made of, as in a scenario file.
    pub units: &'static str,
}

fn lot(what: &str, number: usize, below: usize) -> usize {
    usize::from(Seed::predictable(SEED).derive(&format!("{what} {number}")).0[0]) % below
}

impl Land {
    /// Rows of towns, with a road along each row and most of those between the rows. Each side has a band of them.
    pub fn text(&self) -> String {
        let (width, band) = (self.places.isqrt(), self.places / self.sides);
        let place = |at: usize| {
            let [x, y] = [at % width * 100 + lot("x", at, 45), at / width * 100 + lot("y", at, 45)];
            format!(
                "{{ name = \"Place {at}\", at = [{x}, {y}], worth = {} }},\n",
                1 + lot("worth", at.min(self.places - 1 - at), 3)
            )
        };
        let along = (1..self.places).filter(|at| at % width > 0).map(|at| (at - 1, at));
        let across =
            (width..self.places).filter(|&at| at % width == 0 || lot("road", at, 4) > 0).map(|at| (at - width, at));
        let links: String = along.chain(across).map(|(a, b)| format!("[\"Place {a}\", \"Place {b}\"],\n")).collect();
        let side = |side: usize| {
            let (first, each) = (side * band, self.forces / self.sides);
            let holds: String = (first..first + band).map(|at| format!("\"Place {at}\", ")).collect();
            let force = |number: usize| {
                let at = first + (2 * number + 1) * band / (2 * each);
                format!("{{ name = \"Force {side}-{number}\", at = \"Place {at}\", units = [{}] }},\n", self.units)
            };
            let (base, forces) =
                (first + side * (band - 1) / (self.sides - 1), String::from_iter((0..each).map(force)));
            format!(
                "[[sides]]\nname = \"Side {side}\"\nbase = \"Place {base}\"\nholds = [{holds}]\nforces = [\n{forces}]\n"
            )
        };
        let [places, sides] = [String::from_iter((0..self.places).map(place)), (0..self.sides).map(side).collect()];
        let map = format!("[map]\nkind = \"points\"\nplaces = [\n{places}]\nlinks = [\n{links}]\n");
        format!("title = \"Generated\"\nrulebook = \"{}\"\n{map}{sides}", self.rulebook)
    }

    pub fn scenario(&self) -> Scenario {
        bundled::load("generated", self.text().as_bytes()).unwrap_or_else(|faults| panic!("{faults}"))
    }
}

/// Every bundled scenario, and two that are generated.
pub fn all() -> Vec<(String, Scenario)> {
    let generated = [
        Land {
            rulebook: "bluffsburg",
            places: 36,
            forces: 8,
            sides: 2,
            units: "\"3 infantry\", \"battery\", \"supply train\"",
        },
        Land { rulebook: "back-of-beyond", places: 36, forces: 4, sides: 4, units: "\"4 infantry\", \"cavalry\"" },
    ];
    let generated = generated.map(|land| (format!("a generated map under `{}`", land.rulebook), land.scenario()));
    let only = std::env::var("GALLOPER_SCENARIO").unwrap_or_default();
    let all = bundled::scenarios().map(|(id, scenario)| (format!("`{id}`"), scenario)).chain(generated);
    all.filter(|(name, _)| name.contains(&only)).collect()
}

/// The sides that can win, with those that start as allies together.
pub fn parties(scenario: &Scenario) -> Vec<Vec<SideId>> {
    let (game, rivals) = (Game::begin(scenario, Seed::predictable(SEED)).0, scenario.setup.theatre.rivals());
    let with_allies =
        |side| scenario.setup.theatre.rivals().filter(|&other| game.world().are_friends(side, other)).collect();
    Vec::from_iter(rivals.map(with_allies).collect::<BTreeSet<_>>())
}
