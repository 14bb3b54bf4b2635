//! A rulebook: a choice of mechanics with their settings, and the clauses that explain them.

mod clauses;
mod guide;
mod index;
mod settings;

use std::sync::OnceLock;

pub use clauses::{Clause, Ingredient};
use galloper_view::{
    Date, Doctrine, Handle, Offer, Order, OrderBook, PlaceId, Remark, Theatre, Turn, Unit, Verb, View,
};
pub use guide::Guide;
use index::{Index, Members};
use serde::{Deserialize, Serialize};
pub use settings::Setting;

use crate::AnyMechanic;
use crate::agenda::{Cue, Moment};
use crate::library::{Listing, Provision};
use crate::offers::Offers;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rulebook {
    pub title: String,
    pub credit: String,
    /// The game in which battles are fought on the table.
    pub tabletop: String,
    /// The one for skirmishes and fights with a single unit, if that is another.
    pub small_tabletop: Option<String>,
    /// With their `{dotted.paths}` still in them, since a number can be changed in play.
    clauses: Vec<Clause>,
    /// The mechanics that have been added to it, each with the title of any rulebook that it comes from.
    pub borrowed: Vec<(String, Option<String>)>,
    /// The mechanics of its own that are not in force.
    pub left_out: Vec<String>,
    /// The paths of the settings that are not as their authors had them.
    pub changed: Vec<String>,
    /// In the order in which they act.
    pub(crate) mechanics: Vec<AnyMechanic>,
    #[serde(skip)]
    index: OnceLock<Index>,
}

/// Something wrong with a mechanic or its settings.
#[derive(Clone, Debug)]
pub struct SettingFault {
    pub mechanic: &'static str,
    pub message: String,
}

impl Rulebook {
    pub fn new(title: String, credit: String, tabletop: String, mut mechanics: Vec<AnyMechanic>) -> Self {
        mechanics.extend(AnyMechanic::of_the_umpire());
        mechanics.sort_by_key(|mechanic| AnyMechanic::LISTINGS.iter().position(|it| it.name == mechanic.name()));
        let (clauses, borrowed, left_out, changed, index) = Default::default();
        Self { title, credit, tabletop, small_tabletop: None, clauses, borrowed, left_out, changed, mechanics, index }
    }

