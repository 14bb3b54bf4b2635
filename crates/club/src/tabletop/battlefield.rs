//! A diced battlefield that belongs to no campaign.

use galloper_atlas::Staging;
use galloper_engine::Seed;
use galloper_view::tabletop::{Edge, Inches, Plan};
use galloper_view::{Refusal, names, refuse};
use maud::Markup;

use crate::error::Result;
use crate::{bundled, store, wording};

#[derive(Default)]
pub struct Request<'a> {
    pub terrain: &'a str,
    /// The edge that a great river runs along.
    pub river: Option<&'a str>,
    /// In feet, such as "6x4".
    pub table: Option<&'a str>,
    /// The same number always gives the same field.
    pub number: Option<u64>,
}

pub struct Battlefield {
    pub number: u64,
    pub plan: Plan,
    /// The dice, a sentence each.
    pub working: Vec<String>,
    /// The kinds of ground that could have been asked for.
    pub terrains: Vec<&'static str>,
}

fn table(written: &str) -> Result<Inches, Refusal> {
    let feet: Vec<Option<i16>> = written
        .split(|letter: char| !letter.is_ascii_digit() && letter != '.')
        .filter(|part| !part.is_empty())
        .map(|part| part.parse().ok())
        .collect();
    match feet[..] {
        [Some(across @ 2..=30), Some(down @ 2..=30)] => Ok([across * 12, down * 12]),
        _ => refuse!("\"{written}\" is not a table's size; write it in whole feet from 2 to 30, such as 6x4."),
    }
}

impl Battlefield {
    /// By the first bundled rulebook that has dice for it.
    pub fn roll(request: &Request) -> Result<Self> {
        let setups: Vec<_> = bundled::scenarios().map(|(_, scenario)| scenario.setup).collect();
        let found =
            setups.iter().find_map(|setup| Some((setup, setup.rules.mechanic::<galloper_mechanics::DicedGround>()?)));
        let (setup, ground) = found.expect("a test rolls a battlefield");
        let terrains = ground.terrains();
        let terrain =
            names::find("kind of ground", request.terrain, terrains.iter().map(|&terrain| (terrain, terrain.word())))?;
        let river = request
            .river
            .map(|edge| names::find("edge", edge, Edge::ALL.map(|edge| (edge, edge.word()))))
            .transpose()?;
        let number =
            request.number.map_or_else(|| store::random().map(|bytes| u64::from_le_bytes(bytes) % 1_000_000), Ok)?;
        let (mut plan, working) = ground.battlefield(terrain, river, Seed::predictable(number));
        plan.entries.extend(river);
        request.table.map(table).transpose()?.into_iter().for_each(|table| plan.crop_to(table, None));
        plan.entries.clear();
        let working = working.iter().map(|line| line.sentence(&setup.theatre)).collect();
        Ok(Self { number, plan, working, terrains: terrains.into_iter().map(|terrain| terrain.word()).collect() })
    }

    pub fn svg(&self) -> Markup {
        galloper_atlas::table(
            &self.plan,
            &Staging { title: &format!("Battlefield number {}", self.number), ..Staging::default() },
        )
    }

    pub fn features(&self) -> Vec<String> {
        wording::features(&self.plan)
    }
}
