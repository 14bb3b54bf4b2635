//! The dice for a battlefield's features and their sizes.

use galloper_view::tabletop::{Form, Inches, Plan, Rolled};
use galloper_view::{Line, Terrain, Test};

use super::DicedGround;
use crate::dice::Cup;
use crate::mechanics::prelude::*;
use crate::{AnyMechanic, Seed};

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Rolls {
    /// How many are made for a table on this land.
    #[schemars(title = "Rolls", transform = counts("features"))]
    rolls: u8,
    /// Higher rolls give woods and hills.
    #[schemars(title = "Added", transform = modifier())]
    #[serde(default)]
    plus: i8,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Feature {
    /// The highest roll that gives it.
    #[schemars(title = "Up to a roll of", transform = counts("on the roll"))]
    roll: i8,
    /// Where there are several, whoever places it chooses.
    #[schemars(title = "What it is")]
    forms: Vec<Form>,
    /// With none, it is dropped there.
    #[schemars(title = "What it is on arid ground")]
    #[serde(default)]
    arid: Vec<Form>,
    /// Unless it is diced for.
    #[schemars(title = "Size", transform = counts("inches"), extend("parts" = ["Long", "Wide"]))]
    size: Option<Inches>,
    /// Rolled for each way, and doubled, in inches.
    #[schemars(title = "Dice for its size")]
    dice: Option<Dice>,
    /// For a hill.
    #[schemars(title = "Height", transform = counts("contours"))]
    #[serde(default)]
    contours: u8,
}

impl Feature {
    pub fn fault(&self) -> Option<String> {
        let is_sound = !self.forms.is_empty()
            && self.size.is_some() != self.dice.is_some()
            && self.size.iter().flatten().all(|side| (1..=360).contains(side));
        (!is_sound).then(|| {
            format!("the feature for a roll of {} needs `forms`, and either a `size` in inches or `dice`", self.roll)
        })
    }
}

impl DicedGround {
    pub(super) fn blank(&self, terrain: Terrain) -> Plan {
        Plan { size: self.table, terrain, depths: [self.attacker_within, self.defender_beyond], ..Plan::default() }
    }

    /// Fills in the features that are to be placed, and returns the working. Every feature is rolled before any size.
    pub(super) fn roll(&self, plan: &mut Plan, has_river: bool, roll: &mut dyn FnMut(Dice) -> Test) -> Vec<Line> {
        let Some(Rolls { rolls, plus }) = self.terrain.get(&plan.terrain) else { return Vec::new() };
        let (mut working, mut found) = (Vec::new(), Vec::new());
        for _ in 0..*rolls {
            let test = roll(self.die)
                .plus((*plus).into(), plan.terrain.word())
                .plus(i64::from(has_river) * i64::from(self.if_river), "river");
            let Some(feature) =
                self.features.iter().find(|feature| test.total() <= feature.roll.into()).or(self.features.last())
            else {
                break;
            };
            let forms = if plan.terrain == Terrain::Arid { &feature.arid } else { &feature.forms };
            let words = |forms: &[Form]| prose::capitalised(&prose::some(forms.iter().map(|form| form.word())));
            working.push(
                match (forms.is_empty(), feature.contours) {
                    (true, _) => say!("{}, which arid ground does not have", words(&feature.forms)),
                    (_, 0) => say!("{}", words(forms)),
                    (_, contours) => say!("{} of {}", words(forms), prose::count(contours, "contour", "contours")),
                }
                .on(test),
            );
            found.extend((!forms.is_empty()).then_some((feature, forms.clone())));
        }
        for (number, (feature, forms)) in (1..).zip(found) {
            let mut side = |axis: usize| {
                let Some(test) = feature.dice.map(&mut *roll) else {
                    return feature.size.unwrap_or_default()[axis].min(self.table[0].max(self.table[1]));
                };
                let inches = (test.total() * 2).clamp(1, self.table[axis].into());
                working.push(
                    say!(
                        "Feature {}, the {}, is {} inches {}",
                        i64::from(number),
                        forms[0].word(),
                        inches,
                        ["long", "broad"][axis]
                    )
                    .on(test),
                );
                inches as i16
            };
            let size = [side(0), side(1)];
            plan.unplaced.push(Rolled { number, forms, size, contours: feature.contours });
        }
        self.pass_turn(plan, Role::Defender);
        working
    }
}

impl Rulebook {
    /// The kinds of ground that these rules dice battlefields for.
    pub fn diced_terrains(&self) -> Vec<Terrain> {
        self.diced_ground().iter().flat_map(|ground| ground.terrain.keys().copied()).collect()
    }

    fn diced_ground(&self) -> Option<&DicedGround> {
        self.mechanics
            .iter()
            .find_map(|mechanic| if let AnyMechanic::DicedGround(ground) = mechanic { Some(ground) } else { None })
    }

    /// A battlefield that belongs to no campaign, all laid out, with its working. With `river`, one runs along that edge.
    pub fn battlefield(
        &self,
        terrain: Terrain,
        river: Option<galloper_view::tabletop::Edge>,
        seed: Seed,
    ) -> Option<(Plan, Vec<Line>)> {
        let (ground, mut cup) = (self.diced_ground()?, Cup::new(seed));
        let mut plan = ground.blank(terrain);
        plan.pieces.extend(river.map(|edge| super::from_the_map::river_along(edge, plan.size)));
        let working = ground.roll(&mut plan, river.is_some(), &mut |dice| {
            cup.roll(Turn(0), &["ground.dice"], dice, std::iter::empty())
        });
        ground.lay_out(&mut plan, |_| true);
        Some((plan, working))
    }
}
