use crate::{
    Clock, Contact, Date, ForceKind, Handle, Knowledge, LinkId, LinkState, Order, PlaceId, PlaceState, Refusal, SeatId,
    Shown, SideId, Sighting, Slot, SlotKind, Source, Stage, Stamp, Term, Theatre, Tick, Unit, Value, Verb, refuse,
};

/// All that one pair of eyes may see. Pages, maps, order checking and computer commanders work from this alone.
#[derive(Clone, Copy, Debug)]
pub struct View<'a> {
    pub theatre: &'a Theatre,
    pub rules: &'a dyn Showing,
    /// `None` for the umpire and for the public.
    pub seat: Option<SeatId>,
    pub clock: Clock,
    pub knowledge: &'a Knowledge,
    /// What the seat has ordered in answer to its present prompt.
    pub orders: &'a [Order],
    /// The one force whose offers are wanted, if it is only one. Others' may be made all the same.
    pub focus: Option<Handle>,
}

/// The rules in force, as far as they have anything to show.
pub trait Showing: std::fmt::Debug + Sync {
    /// Whether some mechanic brings what these words name.
    fn brings(&self, provision: &str) -> bool;
    fn show(&self, view: &View) -> Shown;
    /// As [`View::itinerary`].
    fn itinerary(&self, view: &View, force: Handle) -> Vec<(PlaceId, u16)>;
    /// A few words for each, such as "3 days of food".
    fn facts(&self, view: &View, about: About) -> Vec<String>;
    /// What the order with this [`SlotKind::Title`] takes, each labelled with the word that it is written after.
    fn particulars(&self, view: &View, title: &str) -> Option<Vec<Slot>>;
}

#[derive(Clone, Copy)]
pub enum About<'a> {
    Place(PlaceId),
    Force(&'a Sighting),
    /// With the name of its force.
    Unit(&'a str, &'a Unit),
}

impl<'a> View<'a> {
    pub fn shown(&self) -> Shown {
        self.rules.show(self)
    }

    pub fn facts(&self, about: About) -> Vec<String> {
        self.rules.facts(self, about)
    }

    /// The slots of an order that has these words in its first.
    pub fn slots(&self, verb: &Verb, first: &str) -> Result<Vec<Slot>, Refusal> {
        let Some(title) = verb.slots.first().filter(|slot| slot.kind == SlotKind::Title) else {
            return Ok(verb.slots.to_vec());
        };
        match self.rules.particulars(self, first) {
            Some(particulars) => Ok([*title].into_iter().chain(particulars).collect()),
            None => refuse!("You have no order or choice called \"{first}\"; write its name in full."),
        }
    }

    /// Whether all that an order refers to is there to be read in this view.
    pub fn knows_all_in(&self, order: &Order) -> bool {
        order.subject.map(Value::Force).iter().chain(&order.values).all(|value| self.knows(value))
    }

    fn knows(&self, value: &Value) -> bool {
        let is_on_the_map = |place: &PlaceId| place.index() < self.theatre.map.places.len();
        match value {
            Value::Place(place) => is_on_the_map(place),
            Value::Route(places) => places.iter().all(is_on_the_map),
            Value::Force(force) => force.index() < self.knowledge.forces.len(),
            Value::Seat(seat) => seat.index() < self.theatre.seats.len(),
            Value::Side(side) => side.is_none_or(|side| side.index() < self.theatre.sides.len()),
            Value::List(values) => values.iter().all(|value| self.knows(value)),
            Value::Unit(_)
            | Value::UnitType(_)
            | Value::Roster(_)
            | Value::Number(_)
            | Value::Choice(_)
            | Value::Text(_) => true,
        }
    }

    pub fn is_in_focus(&self, force: Handle) -> bool {
        self.focus.is_none_or(|own| own == force)
    }
    pub fn side(&self) -> Option<SideId> {
        self.seat.map(|seat| self.theatre.seat(seat).side)
    }

