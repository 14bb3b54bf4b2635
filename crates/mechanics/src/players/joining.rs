use crate::prelude::*;
use crate::umpire::seats;

/// A newcomer can join in any turn, by an invitation link. He names his side and picks a free place as its base, or with
/// none free one of the leader's.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Joining {
    /// Nobody can join while so many are in the campaign.
    #[schemars(title = "Most sides", transform = counts("sides").within(2, Seats::MOST as i64))]
    pub most_sides: u8,
    /// Such as "3 infantry, 1 cavalry". If it is empty he has none, or where armies march three of the first type.
    #[schemars(title = "A newcomer's units")]
    #[serde(default)]
    brings: String,
}

const RULE: &str = "players.joining";
const BASE: Slot = Slot::new("Base", SlotKind::Place);

pub const JOIN: Verb = Verb {
    key: "join",
    label: "Let a newcomer join",
    phrases: &["# joins the? campaign at #"],
    slots: &[Slot::new("His side's name", SlotKind::Words), BASE],
    effect: Effect::AtOnce,
    when: "between turns, while there is room for another side",
    help: "As if he had used the invitation.",
};
pub const RETURN: Verb = Verb {
    key: "rejoin",
    label: "Let a side come back",
    phrases: &["# returns to the? campaign at #"],
    slots: &[Slot::new("Side", SlotKind::Side), BASE],
    when: "for a side that has left, between turns and while there is room",
    help: "It has its results and its roster as they were.",
    ..JOIN
};

/// The sides that are still in the campaign.
pub fn present<'a>(world: &'a World, theatre: &'a Theatre) -> impl Iterator<Item = SideId> + Clone + 'a {
    theatre.rivals().filter(|side| !world.out.contains(side))
}

/// The places of a side, or with none the free ones, that are no base and have neither troops nor a battle.
fn spare(world: &World, theatre: &Theatre, holder: Option<SideId>) -> Vec<PlaceId> {
    let is_spare = |&place: &PlaceId| {
        let is_a_base = theatre.side_ids().any(|side| theatre.side(side).base == place && !world.out.contains(&side));
        let is_busy =
            world.all_battles().any(|battle| battle.stake() == Some(place)) || world.forces_at(place).next().is_some();
        !is_a_base && !is_busy && theatre.is_on_the_field(place) && theatre.map.neighbours(place).next().is_some()
    };
    theatre.map.named().filter(|&place| world.holder(place) == holder).filter(is_spare).collect()
}

/// The places that a newcomer can have for his base, with those nearest to another side's ground first.
pub fn bases(world: &World, theatre: &Theatre) -> Vec<PlaceId> {
    let mut free = spare(world, theatre, None);
    if free.is_empty() {
        let of_all =
            |level: Vec<SideId>| Vec::from_iter(level.into_iter().flat_map(|it| spare(world, theatre, Some(it))));
        let mut lots = crate::victory::leaders_first(world, theatre).into_iter().map(of_all);
        return lots.find(|lot| !lot.is_empty()).unwrap_or_default();
    }
    let is_meant = |place: &PlaceId| theatre.homelands.iter().any(|home| home.first() == Some(place));
    if free.iter().any(is_meant) {
        free.retain(is_meant);
    }
    let held: Vec<PlaceId> = theatre.side_ids().flat_map(|side| world.places_of(side)).collect();
    free.sort_by_cached_key(|&place| held.iter().map(|&other| theatre.map.distance(place, other)).min());
    free
}

/// The free places that go with a base, if it is that of a homeland.
pub fn lands(world: &World, theatre: &Theatre, base: PlaceId) -> Vec<PlaceId> {
    let Some(home) = theatre.homelands.iter().find(|home| home.first() == Some(&base)) else { return Vec::new() };
    spare(world, theatre, None).into_iter().filter(|place| home[1..].contains(place)).collect()
}

/// Makes a base a side's own, with its homeland, as if it had begun with them.
fn settle(theatre: &mut Theatre, side: SideId, base: PlaceId) {
    let home = theatre.homelands.iter().find(|home| home.first() == Some(&base)).cloned().unwrap_or(vec![base]);
    theatre.sides.iter_mut().for_each(|side| side.home.retain(|held| !home.contains(held)));
    let side = &mut theatre.sides[side.index()];
    (side.base, side.home) = (base, home);
}

/// For a joining that is given again after going back: if its base is not to be had this time, it has the nearest that is.
pub fn find_a_base(world: &World, theatre: &Theatre, order: &mut Order) {
    if order.is(&JOIN) || order.is(&RETURN) {
        let nearest = bases(world, theatre).into_iter().min_by_key(|&base| theatre.map.distance(order.place(), base));
        nearest.into_iter().for_each(|base| order.values[1] = Value::Place(base));
    }
}

