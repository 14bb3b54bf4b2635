//! The umpire's changes to his house rules in mid-campaign.

use super::cookbook::cookbook;

use super::language::House;
use crate::prelude::*;
use crate::umpire::{amendment, announce};

/// House rules that the umpire adds or changes in play.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct ChangeHouseRules {}

/// Reads `[[counters]]` and `[[house_rules]]` tables over a campaign's own, each in place of any that has its name, and
/// lists their names. The crate that reads files links one in, with `inventory::submit!`.
pub struct Reader(pub fn(&Setup, &str) -> Result<Revised, Refusal>);

type Revised = (House, Vec<Name>);

inventory::collect!(Reader);

const WRITE: Verb = Verb {
    help: "Write them as in a scenario file. One that has the name of another takes its place. Every player is told.",
    ..amendment(
        "write-house-rules",
        "Write or change rules",
        &["write the? house rules|rule"],
        &[Slot::new("The rules", SlotKind::Text)],
    )
};
const TAKE: Verb = Verb {
    help: "It holds from now on, and every player is told.",
    ..amendment(
        "add-recipe",
        "Add one from the cookbook",
        &["add the? recipe #"],
        &[Slot::new("Recipe", SlotKind::Words)],
    )
};

pub static LISTING: Listing = Listing::of::<ChangeHouseRules>("umpire.house-rules")
    .umpire_verbs(&[&TAKE, &WRITE])
    .topic(Topic::HouseRules)
    .origin(Origin::Always);

fn text(order: &Order) -> &str {
    let recipe =
        cookbook().iter().find(|recipe| order.is(&TAKE) && names::fold(recipe.name) == names::fold(order.text()));
    recipe.map_or(order.text(), |recipe| recipe.toml)
}

fn read(setup: &Setup, order: &Order) -> Result<Revised, Refusal> {
    let reader = inventory::iter::<Reader>.into_iter().next().expect("a reader of house rules is linked in");
    reader.0(setup, text(order))
}

impl Mechanic for ChangeHouseRules {
    fn offer_umpire(&self, _: &World, _: &Theatre, offers: &mut Offers) {
        offers.add(&TAKE, None, [Choices::one_of(cookbook().iter().map(|recipe| Value::Text(recipe.name.into())))]);
        offers.add(&WRITE, None, [Choices::Free]);
    }

    fn revise(&self, setup: &Setup, order: &Order) -> Result<Option<Setup>, Refusal> {
        let (house, named) = read(setup, order)?;
        if named.is_empty() {
            refuse!("That has no rules or counters in it; begin each with [[house_rules]] or [[counters]].");
        }
        let (counters, rules) = (&house.counters, &house.rules);
        if setup.rules.mechanic::<House>().is_some_and(|old| (&old.counters, &old.rules) == (counters, rules)) {
            refuse!("The campaign has just those house rules already.");
        }
        Ok(Some(house.in_place_of_those_in(setup)))
    }

    fn obey_umpire(&self, play: &mut Play, order: &Order) -> Result<(), Refusal> {
        let (house, named) = read(play.setup, order)?;
        let is_named = |name: &Name| named.iter().any(|own| names::fold(own) == names::fold(name));
        let counters = house.counters.iter().filter(|it| is_named(&it.name)).map(|counter| counter.described());
        let rules = house.rules.iter().filter(|it| is_named(&it.name)).map(|rule| house.described(rule, play.theatre));
        for words in counters.chain(rules).collect::<Vec<_>>() {
            let line = say!(Notable: new_house_rule = "From now on the umpire has this house rule. {}", words);
            announce(play, line, Audience::Public);
        }
        Ok(())
    }
}