    pub fn date(&self) -> &'a Date {
        self.theatre.date(self.clock.turn)
    }
    pub fn stage(&self) -> Option<Stage> {
        self.knowledge.prompt.as_ref().map(|prompt| prompt.stage)
    }

    /// Whether orders that wait for the turn can be given and taken back.
    pub fn is_writing_orders(&self) -> bool {
        self.stage().is_some_and(|stage| stage != Stage::Table)
    }

    pub fn is_in_phase(&self, phase: Term) -> bool {
        self.knowledge.prompt.as_ref().is_some_and(|prompt| prompt.phase == Some(phase))
    }

    pub fn is_over(&self) -> bool {
        self.knowledge.verdict.is_some()
    }

    /// Whether the campaign goes on, with this seat's side still in it.
    pub fn is_playing(&self) -> bool {
        !self.is_over()
            && !self.knowledge.command.fallen
            && self.side().is_some_and(|side| !self.knowledge.out.contains(&side))
    }
    pub fn place(&self, id: PlaceId) -> PlaceState {
        self.knowledge.places[id.index()]
    }

    pub fn holds(&self, place: PlaceId) -> bool {
        self.side().is_some() && self.place(place).holder == self.side()
    }
    pub fn is_friend(&self, side: SideId) -> bool {
        self.side().is_some_and(|own| self.knowledge.coalitions.are_friends(own, side))
    }

    /// Whether it is held by the seat's side or by an ally.
    pub fn is_friendly(&self, place: PlaceId) -> bool {
        self.knowledge.places[place.index()].holder.is_some_and(|holder| self.is_friend(holder))
    }

    /// Whether the seat speaks for its side, in treaties and in spending.
    pub fn is_head(&self) -> bool {
        let is_first = self.side().is_some_and(|side| self.theatre.seats_of(side).next() == self.seat);
        is_first
            || (self.knowledge.command.headquarters.is_some()
                && self.knowledge.command.superior.is_none()
                && self.seat.is_some_and(|seat| self.theatre.seat(seat).superior.is_some()))
    }

    pub fn held_places(&self) -> impl Iterator<Item = PlaceId> + Clone + '_ {
        self.side().into_iter().flat_map(|side| self.places_of(side))
    }

    /// Those that it is believed to hold.
    pub fn places_of(&self, side: SideId) -> impl Iterator<Item = PlaceId> + Clone + '_ {
        let known = self.knowledge.places.written();
        known.filter(move |(_, place)| place.holder == Some(side)).map(|(index, _)| PlaceId::at(index))
    }

    pub fn force(&self, handle: Handle) -> &'a Sighting {
        &self.knowledge.forces[handle.index()]
    }

    pub fn forces(&self) -> impl Iterator<Item = (Handle, &'a Sighting)> + Clone + use<'a> {
        let numbered = self.knowledge.forces.iter().enumerate();
        numbered.map(|(index, force)| (Handle(index as u32), &**force)).filter(|(_, force)| !force.gone)
    }

    pub fn link(&self, id: LinkId) -> LinkState {
        self.knowledge.links[id.index()]
    }

    /// Whether troops could march along a link, as far as is known.
    pub fn is_passable(&self, id: LinkId) -> bool {
        self.theatre.map.is_passable(id, &self.knowledge.links)
    }

    /// Whether this is how the force stands now, and not old news.
    pub fn is_in_sight(&self, force: &Sighting) -> bool {
        force.source == Source::OwnEyes && force.seen >= Stamp(self.clock.turn, Tick::Start)
    }

    /// Whether it is seen to be held by a battle that waits, and so takes no orders.
    pub fn is_held(&self, force: &Sighting) -> bool {
        force.marks.has(Sighting::HELD) && self.is_in_sight(force)
    }

    /// Whether the commander is where this force is, and so can give it orders by word of mouth.
    pub fn is_at_hand(&self, force: &Sighting) -> bool {
        self.is_in_sight(force)
            && self.knowledge.command.headquarters.is_some_and(|own| self.force(own).position() == force.position())
    }

    /// Whether a place has been seen since someone was seen there, and he was not.
    pub fn is_superseded(&self, at: PlaceId, seen: Stamp) -> bool {
        self.place(at).seen > seen
    }

    /// Whether a force is known to be no longer where it was seen. Unnamed troops found there since may well be it.
    pub fn has_left(&self, force: &Sighting) -> bool {
        let Some(at) = force.position().map(crate::Position::nearest) else { return false };
        let is_like_it = |it: &Contact| it.at == at && it.side == force.side && !self.is_superseded(at, it.seen);
        self.is_superseded(at, force.seen) && !self.knowledge.contacts.iter().any(is_like_it)
    }

    /// The unnamed enemies that no later news has done away with.
    pub fn contacts(&self) -> impl Iterator<Item = &'a Contact> + '_ {
        self.knowledge.contacts.iter().filter(|contact| !self.is_superseded(contact.at, contact.seen))
    }

    /// Where enemy troops are believed to be, or to be nearest.
    pub fn enemy_places(&self) -> Vec<PlaceId> {
        let is_foe = |force: &&Sighting| !self.is_friend(force.side) && !self.has_left(force);
        let is_troops =
            |force: &&Sighting| matches!(force.kind, ForceKind::Troops | ForceKind::Detachment | ForceKind::Stack);
        let named =
            self.forces().map(|(_, force)| force).filter(is_troops).filter(is_foe).filter_map(Sighting::position);
        let named = named.map(crate::Position::nearest);
        named.chain(self.contacts().filter(|contact| !self.is_friend(contact.side)).map(|contact| contact.at)).collect()
    }

    /// The forces that take this seat's orders: its own, and those of subordinates who have no player.
    pub fn commanded(&self) -> impl Iterator<Item = (Handle, &'a Sighting)> + Clone + use<'a> {
        let (seat, command) = (self.seat, &self.knowledge.command);
        self.forces().filter(move |(_, force)| Some(force.seat) == seat || command.can_order(force.seat))
    }

    /// Whether he would be going over another player's head to order it, and so need not.
    pub fn is_delegated(&self, force: &Sighting) -> bool {
        self.knowledge.command.delegated.contains(&force.seat)
    }

    /// The armies among those, which can be recruited for.
    pub fn armies(&self) -> impl Iterator<Item = (Handle, &'a Sighting)> + Clone + use<'a> {
        self.commanded().filter(|(_, force)| force.kind == ForceKind::Troops)
    }

    /// The forces that are this seat's own.
    pub fn own_forces(&self) -> impl Iterator<Item = (Handle, &'a Sighting)> + Clone + use<'a> {
        let seat = self.seat;
        self.forces().filter(move |(_, force)| Some(force.seat) == seat)
    }

    /// Those of its forces that are on the map, with where each stands.
    pub fn fielded(&self) -> impl Iterator<Item = (Handle, &'a Sighting, PlaceId)> + Clone + use<'a> {
        self.own_forces().filter_map(|(handle, force)| Some((handle, force, force.at?)))
    }

    /// The other seats that are still in the campaign.
    pub fn other_seats(&self) -> impl Iterator<Item = SeatId> + Clone + '_ {
        let playing = |seat: SeatId| !self.knowledge.out.contains(&self.theatre.seat(seat).side);
        self.theatre.seat_ids().filter(move |&seat| Some(seat) != self.seat && playing(seat))
    }

    pub fn ordered(&self, verb: &Verb) -> impl Iterator<Item = &'a Order> + Clone + use<'a> {
        let key = verb.key;
        self.orders.iter().filter(move |order| order.verb == key)
    }

    /// What the orders given so far will cost.
    pub fn committed(&self) -> i64 {
        self.orders.iter().map(|order| order.cost).sum()
    }

    /// The money left for another purchase.
    pub fn spare_money(&self) -> i64 {
        let books = &self.knowledge.books;
        books.money - books.earmarked - self.committed()
    }
}
