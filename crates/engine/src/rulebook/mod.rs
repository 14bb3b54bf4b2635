//! A rulebook: a choice of mechanics with their settings, and the clauses that explain them.

mod clauses;
mod forecast;
mod guide;
mod here;
mod mix;
mod settings;
mod template;

pub use clauses::Ingredient;
use galloper_view::{
    About, Date, Doctrine, Effect, Handle, Offer, Order, OrderBook, PlaceId, Remark, Showing, Shown, Theatre, Topic,
    Turn, Unit, Verb, View,
};
pub use guide::Guide;
pub use settings::Setting;

use crate::library::library;
use crate::{Cue, InForce, Mechanic, Moment, Offers, Provision, Rulebook, provision};

/// Something wrong with a mechanic or its settings.
#[derive(Clone, Debug)]
pub struct SettingFault {
    pub mechanic: &'static str,
    pub message: String,
}

impl Rulebook {
    pub fn new(title: String, credit: String, tabletop: String, mechanics: Vec<InForce>) -> Self {
        let (small_tabletop, clauses, borrowed, left_out, changed) = Default::default();
        Self {
            title,
            credit,
            tabletop,
            small_tabletop,
            clauses,
            borrowed,
            left_out,
            changed,
            mechanics: mechanics.into(),
        }
    }

    /// It takes the place of any that has its name.
    pub fn add(&mut self, mechanic: InForce) {
        self.mechanics = [&[mechanic], &self.mechanics.all[..]].concat().into();
    }

    /// In the order in which they act.
    pub fn in_force(&self) -> &[InForce] {
        &self.mechanics.all
    }

    /// The settings of one of them.
    pub fn mechanic<M: Mechanic>(&self) -> Option<&M> {
        self.in_force().iter().find_map(InForce::downcast)
    }

    /// The places among those of the ones that act at a moment.
    pub(crate) fn cued(&self, moment: &Moment) -> &[usize] {
        &self.mechanics.cued[Cue::from(moment) as usize]
    }

    /// The mechanics that have a say in the orders of the one at `owner`, in the order in which they act.
    pub(crate) fn concerned(&self, owner: usize) -> impl Iterator<Item = &InForce> {
        let others = &self.mechanics.overhearing;
        let (before, after) = others.split_at(others.partition_point(|&other| other < owner));
        let after = after.iter().copied().filter(move |&other| other != owner);
        before.iter().copied().chain([owner]).chain(after).map(|index| &self.mechanics.all[index])
    }

    /// For the test that no mechanic has left out a cue: the same rules, with every mechanic given every moment.
    pub fn without_cues(&self) -> Self {
        let mut rules = self.clone();
        rules.mechanics.cued.fill((0..self.in_force().len()).collect());
        rules
    }

    pub fn provides(&self, provision: Provision) -> bool {
        self.mechanics.provisions.contains(&provision)
    }

    pub fn doctrine(&self, theatre: &Theatre) -> Doctrine {
        let mut doctrine = Doctrine::default();
        self.in_force().iter().for_each(|mechanic| mechanic.teach(theatre, &mut doctrine));
        doctrine
    }

    /// Puts into the calendar's turns whatever other mechanics add to it.
    pub fn amend_calendar(&self, dates: &mut Vec<Date>) {
        self.in_force().iter().for_each(|mechanic| mechanic.amend_calendar(dates));
    }

    pub fn date(&self, turn: Turn) -> Option<Date> {
        self.in_force().iter().find_map(|mechanic| mechanic.date(turn))
    }

    /// What a commander should know of how one of his forces stands, and where its orders will take it.
    pub fn outlook(&self, view: &View, force: Handle) -> Vec<Remark> {
        self.in_force().iter().flat_map(|mechanic| mechanic.outlook(self, view, force)).collect()
    }

    /// The orders that a force cannot be given just now, though it could at another time: the label of each, and why.
    pub fn withheld(&self, view: &View, force: Handle) -> Vec<(String, String)> {
        if view.is_held(view.force(force)) {
            return vec![("Any order".into(), "It is held by its battle until the result stands.".into())];
        }
        self.in_force().iter().flat_map(|mechanic| mechanic.withheld(view, force)).collect()
    }

