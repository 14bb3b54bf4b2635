mod deploying;
mod hooks;
mod rating;

pub use hooks::LISTING;

use std::collections::BTreeMap;
use std::num::NonZeroU8;

use crate::common::paces::goes_as;
use crate::common::stands::*;
use crate::prelude::*;

const DEPLOYING: Term = term!(deploying = "deploying");

/// Stands move singly or together, a road or two a turn, and only so many can be at one place.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Stacks {
    /// For each side. Generals do not count.
    #[schemars(title = "Most at a junction", transform = counts("stands"))]
    most_at_a_junction: NonZeroU8,
    /// By a unit's tag.
    #[schemars(title = "A turn's move", transform = counts("roads"))]
    roads: BTreeMap<String, NonZeroU8>,
    /// How many each side is given.
    #[schemars(title = "Generals", transform = counts("generals"))]
    generals: u8,
    /// They are of the type of unit that has this tag.
    #[schemars(title = "Tag of generals")]
    general_tag: String,
}

/// A prompt is out, and no move has come of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Unanswered(pub bool);

#[typetag::serde(name = "movement.stacks")]
impl Part for Unanswered {}

const RULE: &str = "movement.stacks";
const MOVING: Term = term!(moving = "moving");
const MOVED: Label = mark!(moved = "moved");

const MOVE: Verb = Verb {
    key: "move-stands",
    label: "Move",
    phrases: &["@ moves|goes|marches to # with #", "@ attacks # with #", "from @ to # move #"],
    slots: &[Slot::new("To", SlotKind::Place), Slot::new("With", SlotKind::Roster)],
    effect: Effect::Move,
    when: "while you are moving or deploying, for a stack with stands that have not yet moved",
    help: "Moving in on the enemy's stands starts a melee, which is fought when the moves and the shooting are done.",
};

/// A place that a stack's pieces can get to.
struct Reach {
    to: PlaceId,
    /// The places entered, or none in deployment.
    path: Vec<PlaceId>,
    room: usize,
    is_attack: bool,
}

fn unmoved(force: &Sighting) -> impl Iterator<Item = &Unit> + Clone {
    force.units.iter().filter(|unit| !unit.marks.has(MOVED) && !unit.strength.is_zero())
}

fn roster<'a>(units: impl Iterator<Item = &'a Unit>) -> Vec<(TypeId, u32)> {
    let mut counts = BTreeMap::new();
    units.for_each(|unit| *counts.entry(unit.kind).or_default() += 1);
    counts.into_iter().collect()
}

impl Stacks {
    fn range(&self, theatre: &Theatre, force: &Sighting, kind: TypeId) -> usize {
        self.roads
            .iter()
            .filter(|(tag, _)| goes_as(theatre.unit_type(kind), tag, &self.roads))
            .map(|(_, roads)| force.pace.steps(roads.get()))
            .max()
            .unwrap_or(force.pace.steps(1))
    }

    /// Every place within the longest move, by the shortest way that passes through no full junction and no enemy.
    fn reaches(&self, view: &View, side: SideId, from: PlaceId) -> Vec<Reach> {
        let (theatre, most) = (view.theatre, usize::from(self.most_at_a_junction.get()));
        let reach = |to, path| {
            let [own, enemy] = view.stands_at(to, side);
            Reach { to, path, room: most.saturating_sub(own), is_attack: enemy > 0 }
        };
        if view.is_in_phase(DEPLOYING) {
            return theatre
                .map
                .named()
                .filter(|&to| to != from && theatre.is_on_the_field(to))
                .map(|to| reach(to, Vec::new()))
                .filter(|reach| !reach.is_attack)
                .collect();
        }
        let stacks = view.forces().filter(|(_, force)| force.side == side && force.at == Some(from));
        let longest = stacks
            .flat_map(|(_, force)| self.roads.values().map(|roads| force.pace.steps(roads.get())))
            .max()
            .unwrap_or(1);
        let mut found: Vec<Reach> = theatre.one_road_from(from).into_iter().map(|to| reach(to, vec![to])).collect();
        let mut index = 0;
        while let Some(by) = found.get(index) {
            let (can_pass, path) = (by.room > 0 && !by.is_attack && by.path.len() < longest, by.path.clone());
            for to in theatre.one_road_from(by.to).into_iter().filter(|&to| can_pass && to != from) {
                if found.iter().all(|other| other.to != to) {
                    found.push(reach(to, [&path[..], &[to]].concat()));
                }
            }
            index += 1;
        }
        found
    }

