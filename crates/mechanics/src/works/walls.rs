use galloper_view::tabletop::{Form, Inches, Piece, Placing, Plan, Pool};

use crate::ground::from_the_map::{self, strip, town_size};
use crate::ground::landscape::{self, MOST_FEATURES};
use crate::prelude::*;

/// Before play each side spends one pool on walls and towers, for its towns and for a few forts.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Walls {
    /// The ground on which a place's walls are drawn.
    #[schemars(title = "Size of the table", transform = counts("inches").within(24, 360), extend("parts" = ["Across", "Deep"]))]
    table: Inches,
    /// How many a side may fortify besides its towns.
    #[schemars(title = "Forts", transform = counts("squares"))]
    forts: u8,
    /// What each puts in the pool. Each house of a town puts in one.
    #[schemars(title = "A fort adds", transform = counts("points"))]
    points_a_fort: u16,
    /// What one point of the pool buys.
    #[schemars(title = "Stone wall for a point", transform = counts("inches"))]
    stone_inches_a_point: std::num::NonZeroU8,
    /// What it buys in earth instead.
    #[schemars(title = "Earth wall for a point", transform = counts("inches"))]
    earth_inches_a_point: std::num::NonZeroU8,
    /// Taken from the same pool.
    #[schemars(title = "Price of a tower", transform = counts("points"))]
    points_a_tower: u8,
    /// Added in the quick battle for the defender of a place with any.
    #[schemars(title = "Behind walls", transform = modifier())]
    if_walled: i8,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Layouts(Vec<(PlaceId, Vec<Piece>)>);

impl Layouts {
    fn at(&self, place: PlaceId) -> Option<&[Piece]> {
        self.0.iter().find(|(own, _)| *own == place).map(|(_, pieces)| &pieces[..])
    }
}

#[typetag::serde(name = "works.walls")]
impl Part for Layouts {}

const RULE: &str = "works.walls";
const WHEN: &str = "before the first turn";
const MOST_PIECES: usize = 100;

const READY: Verb = Verb {
    key: "ready-made",
    label: "Take the ready-made walls",
    phrases: &["take the? ready-made walls|layout", "done|ready"],
    slots: &[],
    effect: Effect::Action,
    when: WHEN,
    help: "What is left of your pool goes on ready-made walls for the cities that you have not laid out yourself.",
};

const FORT: Verb = Verb {
    key: "fort",
    label: "Build a fort",
    phrases: &["build a? fort at|in #"],
    slots: &[Slot::new("At", SlotKind::Place)],
    effect: Effect::Immediate,
    when: "before the first turn, while you have a fort to spare and the points for it",
    help: "In a province where you hold a city. It gets ready-made walls, which you can then change.",
};

const MAP: Verb = Verb {
    key: "map-square",
    label: "Map a square",
    phrases: &["map the? square? #"],
    slots: &[Slot::new("Square", SlotKind::Place)],
    effect: Effect::Immediate,
    when: "before the first turn, while you have a square to spare",
    help: "In a province where you hold a city. You can then lay out its table, and with walls it is a fort.",
};

const FORTIFY: Verb = Verb {
    key: "lay-walls",
    label: "Save this table",
    phrases: &["fortify|wall #", "lay out #"],
    slots: &[Slot::new("Place", SlotKind::Place), Slot::new("Walls, towers and terrain", SlotKind::Layout)],
    effect: Effect::Immediate,
    when: WHEN,
    help: "Such as \"stone wall at 48 38, 20 long; tower at 38 38; woods at 20 70\", or \"nothing\". It replaces what you had there.",
};

fn breadth(form: Form) -> i16 {
    match form {
        Form::Tower => 4,
        Form::EarthWall => 2,
        _ => 1,
    }
}

fn own_works(plan: &Plan) -> impl Iterator<Item = &Piece> {
    plan.pieces.iter().filter(|piece| piece.form.is_works())
}

fn has_works(pieces: &[Piece]) -> bool {
    pieces.iter().any(|piece| piece.form.is_works())
}

fn points(thousandths: i64) -> String {
    format!("{} points", Strength(thousandths))
}

