use crate::common::stands::*;
use crate::prelude::*;

/// Markers are the only way to destroy a stand: as many as its value for certain, or fewer for a chance.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Markers {}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Spending {
    /// How many sides have had their turn to spend.
    finished: usize,
    /// A side that has to give up a stand of this type.
    doomed: Option<(SideId, TypeId)>,
    /// A prompt is out, and no choice has come of it.
    unanswered: bool,
}

#[typetag::serde(name = "removal.markers")]
impl Part for Spending {}

const RULE: &str = "removal.markers";
const SPENDING: Term = term!(spending_markers = "spending markers");
const CHOOSING: Term = term!(choosing_a_loss = "choosing a loss");
const ENEMYS: Label = mark!(the_enemys_markers = "the enemy's markers: #");
const DOOMED: Label = mark!(to_give_up = "{} to give up");

const SPEND: Verb = Verb {
    key: "spend-markers",
    label: "Spend",
    phrases: &["against # spend # markers", "attack|destroy a? # with # markers"],
    slots: &[Slot::new("Against", SlotKind::UnitType), Slot::new("Markers", SlotKind::Number)],
    effect: Effect::Move,
    when: "at the close of a half-bound, if you have markers",
    help: "As many markers as a stand's value destroy it. Fewer are a gamble, and are spent either way.",
};

const GIVE_UP: Verb = Verb {
    key: "give-up",
    label: "Give it up",
    phrases: &["give up the? stand? at #"],
    slots: &[Slot::new("The one at", SlotKind::Place)],
    when: "when the enemy has destroyed a stand of yours",
    help: "",
    ..SPEND
};

/// Where a side has stands of a type on the field.
fn whereabouts(play: &Play, side: SideId, kind: TypeId) -> Vec<PlaceId> {
    let theatre = play.theatre;
    theatre
        .map
        .named()
        .filter(|&place| theatre.is_on_the_field(place) && play.stands(side, place).any(|unit| unit.kind == kind))
        .collect()
}

fn victim(play: &Play, spender: SideId, kind: TypeId) -> Option<SideId> {
    play.theatre.side_ids().find(|&side| side != spender && !whereabouts(play, side, kind).is_empty())
}

fn destroy(play: &mut Play, (side, kind): (SideId, TypeId), at: PlaceId) {
    let doomed = |(id, force): (ForceId, &Force)| {
        let index = force.units.iter().position(|unit| unit.kind == kind && play.theatre.is_stand(unit));
        index.filter(|_| force.side == side).map(|index| (id, index, force.units[index].clone()))
    };
    let found = play.forces_at(at).find_map(doomed);
    if let Some((stack, index, unit)) = found {
        play.lose(stack, index, unit.strength, "destroyed");
        play.lift(side, &unit.name);
        play.announce(RULE, say!(Notable: of_is = "{} of {} is destroyed at {}", unit.name, side, at));
    }
}

fn spend(spending: &mut Spending, play: &mut Play, side: SideId, kind: TypeId, markers: i64) {
    let target = play.theatre.unit_type(kind);
    play.side_marks(side).add(MARKERS, -markers);
    let test = (markers < target.value.into())
        .then(|| play.roll(&["removal.gamble", &play.theatre.side(side).name], Dice::one(target.value)));
    let succeeds = test.as_ref().is_none_or(|test| test.natural() <= markers);
    let (spent, name) = (count!(markers, count_of_markers = "marker|markers"), target.name.clone());
    match test {
        Some(test) => play.announce(
            "removal.gamble",
            say!(
                gambles_against = "{} gambles {} against {}, with {} chances in {}, and {}",
                side,
                spent,
                name,
                markers,
                target.value,
                if succeeds { term!(wins = "wins") } else { term!(loses = "loses") }
            )
            .on(test),
        ),
        None => play.announce(RULE, say!(Routine: spends_against = "{} spends {} against {}", side, spent, name)),
    }
    spending.doomed = victim(play, side, kind).filter(|_| succeeds).map(|victim| (victim, kind));
}

