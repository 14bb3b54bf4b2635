//! The library of mechanics as an umpire meets it: what each does, what it needs, and how to make up a mix.

use galloper_view::prose;
use schemars::generate::SchemaSettings;
use schemars::{Schema, SchemaGenerator};

use crate::AnyMechanic;

macro_rules! provisions {
    ($($name:ident => $words:literal,)*) => {
        /// Something that one mechanic brings to a mix and another relies on.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Provision { $(#[doc = $words] $name,)* }

        impl Provision {
            pub fn words(self) -> &'static str {
                match self { $(Self::$name => $words,)* }
            }
        }
    };
}

provisions! {
    Orders => "armies that are given orders for the turn",
    Plans => "queued actions",
    TurnAbout => "play at the board, turn about",
    Stacks => "stands that move in stacks",
    Melees => "melees between stacks",
    Days => "a calendar of days",
    Weeks => "a calendar of weeks",
    RestTurns => "turns of rest",
    RealDays => "a schedule of real days",
    Letters => "private letters",
    Couriers => "couriers",
    Money => "an income",
    OpenSight => "every force in plain sight",
    SideSight => "commanders who see all their own forces",
    LongMarches => "marches of many steps, reported as one",
    Lines => "supply lines",
    Battles => "a way to settle battles",
    SecondDays => "battles that can go on for a second day",
    Retreats => "a rule for retreats",
    Prisoners => "a count of prisoners",
    Investment => "a rule of contact under which towns are besieged",
    Sieges => "a rule for sieges",
    Garrisons => "a garrison in every town",
    Subordinates => "a chain of command",
}

impl Provision {
    /// Why a mix without it is refused, and how to mend that.
    pub(crate) fn wanting(self) -> String {
        let providers = Listing::all().filter(|it| it.provides.contains(&self)).map(|it| format!("`{}`", it.name));
        format!(
            "it needs {}, which no other mechanic here provides; add {}, or do without it",
            self.words(),
            prose::some(providers)
        )
    }
}

/// A mechanic, apart from any settings for it.
#[derive(Debug)]
pub struct Listing {
    /// As `concern.mechanic`, which is the table that selects it in a rulebook.
    pub name: &'static str,
    pub needs: &'static [Provision],
    pub provides: &'static [Provision],
    pub(crate) settings: fn(&mut SchemaGenerator) -> Schema,
}

type Mix = Vec<&'static Listing>;

impl Listing {
    /// The concerns without which there is no game.
    pub const REQUIRED: [&str; 5] = ["calendar", "sequence", "movement", "contact", "sight"];
    /// The concerns of which a mix may have several mechanics.
    pub const LISTS: [&str; 5] = ["setup", "treaties", "command", "economy", "works"];

    /// Those that a rulebook can choose among, in the order in which they act.
    pub fn all() -> impl Iterator<Item = &'static Self> + Clone {
        AnyMechanic::LISTINGS.iter().filter(|it| !["umpire", "house"].contains(&it.concern()))
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        Self::all().find(|it| it.name == name)
    }

    /// Those that every game needs come first.
    pub fn concerns() -> Vec<&'static str> {
        let mut concerns = Self::REQUIRED.to_vec();
        for concern in Self::all().map(Self::concern) {
            concerns.extend((!concerns.contains(&concern)).then_some(concern));
        }
        concerns
    }

    pub fn concern(&self) -> &'static str {
        self.name.split_once('.').unwrap_or_default().0
    }

    pub fn kind(&self) -> &'static str {
        self.name.split_once('.').unwrap_or_default().1
    }

    /// The JSON Schema of its settings.
    pub fn schema(&self) -> serde_json::Value {
        (self.settings)(&mut generator()).into()
    }

    /// What it does, from the comment on its settings.
    pub fn does(&self) -> String {
        self.schema()["description"].as_str().unwrap_or_default().replace('\n', " ")
    }

    fn fits(&self, mix: &[&Self]) -> bool {
        let is_rival = |other: &&Self| other.concern() == self.concern() && !Self::LISTS.contains(&self.concern());
        !mix.iter().any(|other| other.name == self.name || is_rival(other))
    }
}

/// The JSON Schema of a type of unit.
pub fn unit_schema() -> serde_json::Value {
    <galloper_view::UnitType as schemars::JsonSchema>::json_schema(&mut generator()).into()
}

fn generator() -> SchemaGenerator {
    SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true).into_generator()
}

/// `mix` with the first of `stock` that meet its needs and theirs, if any do.
fn meet_needs(mix: Mix, stock: &[&'static Listing]) -> Option<Mix> {
    let is_met = |need: &&Provision| mix.iter().any(|it| it.provides.contains(need));
    let need = mix.iter().flat_map(|it| it.needs).find(|need| !is_met(need));
    let concern = Listing::REQUIRED.into_iter().find(|&concern| mix.iter().all(|it| it.concern() != concern));
    if need.is_none() && concern.is_none() {
        return Some(mix);
    }
    let serves = |it: &Listing| need.map_or(Some(it.concern()) == concern, |need| it.provides.contains(need));
    stock.iter().filter(|it| serves(it) && it.fits(&mix)).find_map(|&it| meet_needs([&mix[..], &[it]].concat(), stock))
}

/// A mix with all that is `wanted`, whatever those need, nothing that is `barred`, and as much of `base` as still works.
/// There is none if what is wanted makes no sense together.
pub fn complete(base: &[&str], wanted: &[&str], barred: impl Fn(&Listing) -> bool) -> Option<Vec<&'static str>> {
    let listed = |names: &[&str]| names.iter().filter_map(|name| Listing::named(name)).collect::<Mix>();
    let base: Mix = listed(base).into_iter().filter(|it| !barred(it)).collect();
    let stock: Mix = base.iter().copied().chain(Listing::all().filter(|it| !barred(it))).collect();
    let mut mix = meet_needs(listed(wanted), &stock)?;
    for &kept in &base {
        if kept.fits(&mix) {
            mix = meet_needs([&mix[..], &[kept]].concat(), &base).unwrap_or(mix);
        }
    }
    Some(Listing::all().map(|it| it.name).filter(|&name| mix.iter().any(|it| it.name == name)).collect())
}