    /// The turns that these troops, or with none a train, would take from `start` through `path`.
    pub fn journey(&self, theatre: &Theatre, units: &[Unit], start: PlaceId, path: &[PlaceId]) -> u16 {
        self.in_force()
            .iter()
            .find_map(|mechanic| mechanic.journey(theatre, units, start, path))
            .unwrap_or(path.len() as u16)
    }

    /// Whether a result can be that the battle goes on tomorrow.
    pub fn has_second_days(&self) -> bool {
        self.provides(provision::SECOND_DAYS)
    }

    /// Whether a commander sees only what is where he is.
    pub fn is_blind(&self) -> bool {
        !self.provides(provision::OPEN_SIGHT) && !self.provides(provision::SIDE_SIGHT)
    }

    /// Whether everyone sees every force.
    pub fn is_open(&self) -> bool {
        self.provides(provision::OPEN_SIGHT)
    }

    /// Whether nothing is ever ordered in secret, so that the players can sit at one screen.
    pub fn has_no_secrets(&self) -> bool {
        self.is_open() && !self.has_rounds() && self.mechanics.verbs.iter().all(|verb| !verb.effect.waits())
    }

    /// Whether no army marches, and sides play each other when they can.
    pub fn has_rounds(&self) -> bool {
        self.provides(provision::ROUNDS)
    }

    /// Whether it is played a move at a time, with neither orders for the turn nor rounds.
    pub fn is_at_the_board(&self) -> bool {
        !self.provides(provision::ORDERS) && !self.has_rounds()
    }

    /// Whether anything is fought on a table.
    pub fn has_games(&self) -> bool {
        self.provides(provision::GAMES)
    }

    pub fn has_subordinates(&self) -> bool {
        self.provides(provision::SUBORDINATES)
    }

    pub fn counts_real_days(&self) -> bool {
        self.provides(provision::REAL_DAYS)
    }

    pub fn keeps_prisoners(&self) -> bool {
        self.provides(provision::PRISONERS)
    }

    pub fn mechanic_names(&self) -> impl Iterator<Item = &'static str> + '_ {
        self.in_force().iter().map(|it| it.listing.name)
    }

    /// Every order that a seat might give at some time.
    pub fn verbs(&self) -> Vec<&'static Verb> {
        self.mechanics.verbs.clone()
    }

    pub fn umpire_verbs(&self) -> Vec<&'static Verb> {
        self.in_force().iter().flat_map(|it| it.listing.umpire_verbs).copied().collect()
    }

    /// A seat's or the umpire's verb by its key.
    pub fn verb(&self, key: &str) -> Option<&'static Verb> {
        self.owner(key).or_else(|| self.umpires_owner(key)).map(|(_, verb)| verb)
    }

    /// What the orders with this verb are about.
    pub fn topic(&self, verb: &Verb) -> Topic {
        let owner = self.owner(verb.key).or_else(|| self.umpires_owner(verb.key));
        owner.map_or(Topic::Orders, |(index, _)| self.in_force()[index].listing.topic)
    }

    pub fn effect(&self, order: &Order) -> Option<Effect> {
        self.verb(&order.verb).map(|verb| verb.effect)
    }

    /// Whether any of these is the game itself, played in the sight of all.
    pub fn has_a_move(&self, orders: &[Order]) -> bool {
        orders.iter().any(|order| self.effect(order) == Some(Effect::Move))
    }

    /// Whether a seat's order outlives going back. What is done there and then at the board is the game itself, which
    /// the umpire goes back to have played afresh.
    pub fn is_given_again(&self, order: &Order) -> bool {
        self.verb(&order.verb).is_none_or(|verb| match verb.effect {
            Effect::Move => false,
            Effect::AtOnce => self.topic(verb) != Topic::Orders,
            _ => true,
        })
    }

    /// The place of the mechanic that has a seat's verb with this key, and the verb.
    pub(crate) fn owner(&self, key: &str) -> Option<(usize, &'static Verb)> {
        let index = self.mechanics.verbs.iter().position(|verb| verb.key == key)?;
        Some((self.mechanics.owners[index], self.mechanics.verbs[index]))
    }

    pub(crate) fn umpires_owner(&self, key: &str) -> Option<(usize, &'static Verb)> {
        let verb = |it: &InForce| it.listing.umpire_verbs.iter().copied().find(|verb| verb.key == key);
        self.in_force().iter().enumerate().find_map(|(index, it)| Some((index, verb(it)?)))
    }

    /// Why these mechanics cannot work together, or with this theatre.
    pub fn faults(&self, theatre: &Theatre) -> Vec<SettingFault> {
        let mut faults = Vec::new();
        for &concern in library().required {
            let chosen = self.mix().find(|it| it.concern() == concern);
            match (chosen, self.mix().find(|it| it.does_without.contains(&concern))) {
                (None, None) => {
                    faults.push(SettingFault { mechanic: concern, message: "a campaign cannot do without it".into() })
                }
                (Some(chosen), Some(_)) => {
                    faults.push(SettingFault { mechanic: chosen.name, message: provision::ORDERS.wanting() })
                }
                _ => {}
            }
        }
        let wants = [
            (theatre.seats.iter().any(|seat| seat.obeys), "a seat has no player", provision::SUBORDINATES, "command"),
            (theatre.sides.iter().any(|side| side.is_neutral), "a side is neutral", provision::ORDERS, "sequence"),
        ];
        for (_, why, need, mechanic) in wants.into_iter().filter(|&(is_so, _, need, _)| is_so && !self.provides(need)) {
            faults.push(SettingFault { mechanic, message: format!("{why}, so {}", need.wanting()) });
        }
        for mechanic in self.in_force() {
            let unmet = mechanic.listing.needs.iter().filter(|&&need| !self.provides(need)).map(|need| need.wanting());
            let is_barred = |it: &&str| mechanic.listing.does_without.contains(it) && !library().required.contains(it);
            let barred = self.mix().map(|it| it.concern()).filter(is_barred);
            let barred =
                barred.map(|it| format!("it takes the place of `{it}`; set that to \"none\", or do without it"));
            let messages = unmet.chain(barred).chain(mechanic.faults(theatre));
            faults.extend(messages.map(|message| SettingFault { mechanic: mechanic.listing.name, message }));
        }
        faults
    }
}