impl Joining {
    /// Refuses, with the reason, unless a side could join or come back now.
    pub fn check_room(&self, world: &World, theatre: &Theatre) -> Result<(), Refusal> {
        if world.verdict.is_some() {
            refuse!("The campaign is over.");
        }
        if present(world, theatre).count() >= self.most_sides.into() {
            refuse!("The campaign is full: it has room for {} sides.", self.most_sides);
        }
        if !super::is_at_rest(world) {
            refuse!("A turn is being played just now. Come back when its results are out.");
        }
        if bases(world, theatre).is_empty() {
            refuse!("No place can be spared for a base just now. Try again when a game has been played.");
        }
        Ok(())
    }

    /// The same for one that has not been in it before.
    pub fn check_room_for_a_newcomer(&self, world: &World, theatre: &Theatre) -> Result<(), Refusal> {
        if theatre.seats.len() >= Seats::MOST {
            refuse!("The campaign is full: it has had {} players, counting those who have left.", Seats::MOST);
        }
        self.check_room(world, theatre)
    }

    fn units(&self, theatre: &Theatre) -> Result<Vec<(TypeId, u32)>, Refusal> {
        if self.brings.trim().is_empty() { Ok(Vec::new()) } else { parse::roster(theatre, &self.brings) }
    }

    fn raise(&self, play: &mut Play, seat: SeatId, base: PlaceId) -> Result<(), Refusal> {
        let (mut units, marches) = (self.units(play.theatre)?, !play.rules.has_rounds());
        if units.is_empty() && marches {
            units.push((TypeId(0), 3));
        }
        seats::raise_first_force(play, seat, marches.then_some(base), &units);
        Ok(())
    }
}

pub static LISTING: Listing = Listing::of::<Joining>("players.joining")
    // The places on offer would give away where the armies are.
    .needs(&[provision::OPEN_SIGHT])
    .provides(&[provision::NEWCOMERS])
    .umpire_verbs(&[&JOIN, &RETURN])
    .topic(Topic::Newcomers);

impl Mechanic for Joining {
    fn faults(&self, theatre: &Theatre) -> Vec<String> {
        self.units(theatre).err().map(|fault| format!("in `brings`: {fault}")).into_iter().collect()
    }

    fn offer_umpire(&self, world: &World, theatre: &Theatre, offers: &mut Offers) {
        if self.check_room(world, theatre).is_ok() {
            let bases = Choices::one_of(bases(world, theatre).into_iter().map(Value::Place));
            if theatre.seats.len() < Seats::MOST {
                offers.add(&JOIN, None, [Choices::Free, bases.clone()]);
            }
            offers.add(&RETURN, None, [Choices::one_of(world.out.iter().map(|&side| Value::Side(Some(side)))), bases]);
        }
    }

    fn revise(&self, setup: &Setup, order: &Order) -> Result<Option<Setup>, Refusal> {
        let (mut new, side) = match order.is(&JOIN) {
            true => (
                seats::with_newcomer(setup, order.text(), seats::Newcomer::Rival(order.place()))?,
                SideId::at(setup.theatre.sides.len()),
            ),
            false => (setup.clone(), order.side().unwrap_or_default()),
        };
        settle(&mut new.theatre, side, order.place());
        Ok(Some(new))
    }

    fn obey_umpire(&self, play: &mut Play, order: &Order) -> Result<(), Refusal> {
        let (base, is_new) = (order.place(), order.is(&JOIN));
        let side = if is_new { SideId::at(play.books.len()) } else { order.side().unwrap_or_default() };
        let head = play.theatre.seats_of(side).next().unwrap_or_default();
        if is_new {
            seats::set_up_desk(play);
        } else {
            let prompt = seats::present_prompt(play);
            play.affairs().out.retain(|&out| out != side);
            play.theatre.seats_of(side).for_each(|seat| play.knowledge_mut(seat).prompt.clone_from(&prompt));
        }
        if is_new || !play.rules.has_rounds() {
            self.raise(play, head, base)?;
        }
        let line = match play.holder(base) {
            Some(from) => {
                say!(Notable: joins_taking = "{} joins the campaign, and takes {} from {} as its base", side, base, from)
            }
            None => say!(Notable: joins_at = "{} joins the campaign, with {} as its base", side, base),
        };
        for place in [vec![base], lands(play, play.theatre, base)].concat() {
            play.hand_over(place, Some(side));
        }
        play.hold(Event::new(RULE, line, Audience::Public));
        if is_new {
            play.then(Moment::Joined(side));
        }
        super::publish(play);
        Ok(())
    }
}