impl Walls {
    /// In thousandths of a point, as are all its sums.
    fn cost<'a>(&self, pieces: impl IntoIterator<Item = &'a Piece>) -> i64 {
        let cost = |piece: &Piece| match piece.form {
            Form::StoneWall => i64::from(piece.size[0]) * 1000 / i64::from(self.stone_inches_a_point.get()),
            Form::EarthWall => i64::from(piece.size[0]) * 1000 / i64::from(self.earth_inches_a_point.get()),
            Form::Tower => i64::from(self.points_a_tower) * 1000,
            _ => 0,
        };
        pieces.into_iter().map(cost).sum()
    }

    fn pool(&self, theatre: &Theatre, side: SideId) -> i64 {
        let houses: i64 = theatre.side(side).home.iter().map(|&town| i64::from(theatre.map.place(town).houses)).sum();
        (houses + i64::from(self.forts) * i64::from(self.points_a_fort)) * 1000
    }

    /// What is left of the pool, if whatever is at `but` is pulled down.
    fn spare(&self, view: &View, but: Option<PlaceId>) -> i64 {
        let pool = view.knowledge.parts.read::<Pool>();
        let elsewhere = pool.plans.iter().filter(|(place, _)| Some(*place) != but);
        view.side().map_or(0, |side| self.pool(view.theatre, side))
            - self.cost(elsewhere.flat_map(|(_, plan)| own_works(plan)))
    }

    /// A square enclosure for at most `budget`: of stone if that will go round a town `width` across, with towers if they can be had too.
    fn ready_made(&self, width: i16, budget: i64) -> Vec<Piece> {
        let ring = |form, half: i16, towers: usize| {
            let corners = [[-1, -1], [1, -1], [1, 1], [-1, 1]]
                .map(|way: Inches| [0, 1].map(|axis| self.table[axis] / 2 + way[axis] * half));
            let walls = (0..4).map(|index| strip(form, corners[index], corners[(index + 1) % 4], breadth(form)));
            walls
                .chain(
                    corners
                        .into_iter()
                        .take(towers)
                        .map(|at| Piece::new(Form::Tower, at, [breadth(Form::Tower); 2], 0)),
                )
                .collect::<Vec<_>>()
        };
        let roomy = (width / 2 + 1..=width / 2 + 4).rev();
        let designs = [(Form::StoneWall, 4), (Form::StoneWall, 0), (Form::EarthWall, 4), (Form::EarthWall, 0)]
            .into_iter()
            .flat_map(|(form, towers)| roomy.clone().map(move |half| (form, half, towers)));
        let cramped = (1..=width / 2).rev().map(|half| (Form::EarthWall, half, 0));
        designs
            .chain(cramped)
            .map(|(form, half, towers)| ring(form, half, towers))
            .find(|pieces| self.cost(pieces) <= budget)
            .unwrap_or_default()
    }

    /// What an order would put at its place.
    fn asked_for(&self, order: &Order) -> Result<Vec<Piece>, Refusal> {
        if order.is(&FORT) {
            return Ok(self.ready_made(4, i64::from(self.points_a_fort) * 1000));
        }
        if order.is(&MAP) {
            return Ok(Vec::new());
        }
        let text = order.text();
        let piece = |placing: Placing| match (placing.form, placing.length) {
            (Form::Tower, _) | (Form::StoneWall | Form::EarthWall, Some(_)) => {
                Ok(placing.piece([breadth(placing.form); 2], 0))
            }
            (Form::StoneWall | Form::EarthWall, None) => {
                refuse!("Say how long each wall is, like \"stone wall at 48 38, 20 long\".")
            }
            (other, _) => landscape::feature(&placing).ok_or_else(|| {
                let features = prose::some(landscape::samples().map(|sample| sample.form.word()));
                Refusal(format!(
                    "You cannot lay down a {}. The pool buys walls and towers, and terrain can be {features}.",
                    other.word()
                ))
            }),
        };
        match Placing::read_all(if names::fold(text) == "nothing" { "" } else { text }, self.table)? {
            placings if placings.len() > MOST_PIECES => {
                refuse!("One place can have at most {MOST_PIECES} walls and towers.")
            }
            placings if placings.iter().filter_map(landscape::feature).count() > MOST_FEATURES => {
                refuse!("One table can have at most {MOST_FEATURES} features of terrain.")
            }
            placings => placings.into_iter().map(piece).collect(),
        }
    }

    fn has_fort_to_spare(&self, view: &View, at: Option<PlaceId>) -> bool {
        view.knowledge
            .parts
            .read::<Pool>()
            .plans
            .iter()
            .filter(|(place, _)| !view.theatre.map.is_town(*place) && Some(*place) != at)
            .count()
            < self.forts.into()
    }

    /// Shows a side the plans of its own towns and forts, with what has been built there.
    fn show_plans(&self, layouts: &Layouts, play: &mut Play, side: SideId) {
        let map = play.map;
        let plan = |place| {
            let mut pieces = from_the_map::whole_table(map, place, self.table);
            pieces.extend(layouts.0.iter().filter(|(own, _)| *own == place).flat_map(|(_, walls)| walls));
            (place, Plan { size: self.table, terrain: map.terrain(place), pieces, ..Plan::default() })
        };
        let own: Vec<_> = play.places_of(side).map(|place| (plan(place), play.places[place.index()].works)).collect();
        let spare = self.pool(play.theatre, side) - self.spent(layouts, play, side);
        let sample = |form: Form| {
            let piece =
                Piece::new(form, [0, 0], [if form.is_cut_to_length() { 12 } else { breadth(form) }, breadth(form)], 0);
            (piece, self.cost([&piece]))
        };
        let works = [Form::StoneWall, Form::EarthWall, Form::Tower].map(sample);
        let wares = works.into_iter().chain(landscape::samples().map(|piece| (piece, 0))).collect();
        let pool = Pool { plans: own.iter().map(|(plan, _)| plan.clone()).collect(), spare, wares };
        for seat in play.theatre.seats_of(side) {
            let known = play.knowledge_mut(seat);
            for (place, _) in known.parts.take::<Pool>().unwrap_or_default().plans {
                known.places[place.index()] = PlaceState::default();
            }
            for &((place, _), works) in &own {
                known.places[place.index()] = PlaceState { holder: Some(side), works, ..PlaceState::default() };
            }
            known.parts.set(Some(pool.clone()));
        }
    }

    fn spent(&self, layouts: &Layouts, play: &Play, side: SideId) -> i64 {
        self.cost(
            layouts.0.iter().filter(|(place, _)| play.holder(*place) == Some(side)).flat_map(|(_, pieces)| pieces),
        )
    }

    /// With no `pieces` at all, a square is given up.
    fn build(layouts: &mut Layouts, play: &mut Play, side: SideId, place: PlaceId, pieces: Option<Vec<Piece>>) {
        let is_kept = pieces.is_some() || play.map.is_town(place);
        let pieces = pieces.unwrap_or_default();
        play.hand_over(place, is_kept.then_some(side));
        play.set_works(place, has_works(&pieces).into());
        layouts.0.retain(|(own, _)| *own != place);
        layouts.0.extend(is_kept.then_some((place, pieces)));
    }

    /// Shares what is left among the towns that have not been laid out, by their houses.
    fn finish(&self, layouts: &mut Layouts, play: &mut Play, side: SideId) {
        let map = play.map;
        // One who has laid down only terrain has not said that he wants no walls.
        let is_bare = |town| layouts.at(town).is_none_or(|pieces| !pieces.is_empty() && !has_works(pieces));
        let bare: Vec<PlaceId> = play.places_of(side).filter(|&town| map.is_town(town) && is_bare(town)).collect();
        let houses = |town| i64::from(map.place(town).houses);
        let mut left = self.pool(play.theatre, side) - self.spent(layouts, play, side);
        let mut unwalled: i64 = bare.iter().copied().map(houses).sum();
        for town in bare {
            let mut pieces = self.ready_made(town_size(map.place(town).houses), left * houses(town) / unwalled.max(1));
            (left, unwalled) = (left - self.cost(&pieces), unwalled - houses(town));
            pieces.extend(layouts.at(town).unwrap_or_default());
            Self::build(layouts, play, side, town, Some(pieces));
        }
        // A square with no walls keeps its table, but is no fort and so nobody's.
        let is_open = |place| !map.is_town(place) && layouts.at(place).is_some_and(|pieces| !has_works(pieces));
        for square in play.places_of(side).filter(|&place| is_open(place)).collect::<Vec<_>>() {
            play.hand_over(square, None);
            for seat in play.theatre.seats_of(side) {
                play.knowledge_mut(seat).places[square.index()] = PlaceState::default();
            }
        }
        let own = layouts.0.iter().filter(|(place, _)| play.holder(*place) == Some(side));
        let details =
            own.map(|(place, pieces)| say!(heading_and_text = "{}: {}", *place, points(self.cost(pieces)))).collect();
        let line = say!(
            Routine: walls_take = "The walls of {} take {} of a pool of {}",
            side,
            points(self.spent(layouts, play, side)),
            points(self.pool(play.theatre, side))
        );
        play.hold(Event::new(RULE, line, play.seats_of(side)).with_details(details));
        play.theatre.seats_of(side).for_each(|seat| play.knowledge_mut(seat).parts.set::<Pool>(None));
    }
}

