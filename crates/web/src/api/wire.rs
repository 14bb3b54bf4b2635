//! The JSON that scripts and bots read. Fields may be added, but none is ever renamed or removed. The comments here
//! are its documentation in the OpenAPI file.

use std::collections::BTreeMap;

use galloper_club::{Campaign, Due, Received, Result, Viewer, standings, wording};
use galloper_view::{self as view, Choices, ForceKind, Marks, Posture, SeatId, Strength, View, prose};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Number;

use super::games::{Game, Standing};

/// The campaign, so far as the viewer knows it.
#[derive(Serialize, JsonSchema)]
pub struct Situation {
    turn: String,
    over: bool,
    winners: Vec<String>,
    /// A sentence on what is awaited.
    status: String,
    /// When orders are due, in UTC, if the clock is running.
    deadline: Option<String>,
    /// The places where one is waiting.
    battles: Vec<String>,
    /// Every battle that the viewer knows of, oldest first.
    games: Vec<Game>,
    /// Each side's record in those, the leader first.
    standings: Vec<Standing>,
    /// The viewer's own, or for the umpire all.
    seats: Vec<Seat>,
    coalitions: Vec<Vec<String>>,
    house_counters: Vec<Counter>,
    /// Enemies whom nobody has named.
    contacts: Vec<Contact>,
    /// On a grid, only the squares that have a name or a holder.
    places: Vec<Place>,
    forces: Vec<Force>,
}

#[derive(Serialize, JsonSchema)]
struct Seat {
    name: String,
    /// `deployment`, `orders`, `rest` or `table`.
    wanted: Option<String>,
    must_decide: bool,
    orders: Vec<String>,
    money: i64,
    counters: BTreeMap<String, i64>,
}

#[derive(Serialize, JsonSchema)]
struct Counter {
    name: String,
    on: Option<String>,
    value: i64,
}

#[derive(Serialize, JsonSchema)]
struct Contact {
    at: String,
    side: String,
    strength: Option<Number>,
    seen: String,
    source: String,
}

