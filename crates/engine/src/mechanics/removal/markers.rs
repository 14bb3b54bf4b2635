use galloper_view::TypeId;

use crate::mechanics::prelude::*;

/// Markers are the only way to destroy a stand: as many as its value for certain, or fewer for a chance.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Markers {}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Spending {
    /// How many sides have had their turn to spend.
    finished: usize,
    /// A side that has to give up a stand of this type.
    doomed: Option<(SideId, TypeId)>,
    /// A prompt is out, and no choice has come of it.
    unanswered: bool,
}

const RULE: &str = "removal.markers";
const SPENDING: &str = "spending markers";
const CHOOSING: &str = "choosing a loss";
const ENEMYS: &str = "the enemy's markers";
const DOOMED: &str = "to give up";

const SPEND: Verb = Verb {
    key: "spend-markers",
    label: "Spend",
    phrases: &["against # spend # markers", "attack|destroy a? # with # markers"],
    slots: &[Slot::new("Against", SlotKind::UnitType), Slot::new("Markers", SlotKind::Number)],
    effect: Effect::Immediate,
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
    let name = play.stands(side, at).find(|unit| unit.kind == kind).map(|unit| unit.name.clone());
    if let Some(unit) = name.and_then(|name| play.lift(side, &name)) {
        play.world.ledger.lose(side, unit.strength, "destroyed");
        play.announce(RULE, say!("{} of {} is destroyed at {}", unit.name, side, at));
    }
}

fn spend(spending: &mut Spending, play: &mut Play, side: SideId, kind: TypeId, markers: i64) {
    let target = play.theatre.unit_type(kind);
    play.world.books[side.index()].marks.add(World::MARKERS, -markers);
    let test = (markers < target.value.into())
        .then(|| play.roll(&["removal.gamble", &play.theatre.side(side).name], Dice::one(target.value)));
    let succeeds = test.as_ref().is_none_or(|test| test.natural() <= markers);
    let (spent, name) = (prose::count(markers, "marker", "markers"), target.name.clone());
    match test {
        Some(test) => play.announce(
            "removal.gamble",
            say!(
                "{} gambles {} against {}, with {} chances in {}, and {}",
                side,
                spent,
                name,
                markers,
                i64::from(target.value),
                if succeeds { "wins" } else { "loses" }
            )
            .on(test),
        ),
        None => play.announce(RULE, say!("{} spends {} against {}", side, spent, name)),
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
            let ask = format!("Choose which {} is destroyed", theatre.unit_type(kind).name);
            return play.ask_at_table(side, CHOOSING, ask, "If you leave it, it is the one furthest from the capital.");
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
        let markers = play.world.books[side.index()].marks.get(World::MARKERS);
        if markers > 0
            && theatre.type_ids().any(|kind| theatre.unit_type(kind).value > 0 && victim(play, side, kind).is_some())
        {
            spending.unanswered = true;
            return play.ask_at_table(
                side,
                SPENDING,
                format!("Spend or keep your {}", prose::count(markers, "marker", "markers")),
                "You keep whatever you have not spent when you are done.",
            );
        }
        spending.finished += 1;
    }
    spending.finished = 0;
}

impl Mechanic for Markers {
    type State = Spending;
    const NEEDS: &[Provision] = &[Provision::Stacks];
    const VERBS: &[&Verb] = &[&SPEND, &GIVE_UP];
    const CUES: &[Cue] = &[Cue::StepEnd, Cue::Look];

    fn offer(&self, view: &View, offers: &mut Offers) {
        if !view.is_in_phase(SPENDING) && !view.is_in_phase(CHOOSING) {
            return;
        }
        let (theatre, marks) = (view.theatre, &view.knowledge.books.marks);
        for kind in theatre.type_ids() {
            let (name, value) = (&theatre.unit_type(kind).name, i64::from(theatre.unit_type(kind).value));
            let has_it = |force: &&galloper_view::Sighting| {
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
                offers.push(Offer::new(
                    &SPEND,
                    None,
                    vec![
                        Choices::one_of([Value::UnitType(kind)]),
                        Choices::one_of((1..=marks.get(World::MARKERS).min(value)).rev().map(stake)),
                    ],
                ));
            } else if view.is_in_phase(CHOOSING) && marks.has(&format!("{name} {DOOMED}")) {
                // The further a stand is from the capital, the less it is missed.
                let remoteness =
                    |place| theatre.sides.last().map_or(0, |side| theatre.map.distance(place, side.base).min(9));
                let loss = |place| Candidate { worth: remoteness(place) as i32, ..Value::Place(place).into() };
                offers.push(Offer::new(&GIVE_UP, None, vec![Choices::one_of(places(true).map(loss))]));
            }
        }
    }

    fn received(&self, spending: &mut Spending, play: &mut Play, seat: SeatId, order: &Order) {
        match &order.values[..] {
            [kind, markers] if order.is(&SPEND) => {
                spend(spending, play, play.side_of(seat), kind.unit_type(), markers.number())
            }
            [at] if order.is(&GIVE_UP) => {
                spending.doomed.take().into_iter().for_each(|doomed| destroy(play, doomed, at.place()))
            }
            _ => return,
        }
        spending.unanswered = false;
    }

    fn on(&self, spending: &mut Spending, play: &mut Play, moment: &Moment) {
        match moment {
            Moment::StepEnd => close_the_turn(spending, play),
            Moment::Look => {
                let all: i64 = play.world.books.iter().map(|books| books.marks.get(World::MARKERS)).sum();
                for (side, books) in play.theatre.side_ids().zip(&mut play.world.books) {
                    books.marks.set(ENEMYS, all - books.marks.get(World::MARKERS));
                    for kind in play.theatre.type_ids() {
                        books.marks.set(
                            format!("{} {DOOMED}", play.theatre.unit_type(kind).name),
                            (spending.doomed == Some((side, kind))).into(),
                        );
                    }
                }
            }
            _ => {}
        }
    }
}