/// Whether a side could have a fort at a place: open land, in a province where it holds a town and no enemy does.
fn is_own_country(view: &View, place: PlaceId) -> bool {
    let map = &view.theatre.map;
    let towns = || map.towns().filter(|&town| map.share_province(town, place) && view.place(town).holder.is_some());
    !map.is_town(place) && map.is_ground(place) && towns().next().is_some() && towns().all(|town| view.holds(town))
}

fn is_for_a_table(order: &Order) -> bool {
    [&FORT, &MAP, &FORTIFY].into_iter().any(|verb| order.is(verb))
}

pub static LISTING: Listing = Listing::of::<Walls>("works.walls")
    .needs(&[provision::ORDERS])
    .verbs(&[&READY, &FORT, &MAP, &FORTIFY])
    .cues(&[Cue::TurnStart, Cue::Answered, Cue::BeforeBattle]);

impl Mechanic for Walls {
    fn teach(&self, _: &Theatre, doctrine: &mut Doctrine) {
        doctrine.works = vec![self.if_walled];
    }

    fn faults(&self, _: &Theatre) -> Vec<String> {
        self.table
            .iter()
            .any(|side| !(24..=360).contains(side))
            .then(|| "each side of `table` is from 24 to 360 inches".into())
            .into_iter()
            .collect()
    }