impl Showing for Rulebook {
    fn brings(&self, provision: &str) -> bool {
        self.mechanics.provisions.iter().any(|own| own.0 == provision)
    }

    fn itinerary(&self, view: &View, force: Handle) -> Vec<(PlaceId, u16)> {
        self.forecast(view, force)
    }

    fn show(&self, view: &View) -> Shown {
        let mut shown = Shown::default();
        self.in_force().iter().for_each(|mechanic| mechanic.show(view, &mut shown));
        shown
    }

    fn facts(&self, view: &View, about: About) -> Vec<String> {
        let mut facts = Vec::new();
        self.in_force().iter().for_each(|mechanic| mechanic.facts(view, about, &mut facts));
        facts
    }

    fn particulars(&self, view: &View, title: &str) -> Option<Vec<galloper_view::Slot>> {
        self.in_force().iter().find_map(|mechanic| mechanic.particulars(view, title))
    }
}

impl OrderBook for Rulebook {
    fn seat_verbs(&self) -> &[&'static Verb] {
        &self.mechanics.verbs
    }

    fn verb(&self, key: &str) -> Option<&'static Verb> {
        self.verb(key)
    }

    fn offers_of(&self, view: &View, wanted: &dyn Fn(&Verb) -> bool) -> Vec<Offer> {
        let mut offers = Offers::new(view.focus, wanted);
        let asked = self.in_force().iter().filter(|it| it.listing.verbs.iter().any(|verb| wanted(verb)));
        asked.for_each(|mechanic| mechanic.offer(view, &mut offers));
        offers.open_to(view)
    }

    fn offers_with(&self, view: &View, verb: &Verb) -> Vec<Offer> {
        self.offers_by_key(view, verb.key, None)
    }

    fn offers_toward(&self, view: &View, draft: &Order) -> Vec<Offer> {
        self.offers_by_key(&View { focus: draft.subject, ..*view }, &draft.verb, Some(draft))
    }
}

impl Rulebook {
    fn offers_by_key(&self, view: &View, key: &str, vetted: Option<&Order>) -> Vec<Offer> {
        let wanted = |other: &Verb| other.key == key;
        let mut offers = Offers::new(view.focus, &wanted);
        offers.vetted = vetted;
        if let Some((owner, _)) = self.owner(key) {
            self.in_force()[owner].offer(view, &mut offers);
        }
        offers.open_to(view)
    }
}