    /// The likeliest choices of what to send: all that can go, and then each type by itself.
    fn parties(&self, theatre: &Theatre, force: &Sighting, reach: &Reach) -> Vec<Candidate> {
        let able = unmoved(force).filter(|unit| self.range(theatre, force, unit.kind) >= reach.path.len());
        let (mut stands, generals): (Vec<&Unit>, Vec<&Unit>) = able.partition(|unit| theatre.is_stand(unit));
        stands.sort_by_key(|unit| std::cmp::Reverse(theatre.unit_type(unit.kind).value));
        let best = || stands.iter().copied().take(reach.room);
        let general = generals.iter().copied().take(1);
        let by_type = roster(stands.iter().copied())
            .into_iter()
            .flat_map(|(kind, count)| (1..=count.min(reach.room as u32)).rev().map(move |count| vec![(kind, count)]));
        let led = roster(stands.iter().copied()).into_iter().map(|(kind, _)| {
            roster(stands.iter().copied().filter(|unit| unit.kind == kind).take(reach.room).chain(general.clone()))
        });
        let led: Vec<_> = led.filter(|_| reach.room > 0).collect();
        let is_escorted = !reach.is_attack || best().next().is_some();
        let whole = [roster(best().chain(general.clone().filter(|_| is_escorted))), roster(best())];
        let mut parties: Vec<Candidate> = Vec::new();
        for party in whole
            .into_iter()
            .chain(led)
            .chain(by_type)
            .chain([roster(general.filter(|_| !reach.is_attack))])
            .filter(|party| !party.is_empty())
            .map(Value::Roster)
        {
            if parties.iter().all(|other| other.value != party) {
                parties.push(Candidate { worth: -(parties.len() as i32), ..party.into() });
            }
        }
        parties
    }

    fn carry_out(&self, play: &mut Play, seat: SeatId, force: ForceId, order: &Order) {
        let (stack, view, to) = (play.force(force), play.view(seat), order.place());
        let (Some(from), side, is_deploying) = (stack.at, stack.side, view.is_in_phase(DEPLOYING)) else {
            return;
        };
        let path = self
            .reaches(&view, side, from)
            .into_iter()
            .find(|reach| reach.to == to)
            .map(|reach| reach.path)
            .unwrap_or_default();
        let of_type = |&(kind, count): &(TypeId, u32)| {
            stack
                .units
                .iter()
                .filter(move |unit| unit.kind == kind && !unit.marks.has(MOVED) && !unit.strength.is_zero())
                .take(count as usize)
        };
        let pieces: Vec<Name> = order.roster().iter().flat_map(of_type).map(|unit| unit.name.clone()).collect();
        let is_entering = !play.theatre.is_on_the_field(from);
        let marks: &[Label] = if is_deploying {
            &[]
        } else if is_entering && path.len() == 1 {
            &[MOVED, ENTERING]
        } else {
            &[MOVED]
        };
        let who = prose::roster(play.theatre, order.roster());
        play.announce(
            RULE,
            match (is_deploying, is_entering) {
                (true, _) => say!(puts_at = "{} puts {} at {}", side, who, to),
                (_, true) => say!(brings = "{} brings {} on to {}", side, who, to),
                _ => say!(moves = "{} moves {} from {} to {}", side, who, from, to),
            },
        );
        for place in if is_deploying { vec![to] } else { path } {
            pieces.iter().for_each(|name| play.shift(side, name, Some(place), marks));
            play.occupy(side, place);
        }
    }
}