    fn offer(&self, view: &View, offers: &mut Offers) {
        if view.stage() != Some(Stage::Deployment) || view.knowledge.parts.read::<Pool>().plans.is_empty() {
            return;
        }
        offers.add(&READY, None, []);
        let map = &view.theatre.map;
        if self.has_fort_to_spare(view, None) {
            let sites =
                map.named().chain(view.fielded().map(|(.., at)| at)).filter(|&place| is_own_country(view, place));
            let sites: Vec<_> = sites.collect();
            if self.spare(view, None) >= i64::from(self.points_a_fort) * 1000 {
                offers.add(&FORT, None, [Choices::open(sites.iter().copied().map(Value::Place))]);
            }
            let unmapped = sites.into_iter().filter(|&place| !view.holds(place)).map(Value::Place);
            offers.push(Offer::new(&MAP, None, [Choices::open(unmapped)]).aside());
        }
        for &(place, _) in view.knowledge.parts.read::<Pool>().plans.iter().filter(|(place, _)| view.holds(*place)) {
            let houses = map.place(place).houses;
            let budget = self.spare(view, Some(place)).min(i64::from(houses.max(self.points_a_fort)) * 1000);
            let ready: Vec<String> = self.ready_made(town_size(houses), budget).iter().map(Piece::written).collect();
            let suggestion = (!ready.is_empty()).then(|| Value::Text(ready.join("; ")));
            offers.add(&FORTIFY, None, [Choices::given(Value::Place(place)), Choices::open(suggestion)]);
        }
    }

