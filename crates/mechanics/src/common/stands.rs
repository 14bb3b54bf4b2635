//! Single stands, which go from one stack to another, and are played at the table an order at a time.

use crate::prelude::*;

/// The mark in a side's books for what it has earned by shooting and melee, and spends to destroy stands.
pub const MARKERS: Label = mark!(markers = "markers: #");
/// The mark of a piece that has come to where it is straight from off the field, this turn.
pub const ENTERING: Label = mark!(entering = "entering");

/// The most stands of a side that one place holds, as everyone knows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StackingLimit(pub usize);

#[typetag::serde(name = "movement.stacks.limit")]
impl Part for StackingLimit {}

/// The account through which a piece passes from one stack to another.
const MOVING: &str = "between forces";

#[ext(Stands)]
pub impl Play<'_> {
    /// Asks a side for one order at the table. The mechanic then has the same moment again, to see what is left to do.
    fn ask_at_table(&mut self, side: SideId, phase: Term, ask: Line, default: Line) {
        let prompt = Prompt { phase: Some(phase), ..Prompt::new(Stage::Table, ask, default) };
        self.prompt(prompt, self.theatre.seats_of(side).collect());
        self.repeat();
    }

    /// Where the sides play turn about, the one whose turn it is.
    fn mover(&self) -> SideId {
        SideId::at(self.clock.turn.index() % self.theatre.sides.len())
    }

    /// Tells everyone at once, as befits a game on a board.
    fn announce(&mut self, rule: &'static str, line: Line) {
        self.hold(Event::new(rule, line, Audience::Public));
    }

    /// A side's stands and generals at a place, or with none in its rally zone.
    fn pieces(&self, side: SideId, at: Option<PlaceId>) -> impl Iterator<Item = &Unit> + Clone {
        let stacks = self
            .roster()
            .filter(move |(_, force)| force.side == side && force.at == at && force.kind == ForceKind::Stack);
        stacks.flat_map(|(_, force)| &force.units).filter(|unit| !unit.strength.is_zero())
    }

    fn stands(&self, side: SideId, at: PlaceId) -> impl Iterator<Item = &Unit> + Clone {
        self.pieces(side, Some(at)).filter(|unit| self.theatre.is_stand(unit))
    }

    /// A side other than this one that has stands at a place.
    fn foe_at(&self, side: SideId, at: PlaceId) -> Option<SideId> {
        self.theatre.side_ids().find(|&other| other != side && self.stands(other, at).next().is_some())
    }

    /// A side's stack at a place, or with none its rally zone. One that has been emptied there before is used again.
    fn stack(&mut self, side: SideId, at: Option<PlaceId>) -> ForceId {
        let place = at.map_or("Rally zone", |at| {
            if self.theatre.is_on_the_field(at) { self.theatre.place_name(at) } else { "Reserve" }
        });
        let name = format!("{place} ({})", self.theatre.side(side).title());
        let is_own = |force: &Force| force.side == side && force.kind == ForceKind::Stack;
        if let Some((id, _)) = self.roster().find(|(_, force)| is_own(force) && force.at == at) {
            return id;
        }
        let name = self.free_name(|number| if number == 1 { name.clone() } else { format!("{name} {number}") });
        let Some(old) = self.forces.iter().position(|force| is_own(force) && force.name == name) else {
            return self.raise(name, side, ForceKind::Stack, at);
        };
        self.reinstate(ForceId::at(old), at);
        ForceId::at(old)
    }

    /// Takes a piece off its stack, and the stack off the map if that was all of it.
    fn lift(&mut self, side: SideId, name: &Name) -> Option<Unit> {
        let find = |(id, force): (ForceId, &Force)| Some((id, force.unit_named(name).filter(|_| force.side == side)?));
        let (stack, index) = self.roster().find_map(find)?;
        let unit = self.change_units(stack, MOVING, |units| units.remove(index));
        if self.force(stack).units.is_empty() {
            self.strike_off(stack);
        }
        Some(unit)
    }

    /// Puts a piece at a place, or with none in its rally zone, and gives it these marks.
    fn shift(&mut self, side: SideId, name: &Name, to: Option<PlaceId>, marks: &[Label]) {
        if let Some(mut unit) = self.lift(side, name) {
            marks.iter().for_each(|mark| unit.marks.set(mark.clone(), 1));
            let stack = self.stack(side, to);
            self.change_units(stack, MOVING, |units| units.push(unit));
        }
    }

    /// A side whose stands are alone at a place has it, and any enemy general who is caught there falls back.
    fn occupy(&mut self, side: SideId, at: PlaceId) {
        if self.stands(side, at).next().is_none() || self.foe_at(side, at).is_some() {
            return;
        }
        for other in self.theatre.side_ids().filter(|&other| other != side) {
            let generals: Vec<Name> = self.pieces(other, Some(at)).map(|unit| unit.name.clone()).collect();
            self.fall_back(other, at, &generals);
        }
        if self.holder(at) != Some(side) {
            if self.map.is_town(at) {
                self.announce("movement.taking", say!(Great: falls_to = "{} falls to {}", at, side));
            }
            self.capture(at, side);
        }
    }

    /// Sends pieces to the next place that is free of the enemy and has room, nearest home first, or else to the rally zone.
    fn fall_back(&mut self, side: SideId, from: PlaceId, pieces: &[Name]) {
        let (theatre, home) = (self.theatre, self.theatre.side(side).base);
        let homeward = |place| {
            if theatre.is_on_the_field(home) {
                theatre.map.distance(place, home)
            } else {
                u32::MAX - theatre.sides.last().map_or(0, |foe| theatre.map.distance(place, foe.base))
            }
        };
        let mut ways = theatre.one_road_from(from);
        ways.sort_by_key(|&place| (homeward(place), self.holder(place) != Some(side)));
        let mut last = None;
        for name in pieces {
            let Some(unit) = self.pieces(side, Some(from)).find(|unit| unit.name == *name) else { continue };
            let is_open = |&to: &PlaceId| {
                self.foe_at(side, to).is_none()
                    && (!theatre.is_stand(unit)
                        || self.stands(side, to).count() < self.public.knowledge.parts.read::<StackingLimit>().0)
            };
            let to = if unit.marks.has(ENTERING) {
                Some(home)
            } else {
                last.into_iter().chain(ways.iter().copied()).find(is_open)
            };
            let line = match to {
                Some(to) if theatre.is_on_the_field(to) => {
                    say!(Routine: falls_back = "{} of {} falls back to {}", name, side, to)
                }
                Some(_) => say!(Routine: falls_back_off = "{} of {} falls back off the field", name, side),
                None => {
                    say!(nowhere_fall = "{} of {} has nowhere to fall back to, and goes to the rally zone", name, side)
                }
            };
            self.announce("movement.falling-back", line);
            self.shift(side, name, to, &[]);
            last = to.filter(|&to| theatre.is_on_the_field(to)).or(last);
            last.into_iter().for_each(|to| self.occupy(side, to));
        }
    }
}