#[derive(Serialize, JsonSchema)]
struct Place {
    name: String,
    holder: Option<String>,
    works: u8,
    store: i64,
    routes: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
struct Force {
    name: String,
    side: String,
    at: Option<String>,
    /// If it has left that place, the one at the other end of its road.
    toward: Option<String>,
    /// And how far along the road it is.
    metres_along: Option<u32>,
    posture: &'static str,
    strength: Option<Number>,
    days_of_food: Option<i64>,
    /// Such as `troops`, `general`, `stack` or `stores depot`.
    kind: &'static str,
    with: Option<String>,
    in_sight: bool,
    has_left: bool,
    seen: String,
    source: String,
    units: Vec<Unit>,
    counters: BTreeMap<String, i64>,
    commanders: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
struct Unit {
    name: String,
    r#type: String,
    strength: Option<Number>,
    formations: Vec<String>,
    description: String,
    experience: u32,
    rank: Option<String>,
    honours: Vec<String>,
    scars: Vec<String>,
}

/// An order that can be given now.
#[derive(Serialize, JsonSchema)]
pub struct Offer {
    verb: &'static str,
    force: Option<String>,
    /// The order, with `{0}`, `{1}` and so on where a value for each slot goes.
    template: String,
    cost: i64,
    slots: Vec<Slot>,
}

#[derive(Serialize, JsonSchema)]
struct Slot {
    label: String,
    values: Vec<String>,
    /// Whether the value must be among `values`. If not, those are only suggestions.
    closed: bool,
    /// The least and the most, for a number.
    range: Option<[i64; 2]>,
}

#[derive(Serialize, JsonSchema)]
pub struct Dispatch {
    /// `result`, `receipt`, `letter`, `proclamation`, `thread`, `amendment` or `notice`.
    kind: String,
    turn: String,
    at: String,
    text: String,
    details: Vec<String>,
    body: Option<String>,
    clause: Option<String>,
    withdrawn: bool,
}

fn strength(strength: Strength) -> Option<Number> {
    if strength.is_whole() {
        Some(strength.rounded_down().into())
    } else {
        Number::from_f64(strength.0 as f64 / 1000.0)
    }
}

fn counters(marks: &Marks) -> BTreeMap<String, i64> {
    marks.iter().map(|(name, count)| (name.to_string(), count)).collect()
}

fn word(variant: impl std::fmt::Debug) -> String {
    format!("{variant:?}").to_lowercase()
}

fn force(view: &View, force: &view::Sighting) -> Force {
    let (theatre, [seen, source]) = (view.theatre, prose::provenance(view.theatre, force.seen, &force.source));
    let unit = |unit: &view::Unit| Unit {
        name: unit.name.to_string(),
        r#type: theatre.unit_type(unit.kind).name.clone(),
        strength: strength(unit.strength),
        formations: unit.formations().iter().map(ToString::to_string).collect(),
        description: unit.career().description.clone(),
        experience: unit.career().experience,
        rank: unit.career().ranks.last().map(ToString::to_string),
        honours: unit.career().honours.iter().map(|it| it.name.clone()).collect(),
        scars: unit.career().scars.iter().map(|it| it.name.clone()).collect(),
    };
    Force {
        name: force.name.to_string(),
        side: theatre.side(force.side).name.to_string(),
        at: force.at.map(|place| theatre.place_name(place).into()),
        toward: force.part_way.map(|way| theatre.place_name(way.toward).into()),
        metres_along: force.part_way.map(|way| way.gone.0),
        posture: match force.posture {
            Posture::InTheField => "in the field",
            Posture::Besieged => "besieged",
            Posture::Besieging { .. } => "besieging",
        },
        strength: force
            .size()
            .or((force.kind == ForceKind::General || force.at.is_none()).then_some(Strength::ZERO))
            .and_then(strength),
        days_of_food: galloper_mechanics::days_of_food(theatre, force),
        kind: match force.kind {
            ForceKind::Troops => "troops",
            ForceKind::Detachment => "detachment",
            ForceKind::General => "general",
            ForceKind::Boats => "boats",
            ForceKind::Rear(rear) => rear.sort.name.words(),
            ForceKind::Stack => "stack",
        },
        with: force.with.as_deref().map(Into::into),
        in_sight: view.is_in_sight(force),
        has_left: view.has_left(force),
        seen,
        source,
        units: force.units.iter().map(unit).collect(),
        counters: counters(&force.marks),
        commanders: force.officers.iter().map(|officer| officer.name.to_string()).collect(),
    }
}

impl Situation {
    pub fn of(campaign: &Campaign, viewer: Option<SeatId>) -> Result<Self> {
        let (game, theatre) = (&campaign.game, campaign.game.theatre());
        let truth = viewer.map_or_else(|| game.truth(), |_| view::Knowledge::default());
        let view = viewer.map_or_else(|| game.view_of(&truth), |seat| game.view(seat));
        let (place_name, side_name) =
            (|id| theatre.place_name(id).to_owned(), |&id: &view::SideId| theatre.side(id).name.to_string());
        let seat = |id: SeatId| {
            let own = game.view(id);
            let books = if viewer.is_some() {
                &own.knowledge.books
            } else {
                &game.world().books[theatre.seat(id).side.index()]
            };
            Seat {
                name: campaign.seat_name(id).into(),
                wanted: own.stage().map(word),
                must_decide: own.knowledge.prompt.as_ref().is_some_and(|prompt| prompt.pressing),
                orders: own.orders.iter().map(|order| game.rules().read_back(&own, order)).collect(),
                money: books.money,
                counters: counters(&books.marks),
            }
        };
        let contact = |it: &view::Contact| {
            let [seen, source] = prose::provenance(theatre, it.seen, &it.source);
            Contact {
                at: place_name(it.at),
                side: side_name(&it.side),
                strength: it.size.and_then(strength),
                seen,
                source,
            }
        };
        let place = |id| {
            let state = view.place(id);
            Place {
                name: place_name(id),
                holder: state.holder.as_ref().map(side_name),
                works: state.works,
                store: state.store.rounded_down(),
                routes: theatre.map.neighbours(id).map(place_name).collect(),
            }
        };
        let mut battles: Vec<_> = view.knowledge.battles.iter().map(|battle| battle.place).collect();
        battles.extend(view.knowledge.league.challenges.iter().filter_map(|game| game.stake));
        battles.extend(
            viewer
                .into_iter()
                .flat_map(|seat| campaign.battles_to_report(seat))
                .filter(|place| !battles.contains(place))
                .collect::<Vec<_>>(),
        );
        let reader = viewer.map_or(Viewer::Umpire, Viewer::Seat);
        let games = campaign.games(reader)?;
        Ok(Self {
            turn: view.date().label.clone(),
            over: view.is_over(),
            winners: view.knowledge.verdict.iter().flat_map(|verdict| &verdict.winners).map(side_name).collect(),
            status: viewer.map_or_else(|| campaign.status_with_disputes(), |seat| campaign.wanted(seat)),
            deadline: if let Due::Orders(time) = campaign.due() { Some(format!("{time:.0}")) } else { None },
            battles: battles.into_iter().map(place_name).collect(),
            games: games.iter().map(|game| Game::of(campaign, game, reader)).collect(),
            standings: standings(&view, &games).into_iter().map(|row| Standing::of(theatre, row)).collect(),
            seats: theatre.seat_ids().filter(|&id| viewer.is_none_or(|own| own == id)).map(seat).collect(),
            coalitions: view
                .knowledge
                .coalitions
                .all()
                .iter()
                .map(|members| members.iter().map(side_name).collect())
                .collect(),
            house_counters: view
                .knowledge
                .parts
                .read::<galloper_mechanics::house::Readings>()
                .0
                .iter()
                .map(|it| Counter {
                    name: it.name.to_string(),
                    on: it.on.as_deref().map(Into::into),
                    value: it.value.unwrap_or(1),
                })
                .collect(),
            contacts: view.contacts().map(contact).collect(),
            places: wording::notable_places(&view).into_iter().map(place).collect(),
            forces: view.forces().map(|(_, sighting)| force(&view, sighting)).collect(),
        })
    }
}

impl Offer {
    pub fn all(campaign: &Campaign, seat: SeatId) -> Vec<Self> {
        let view = campaign.game.view(seat);
        let slot = |(label, _, choices): (&str, _, &Choices)| Slot {
            label: label.into(),
            values: choices.candidates().iter().map(|it| prose::value(&view, &it.value)).collect(),
            closed: matches!(choices, Choices::OneOf(_) | Choices::SomeOf(_) | Choices::Given(_)),
            range: if let &Choices::Between(least, most) = choices { Some([least, most]) } else { None },
        };
        let one = |offer: &view::Offer| {
            let force = offer.subject.map(|handle| view.force(handle).name.to_string());
            let words = prose::phrase(
                offer.verb,
                force.as_deref().unwrap_or_default(),
                "",
                (0..offer.choices.len()).map(|index| format!("{{{index}}}")),
            );
            Self {
                verb: offer.verb.key,
                force,
                template: format!("{}{words}", if offer.then { "then " } else { "" }),
                cost: offer.cost,
                slots: offer.slots().map(slot).collect(),
            }
        };
        campaign.game.rules().offers(&view).iter().map(one).collect()
    }
}

impl From<Received> for Dispatch {
    fn from(
        Received { dispatch: view::Dispatch { kind, turn, text, details, body, clause, .. }, at, withdrawn }: Received,
    ) -> Self {
        Self { kind: word(kind), turn, at, text, details, body, clause, withdrawn }
    }
}