    fn vet(&self, view: &View, order: &Order) -> Result<(), Refusal> {
        if !is_for_a_table(order) || view.stage() != Some(Stage::Deployment) {
            return Ok(());
        }
        let (place, cost) = (order.place(), self.cost(&self.asked_for(order)?));
        let (name, spare) = (view.theatre.place_name(place), self.spare(view, Some(place)));
        match !order.is(&FORTIFY) {
            true if order.is(&MAP) && view.holds(place) => refuse!("{name} is mapped already; lay it out as you like."),
            true if !is_own_country(view, place) => {
                refuse!(
                    "A fort, or any square that you map, needs open land in a province whose cities are yours, and {name} is not that."
                )
            }
            true if !self.has_fort_to_spare(view, Some(place)) => {
                refuse!(
                    "You have your {} forts or other squares; to move one, first fortify it with \"nothing\".",
                    self.forts
                )
            }
            false if !view.holds(place) => {
                refuse!("{name} is no city or fort of yours; first order \"map {name}\" or \"build a fort at {name}\".")
            }
            _ if cost > spare => {
                refuse!("That takes {}, and your pool has {} left for {name}.", points(cost), points(spare))
            }
            _ => Ok(()),
        }
    }

    fn received(&self, play: &mut Play, seat: SeatId, order: &Order) {
        play.with_part(|layouts: &mut Layouts, play| {
            if is_for_a_table(order) {
                let pieces = self.asked_for(order).ok().filter(|pieces| !pieces.is_empty() || order.is(&MAP));
                Self::build(layouts, play, play.side_of(seat), order.place(), pieces);
                self.show_plans(layouts, play, play.side_of(seat));
            }
        });
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        play.with_part(|layouts: &mut Layouts, play| match *moment {
            Moment::TurnStart if play.last_date().is_none() => {
                play.theatre.side_ids().for_each(|side| self.show_plans(layouts, play, side));
                let seats = play.theatre.seat_ids().filter(|&seat| play.desk(seat).superior.is_none()).collect();
                play.ask(
                    Stage::Deployment,
                    say!(lay_out = "Lay out your walls"),
                    say!(any_city = "Any city that you leave alone gets ready-made walls."),
                    seats,
                );
            }
            Moment::Answered(Stage::Deployment)
                if play.desks.iter().any(|desk| !desk.picture.knowledge.parts.read::<Pool>().plans.is_empty()) =>
            {
                play.theatre.side_ids().for_each(|side| self.finish(layouts, play, side));
            }
            Moment::BeforeBattle(place) if play.is_fought_ashore(place) => {
                let is_walled = play.places[place.index()].works > 0;
                let laid = layouts.0.iter().filter(|(own, _)| *own == place).flat_map(|(_, pieces)| pieces);
                let pieces: Vec<Piece> = laid.copied().filter(|piece| is_walled || !piece.form.is_works()).collect();
                if !is_walled && pieces.is_empty() {
                    return;
                }
                let is_held = is_walled
                    && play.battle(place).is_some_and(|battle| {
                        battle.kind.is_for_the_ground()
                            && play.is_friendly(battle.party(Role::Defender).forces[0], place)
                    });
                let (terrain, Some(battle)) = (play.map.terrain(place), play.battle_mut(place)) else { return };
                battle.plan = Some(Plan { size: self.table, terrain, pieces, ..Plan::default() });
                if is_held {
                    battle.parties[Role::Defender.index()].modifiers.push(Modifier {
                        value: self.if_walled.into(),
                        why: term!(behind_walls = "behind walls").into(),
                    });
                }
            }
            _ => {}
        });
    }

    fn change_secrets(&self, world: &mut World, Setup { theatre, .. }: &Setup, seat: SeatId) {
        let foreign = theatre.map.towns().filter(|&town| world.holder(town) != Some(theatre.seat(seat).side));
        let walled: Vec<_> = foreign.map(|town| (town, self.ready_made(8, 40_000))).collect();
        world.parts.edit::<Layouts>().0.extend(walled);
    }
}
