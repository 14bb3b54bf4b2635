//! The library of mechanics as an umpire meets it: what each does, what it needs, and how to make up a mix.

use std::sync::{Arc, OnceLock};

use galloper_view::{Label, Topic, Verb, prose};
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator};
use serde::de::DeserializeOwned;

use crate::{Cue, Listing, Mechanic, Origin, Provision};

/// The mechanics that a program has. It links one of these in, with `inventory::submit!`.
pub struct Library {
    /// In the order in which they act.
    pub listings: &'static [&'static Listing],
    /// The concerns without which there is no game.
    pub required: &'static [&'static str],
    /// The concerns of which a mix may have several mechanics.
    pub lists: &'static [&'static str],
}

inventory::collect!(Library);

pub(crate) fn library() -> &'static Library {
    inventory::iter::<Library>.into_iter().next().expect("a library of mechanics is linked in")
}

impl Provision {
    /// Why a mix without it is refused, and how to mend that.
    pub(crate) fn wanting(self) -> String {
        let providers = Listing::all().filter(|it| it.provides.contains(&self)).map(|it| format!("`{}`", it.name));
        format!(
            "it needs {}, which no other mechanic here provides; add {}, or do without it",
            self.0,
            prose::some(providers)
        )
    }
}

type Mix = Vec<&'static Listing>;

/// For a mechanic to declare itself.
impl Listing {
    pub const fn of<M: Mechanic + DeserializeOwned + JsonSchema>(name: &'static str) -> Self {
        Self {
            name,
            needs: &[],
            provides: &[],
            does_without: &[],
            verbs: &[],
            umpire_verbs: &[],
            topic: Topic::Orders,
            cues: &[],
            standing_orders: &[],
            sites: &[],
            overhears: false,
            origin: Origin::Rulebook,
            read: |settings| Ok(Arc::new(erased_serde::deserialize::<M>(settings)?)),
            settings: M::json_schema,
            schema: OnceLock::new(),
        }
    }

    pub const fn needs(mut self, needs: &'static [Provision]) -> Self {
        self.needs = needs;
        self
    }

    pub const fn provides(mut self, provides: &'static [Provision]) -> Self {
        self.provides = provides;
        self
    }

    pub const fn does_without(mut self, concerns: &'static [&'static str]) -> Self {
        self.does_without = concerns;
        self
    }

    pub const fn verbs(mut self, verbs: &'static [&'static Verb]) -> Self {
        self.verbs = verbs;
        self
    }

    pub const fn umpire_verbs(mut self, umpire_verbs: &'static [&'static Verb]) -> Self {
        self.umpire_verbs = umpire_verbs;
        self
    }

    pub const fn topic(mut self, topic: Topic) -> Self {
        self.topic = topic;
        self
    }

    pub const fn cues(mut self, cues: &'static [Cue]) -> Self {
        self.cues = cues;
        self
    }

    pub const fn standing_orders(mut self, standing_orders: &'static [Label]) -> Self {
        self.standing_orders = standing_orders;
        self
    }

    pub const fn sites(mut self, sites: &'static [&'static str]) -> Self {
        self.sites = sites;
        self
    }

    pub const fn overhears(mut self, overhears: bool) -> Self {
        self.overhears = overhears;
        self
    }

    pub const fn origin(mut self, origin: Origin) -> Self {
        self.origin = origin;
        self
    }
}

impl Listing {
    /// Those that a rulebook can choose among, in the order in which they act.
    pub fn all() -> impl Iterator<Item = &'static Self> + Clone {
        library().listings.iter().copied().filter(|it| it.origin == Origin::Rulebook)
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        Self::all().find(|it| it.name == name)
    }

    /// Those that every game needs come first.
    pub fn concerns() -> Vec<&'static str> {
        let mut concerns = library().required.to_vec();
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

    /// Whether a mix may have several mechanics of this concern.
    pub fn is_a_list(concern: &str) -> bool {
        library().lists.contains(&concern)
    }

    /// The JSON Schema of its settings.
    pub fn schema(&self) -> &serde_json::Value {
        self.schema.get_or_init(|| (self.settings)(&mut generator()).into())
    }

    /// What it does, from the comment on its settings.
    pub fn does(&self) -> String {
        self.schema()["description"].as_str().unwrap_or_default().replace('\n', " ")
    }

    /// The mechanics of other concerns that no mix can have beside it.
    pub fn excludes(&self) -> Vec<&'static str> {
        let others = Self::all().filter(|other| other.concern() != self.concern()).map(|other| other.name);
        others.filter(|other| complete(&[], &[self.name, other], |_| false).is_none()).collect()
    }

    fn fits(&self, mix: &[&Self]) -> bool {
        let is_rival = |other: &&Self| other.concern() == self.concern() && !Self::is_a_list(self.concern());
        !mix.iter().any(|other| other.name == self.name || is_rival(other) || self.bars(other) || other.bars(self))
    }

    fn bars(&self, other: &Self) -> bool {
        self.does_without.contains(&other.concern())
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
    let is_open = |concern: &&str| mix.iter().all(|it| it.concern() != *concern && !it.does_without.contains(concern));
    let concern = library().required.iter().copied().find(is_open);
    if need.is_none() && concern.is_none() {
        return (!mix.iter().any(|it| mix.iter().any(|other| it.bars(other)))).then_some(mix);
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
