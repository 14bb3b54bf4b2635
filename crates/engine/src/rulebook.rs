//! A rulebook: a choice of mechanics with their settings, and the clauses that explain them.

use galloper_view::{Date, Handle, PlaceId, Remark, Theatre, Turn, Unit, Verb, View};
use serde::{Deserialize, Serialize};

use crate::AnyMechanic;
use crate::mechanic::Provision;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rulebook {
    pub title: String,
    pub credit: String,
    /// The game in which battles are fought on the table.
    pub tabletop: String,
    /// The one for skirmishes and fights with a single unit, if that is another.
    pub small_tabletop: Option<String>,
    pub clauses: Vec<Clause>,
    /// In the order in which they act.
    pub(crate) mechanics: Vec<AnyMechanic>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Clause {
    pub id: String,
    pub section: String,
    /// The author's rule.
    #[serde(default)]
    pub text: String,
    /// What Galloper decides where the author is silent.
    #[serde(default)]
    pub ruling: String,
    /// The keys of the reports that this clause explains.
    #[serde(default)]
    pub explains: Vec<String>,
}

/// Something wrong with a mechanic or its settings.
#[derive(Clone, Debug)]
pub struct SettingFault {
    pub mechanic: &'static str,
    pub message: String,
}

/// The concerns without which there is no game.
const REQUIRED: [&str; 5] = ["calendar", "sequence", "movement", "contact", "sight"];

impl Rulebook {
    pub fn new(
        title: String,
        credit: String,
        tabletop: String,
        clauses: Vec<Clause>,
        mut mechanics: Vec<AnyMechanic>,
    ) -> Self {
        mechanics.extend(AnyMechanic::of_the_umpire());
        mechanics.sort_by_key(|mechanic| AnyMechanic::NAMES.iter().position(|&name| name == mechanic.name()));
        Self { title, credit, tabletop, small_tabletop: None, clauses, mechanics }
    }

    /// The clause that explains reports with this key.
    pub fn clause(&self, rule: &str) -> Option<&str> {
        let explains = |clause: &&Clause| clause.explains.iter().any(|key| key == rule);
        self.clauses.iter().find(explains).map(|clause| clause.id.as_str())
    }

    pub fn date(&self, turn: Turn) -> Option<Date> {
        self.mechanics.iter().find_map(|mechanic| mechanic.date(turn))
    }

    /// What a commander should know of how one of his forces stands, and where its orders will take it.
    pub fn outlook(&self, view: &View, force: Handle) -> Vec<Remark> {
        self.mechanics.iter().flat_map(|mechanic| mechanic.outlook(self, view, force)).collect()
    }

    /// The turns that these troops, or with none a train, would take from `start` through `path`.
    pub(crate) fn journey(&self, theatre: &Theatre, units: &[Unit], start: PlaceId, path: &[PlaceId]) -> u16 {
        self.mechanics
            .iter()
            .find_map(|mechanic| mechanic.journey(theatre, units, start, path))
            .unwrap_or(path.len() as u16)
    }

    /// Whether a result can be that the battle goes on tomorrow.
    pub fn has_second_days(&self) -> bool {
        self.provides(Provision::SecondDays)
    }

    pub fn keeps_prisoners(&self) -> bool {
        self.provides(Provision::Prisoners)
    }

    /// Whether it is played in turns in plain sight, and so needs no umpire and can be played at one screen.
    pub fn is_board_game(&self) -> bool {
        self.provides(Provision::TurnAbout) && self.provides(Provision::OpenSight)
    }

    pub fn mechanic_names(&self) -> impl Iterator<Item = &'static str> + '_ {
        self.mechanics.iter().map(AnyMechanic::name)
    }

    /// Every order that a seat might give at some time.
    pub fn verbs(&self) -> Vec<&'static Verb> {
        self.mechanics.iter().flat_map(AnyMechanic::verbs).copied().collect()
    }

    pub fn umpire_verbs(&self) -> Vec<&'static Verb> {
        self.mechanics.iter().flat_map(AnyMechanic::umpire_verbs).copied().collect()
    }

    /// A seat's or the umpire's verb by its key.
    pub fn verb(&self, key: &str) -> Option<&'static Verb> {
        self.owner(key, AnyMechanic::verbs).or(self.owner(key, AnyMechanic::umpire_verbs)).map(|(_, verb)| verb)
    }

    /// The name of the mechanic that a verb belongs to, by which pages group their forms.
    pub fn mechanic_of(&self, verb: &Verb) -> &'static str {
        let has_it = |mechanic: &&AnyMechanic| {
            mechanic.verbs().iter().chain(mechanic.umpire_verbs()).any(|own| own.key == verb.key)
        };
        self.mechanics.iter().find(has_it).map_or("", AnyMechanic::name)
    }

    /// The index of the mechanic whose `verbs` have this key, and the verb.
    pub(crate) fn owner(
        &self,
        key: &str,
        verbs: fn(&AnyMechanic) -> &'static [&'static Verb],
    ) -> Option<(usize, &'static Verb)> {
        let mut mechanics = self.mechanics.iter().enumerate();
        mechanics.find_map(|(index, mechanic)| Some((index, *verbs(mechanic).iter().find(|verb| verb.key == key)?)))
    }

    pub(crate) fn provides(&self, provision: Provision) -> bool {
        self.mechanics.iter().any(|mechanic| mechanic.provides().contains(&provision))
    }

    /// Why these mechanics cannot work together, or with this theatre.
    pub fn faults(&self, theatre: &Theatre) -> Vec<SettingFault> {
        let mut faults = Vec::new();
        for concern in REQUIRED {
            if !self.mechanic_names().any(|name| name.split('.').next() == Some(concern)) {
                faults.push(SettingFault { mechanic: concern, message: "a campaign cannot do without it".into() });
            }
        }
        for mechanic in &self.mechanics {
            let unmet = mechanic.needs().iter().filter(|&&need| !self.provides(need));
            let unmet = unmet.map(|need| format!("it needs {}, which no other mechanic here provides", need.words()));
            let messages = unmet.chain(mechanic.faults(theatre));
            faults.extend(messages.map(|message| SettingFault { mechanic: mechanic.name(), message }));
        }
        faults
    }
}