/// Plays on until a side has a choice to make, or both have finished spending.
fn close_the_turn(spending: &mut Spending, play: &mut Play) {
    let (theatre, mut has_passed) = (play.theatre, std::mem::take(&mut spending.unanswered));
    if let Some(doomed @ (side, kind)) = spending.doomed {
        let places = whereabouts(play, side, kind);
        if places.len() > 1 && !std::mem::take(&mut has_passed) {
            spending.unanswered = true;
            let ask = say!(choose_which = "Choose which {} is destroyed", theatre.unit_type(kind).name.clone());
            return play.ask_at_table(
                side,
                CHOOSING,
                ask,
                say!(if_you = "If you leave it, it is the one furthest from the capital."),
            );
        }
        let capital = theatre.sides.last().map_or(PlaceId(0), |side| side.base);
        places
            .into_iter()
            .max_by_key(|&place| theatre.map.distance(place, capital))
            .into_iter()
            .for_each(|at| destroy(play, doomed, at));
        (spending.doomed, has_passed) = (None, false);
    }
    spending.finished += usize::from(has_passed);
    while spending.finished < theatre.sides.len() {
        let side = SideId::at((play.mover().index() + spending.finished) % theatre.sides.len());
        let markers = play.books[side.index()].marks.get(MARKERS);
        if markers > 0
            && theatre.type_ids().any(|kind| theatre.unit_type(kind).value > 0 && victim(play, side, kind).is_some())
        {
            spending.unanswered = true;
            return play.ask_at_table(
                side,
                SPENDING,
                say!(spend_or_keep = "Spend or keep your {}", count!(markers, count_of_markers = "marker|markers")),
                say!(you_keep = "You keep whatever you have not spent when you are done."),
            );
        }
        spending.finished += 1;
    }
    spending.finished = 0;
}

pub static LISTING: Listing = Listing::of::<Markers>("removal.markers")
    .needs(&[provision::STACKS])
    .verbs(&[&SPEND, &GIVE_UP])
    .cues(&[Cue::StepEnd, Cue::Look]);

impl Mechanic for Markers {
    fn offer(&self, view: &View, offers: &mut Offers) {
        if !view.is_in_phase(SPENDING) && !view.is_in_phase(CHOOSING) {
            return;
        }
        let (theatre, marks) = (view.theatre, &view.knowledge.books.marks);
        for kind in theatre.type_ids() {
            let (name, value) = (&theatre.unit_type(kind).name, i64::from(theatre.unit_type(kind).value));
            let has_it = |force: &&Sighting| {
                force.kind == ForceKind::Stack
                    && force.units.iter().any(|unit| unit.kind == kind && theatre.is_stand(unit))
            };
            let places = |is_own| {
                view.forces()
                    .map(|(_, force)| force)
                    .filter(has_it)
                    .filter(move |force| (Some(force.side) == view.side()) == is_own)
                    .filter_map(|force| force.at)
                    .filter(|&at| theatre.is_on_the_field(at))
            };
            let stake = |markers: i64| {
                let note = if markers == value {
                    "certain".into()
                } else {
                    format!("{markers} in {value}, or {}%", prose::percent(markers, value)).into()
                };
                Candidate {
                    note: Some(note),
                    // Stands count in a melee whatever their value, so the cheapest are the best to destroy.
                    worth: if markers == value { (20 - value as i32).max(1) } else { -1 },
                    ..Value::Number(markers).into()
                }
            };
            if view.is_in_phase(SPENDING) && places(false).next().is_some() {
                offers.add(
                    &SPEND,
                    None,
                    [
                        Choices::one_of([Value::UnitType(kind)]),
                        Choices::one_of((1..=marks.get(MARKERS).min(value)).rev().map(stake)),
                    ],
                );
            } else if view.is_in_phase(CHOOSING) && marks.has(DOOMED.term.of(name)) {
                // The further a stand is from the capital, the less it is missed.
                let remoteness =
                    |place| theatre.sides.last().map_or(0, |side| theatre.map.distance(place, side.base).min(9));
                let loss = |place| Candidate::rated(Value::Place(place), remoteness(place) as i32);
                offers.add(&GIVE_UP, None, [Choices::one_of(places(true).map(loss))]);
            }
        }
    }

    fn received(&self, play: &mut Play, seat: SeatId, order: &Order) {
        play.with_part(|spending: &mut Spending, play| {
            if order.is(&SPEND) {
                spend(spending, play, play.side_of(seat), order.unit_type(), order.number());
            } else if let Some(doomed) = spending.doomed.take() {
                destroy(play, doomed, order.place());
            }
            spending.unanswered = false;
        });
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        play.with_part(|spending: &mut Spending, play| match moment {
            Moment::StepEnd => close_the_turn(spending, play),
            Moment::Look => {
                let all: i64 = play.books.iter().map(|books| books.marks.get(MARKERS)).sum();
                let theatre = play.theatre;
                for (side, books) in theatre.side_ids().zip(play.affairs().books) {
                    books.marks.set(ENEMYS, all - books.marks.get(MARKERS));
                    for kind in theatre.type_ids() {
                        books.marks.set(
                            DOOMED.term.of(&theatre.unit_type(kind).name),
                            (spending.doomed == Some((side, kind))).into(),
                        );
                    }
                }
            }
            _ => {}
        });
    }
}