    pub fn add_house_rules(&mut self, house: crate::house::House) {
        if !(house.counters.is_empty() && house.rules.is_empty()) {
            let after = self.mechanics.iter().take_while(|mechanic| Listing::named(mechanic.name()).is_some()).count();
            self.mechanics.insert(after, AnyMechanic::House(house));
            self.index.take();
        }
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| Index::of(&self.mechanics))
    }

    /// The mechanics that act at a moment, from the one at `from` on.
    pub(crate) fn cued(&self, moment: &Moment, from: usize) -> Members {
        self.index().cued[Cue::from(moment) as usize].starting_at(from)
    }

    /// The mechanics that have a say in the orders of the one at `owner`.
    pub(crate) fn concerned(&self, owner: usize) -> Members {
        self.index().overhearing.with(owner)
    }

    /// For the test that no mechanic has left out a cue: the same rules, with every mechanic given every moment and order.
    pub fn without_cues(&self) -> Self {
        Self { index: self.index().clone().without_cues(self.mechanics.len()).into(), ..self.clone() }
    }

    pub fn doctrine(&self, theatre: &Theatre) -> Doctrine {
        let mut doctrine = Doctrine::default();
        self.mechanics.iter().for_each(|mechanic| mechanic.teach(theatre, &mut doctrine));
        doctrine
    }

    pub fn house(&self) -> Option<&crate::house::House> {
        self.mechanics
            .iter()
            .rev()
            .find_map(|mechanic| if let AnyMechanic::House(house) = mechanic { Some(house) } else { None })
    }

    /// Puts into the calendar's turns whatever other mechanics add to it.
    pub fn amend_calendar(&self, dates: &mut Vec<Date>) {
        self.mechanics.iter().for_each(|mechanic| mechanic.amend_calendar(dates));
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

    /// Whether a commander sees only what is where he is.
    pub fn is_blind(&self) -> bool {
        !self.provides(Provision::OpenSight) && !self.provides(Provision::SideSight)
    }

    /// Whether everyone sees every force.
    pub fn is_open(&self) -> bool {
        self.provides(Provision::OpenSight)
    }

    pub fn has_couriers(&self) -> bool {
        self.provides(Provision::Couriers)
    }

    pub fn has_subordinates(&self) -> bool {
        self.provides(Provision::Subordinates)
    }

    pub fn counts_real_days(&self) -> bool {
        self.provides(Provision::RealDays)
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
        self.index().verbs.clone()
    }

    pub fn umpire_verbs(&self) -> Vec<&'static Verb> {
        self.mechanics.iter().flat_map(AnyMechanic::umpire_verbs).copied().collect()
    }

    /// A seat's or the umpire's verb by its key.
    pub fn verb(&self, key: &str) -> Option<&'static Verb> {
        self.owner(key).or_else(|| self.umpires_owner(key)).map(|(_, verb)| verb)
    }

    /// The name of the mechanic that a verb belongs to, by which pages group their forms.
    pub fn mechanic_of(&self, verb: &Verb) -> &'static str {
        let has_it = |mechanic: &&AnyMechanic| {
            mechanic.verbs().iter().chain(mechanic.umpire_verbs()).any(|own| own.key == verb.key)
        };
        self.mechanics.iter().find(has_it).map_or("", AnyMechanic::name)
    }

    /// The index of the mechanic that has a seat's verb with this key, and the verb.
    pub(crate) fn owner(&self, key: &str) -> Option<(usize, &'static Verb)> {
        self.index().owner(key)
    }

    pub(crate) fn offer_by(
        &self,
        (owner, verb): (usize, &Verb),
        view: &View,
        vetted: Option<&Order>,
        take: &mut dyn FnMut(Offer),
    ) {
        let wanted = |other: &Verb| other.is(verb.key);
        let mut offers = Offers::new(view, &wanted, take);
        offers.vetted = vetted;
        self.mechanics[owner].offer(view, &mut offers);
    }

    fn offer_among(&self, asked: Members, view: &View, wanted: &dyn Fn(&Verb) -> bool, list: &mut Vec<Offer>) {
        let mut take = |offer| list.push(offer);
        let mut offers = Offers::new(view, wanted, &mut take);
        asked.for_each(|owner| self.mechanics[owner].offer(view, &mut offers));
    }

    pub(crate) fn umpires_owner(&self, key: &str) -> Option<(usize, &'static Verb)> {
        let mut mechanics = self.mechanics.iter().enumerate();
        mechanics
            .find_map(|(index, mechanic)| Some((index, *mechanic.umpire_verbs().iter().find(|verb| verb.key == key)?)))
    }

    pub fn provides(&self, provision: Provision) -> bool {
        self.index().provisions >> provision as u8 & 1 == 1
    }

    /// Why these mechanics cannot work together, or with this theatre.
    pub fn faults(&self, theatre: &Theatre) -> Vec<SettingFault> {
        let mut faults = Vec::new();
        for concern in Listing::REQUIRED {
            if !self.mechanic_names().any(|name| name.split('.').next() == Some(concern)) {
                faults.push(SettingFault { mechanic: concern, message: "a campaign cannot do without it".into() });
            }
        }
        let wants = [
            (theatre.seats.iter().any(|seat| seat.obeys), "a seat has no player", Provision::Subordinates, "command"),
            (theatre.sides.iter().any(|side| side.is_neutral), "a side is neutral", Provision::Orders, "sequence"),
        ];
        for (_, why, need, mechanic) in wants.into_iter().filter(|&(is_so, _, need, _)| is_so && !self.provides(need)) {
            faults.push(SettingFault { mechanic, message: format!("{why}, so {}", need.wanting()) });
        }
        for mechanic in &self.mechanics {
            let needs = Listing::named(mechanic.name()).map_or(&[][..], |listing| listing.needs);
            let unmet = needs.iter().filter(|&&need| !self.provides(need)).map(|need| need.wanting());
            let messages = unmet.chain(mechanic.faults(theatre));
            faults.extend(messages.map(|message| SettingFault { mechanic: mechanic.name(), message }));
        }
        faults
    }
}

impl OrderBook for Rulebook {
    fn seat_verbs(&self) -> &[&'static Verb] {
        &self.index().verbs
    }

    fn verb(&self, key: &str) -> Option<&'static Verb> {
        self.verb(key)
    }

    fn offers_of(&self, view: &View, wanted: &dyn Fn(&Verb) -> bool) -> Vec<Offer> {
        let Index { verbs, owners, .. } = self.index();
        let asked: Members =
            verbs.iter().zip(owners).filter(|(verb, _)| wanted(verb)).map(|(_, &owner)| owner).collect();
        let mut list = Vec::new();
        self.offer_among(asked, view, wanted, &mut list);
        list
    }

    fn list_actions(&self, view: &View, list: &mut Vec<Offer>) {
        self.offer_among(self.index().acting, view, &Verb::is_action, list);
    }

    fn list_offers_with(&self, view: &View, nth: usize, list: &mut Vec<Offer>) {
        let Index { verbs, owners, .. } = self.index();
        self.offer_by((owners[nth], verbs[nth]), view, None, &mut |offer| list.push(offer));
    }
}
