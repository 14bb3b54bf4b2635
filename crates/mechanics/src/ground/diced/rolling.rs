//! The dice for a battlefield's features and their sizes.

use galloper_view::tabletop::{Form, Plan, Rolled};

use super::{DicedGround, Rolls};
use crate::prelude::*;

impl DicedGround {
    pub(super) fn blank(&self, terrain: Terrain) -> Plan {
        Plan { size: self.table, terrain, depths: [self.attacker_within, self.defender_beyond], ..Plan::default() }
    }

    /// Fills in the features that are to be placed, and returns the working. Every feature is rolled before any size.
    pub(super) fn roll(&self, plan: &mut Plan, has_river: bool, roll: &mut dyn FnMut(Dice) -> Test) -> Vec<Line> {
        let Some(Rolls { rolls, plus }) = self.terrain.get(&plan.terrain) else { return Vec::new() };
        let (mut working, mut found) = (Vec::new(), Vec::new());
        for _ in 0..*rolls {
            let test = roll(self.die).plus(*plus, Label::own(plan.terrain.word())).plus_if(
                has_river,
                self.if_river,
                term!(river = "river"),
            );
            let Some(feature) =
                self.features.iter().find(|feature| test.total() <= feature.roll.into()).or(self.features.last())
            else {
                break;
            };
            let forms = if plan.terrain == Terrain::Arid { &feature.arid } else { &feature.forms };
            let words = |forms: &[Form]| prose::capitalised(&prose::some(forms.iter().map(|form| form.word())));
            working.push(
                match (forms.is_empty(), feature.contours) {
                    (true, _) => say!(which_arid = "{}, which arid ground does not have", words(&feature.forms)),
                    (_, 0) => say!(own_words = "{}", words(forms)),
                    (_, contours) => {
                        say!(of = "{} of {}", words(forms), count!(contours, contours = "contour|contours"))
                    }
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
                let line = say!(
                    [
                        term!(feature_inches = "Feature {}, the {}, is {} inches long"),
                        term!(feature_inches_broad = "Feature {}, the {}, is {} inches broad")
                    ][axis],
                    number,
                    forms[0].word().to_owned(),
                    inches
                );
                working.push(line.on(test));
                inches as i16
            };
            let size = [side(0), side(1)];
            plan.unplaced.push(Rolled { number, forms, size, contours: feature.contours });
        }
        self.pass_turn(plan, Role::Defender);
        working
    }

    /// The kinds of ground that it dices battlefields for.
    pub fn terrains(&self) -> Vec<Terrain> {
        self.terrain.keys().copied().collect()
    }

    /// A battlefield that belongs to no campaign, all laid out, with its working. With `river`, one runs along that edge.
    pub fn battlefield(&self, terrain: Terrain, river: Option<tabletop::Edge>, seed: Seed) -> (Plan, Vec<Line>) {
        let (mut plan, mut roller) = (self.blank(terrain), Roller::new(seed));
        plan.pieces.extend(river.map(|edge| super::from_the_map::river_along(edge, plan.size)));
        let mut roll = |dice| roller.roll(Turn(0), &["ground.dice"], dice, std::iter::empty());
        let working = self.roll(&mut plan, river.is_some(), &mut roll);
        self.lay_out(&mut plan, |_| true);
        (plan, working)
    }
}