#[ext(Field)]
pub impl Theatre {
    /// Whether a unit is a stand, and not a general.
    fn is_stand(&self, unit: &Unit) -> bool {
        self.unit_type(unit.kind).apart.is_none() && !unit.strength.is_zero()
    }

    /// The places one road away. From off the field that is every place where a road comes in.
    fn one_road_from(&self, place: PlaceId) -> Vec<PlaceId> {
        let starts: Vec<PlaceId> = if self.is_on_the_field(place) {
            vec![place]
        } else {
            self.map.named().filter(|&edge| !self.is_on_the_field(edge)).collect()
        };
        starts
            .into_iter()
            .flat_map(|start| self.map.neighbours(start))
            .filter(|&next| self.is_on_the_field(next))
            .collect()
    }
}

#[ext(Stacked)]
pub impl View<'_> {
    fn stacking_limit(&self) -> usize {
        self.knowledge.parts.read::<StackingLimit>().0
    }

    /// How many stands of this side, and of any other, are at a place.
    fn stands_at(&self, place: PlaceId, side: SideId) -> [usize; 2] {
        let mut counts = [0; 2];
        for (_, force) in self.forces().filter(|(_, force)| force.at == Some(place)) {
            counts[usize::from(force.side != side)] +=
                force.units.iter().filter(|unit| self.theatre.is_stand(unit)).count();
        }
        counts
    }
}
