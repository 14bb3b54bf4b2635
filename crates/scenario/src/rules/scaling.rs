//! Puts a mechanic's usual numbers into the scenario's measure, where that is not their author's.

use galloper_engine::{Guide, Listing, Toll};
use galloper_view::Strength;
use toml::{Table, Value};

/// What one of an author's measure comes to in the scenario's, going by the strongest type of unit in each.
#[derive(Clone, Copy)]
pub struct Scale(Strength);

fn strongest(book: &Table) -> Option<i64> {
    let types = book.get("units")?.as_table()?.values();
    types.filter_map(|kind| kind.get("strength")?.as_integer()).max().map(|strength| strength.clamp(1, 1_000_000))
}

impl Scale {
    /// There is none if both count in the same thing.
    pub fn between(authors: &Table, own: &Table) -> Option<Self> {
        let ratio = Strength::whole(strongest(own)?).scaled(1, strongest(authors)?);
        (authors.get("measure") != own.get("measure")).then_some(Self(ratio))
    }

    fn number(self, number: i64) -> i64 {
        ((self.0 * number.min(1_000_000) + Strength(500)).rounded_down()).max(number.min(1))
    }

    /// Losses stay whole, unless a pip is now worth less than one.
    fn toll(self, toll: Toll) -> Toll {
        let each = toll.each.scaled(self.0.0, 1_000).max(Strength(1));
        let whole = Strength::whole((each + Strength(500)).rounded_down());
        Toll { each: if each < Strength::whole(1) { each } else { whole }, ..toll }
    }

    /// Scales each of a mechanic's settings in `book` that is a strength.
    pub fn apply(self, mechanic: &'static Listing, book: &mut Table) {
        let settings = book.get_mut(mechanic.concern()).and_then(|all| all.get_mut(mechanic.kind())?.as_table_mut());
        let is_strength = |key: &str| Guide::of_mechanic(mechanic).entry(key, &Default::default()).unit == "strength";
        for (_, value) in settings.into_iter().flatten().filter(|(key, _)| is_strength(key)) {
            match value {
                Value::Integer(number) => *number = self.number(*number),
                Value::String(dice) => {
                    *dice = Toll::try_from(dice.clone()).map_or(dice.clone(), |toll| self.toll(toll).into())
                }
                _ => {}
            }
        }
    }
}
