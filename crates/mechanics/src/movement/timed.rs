use std::collections::BTreeMap;
use std::num::NonZeroU8;

use super::{outlook_of_march, suggestions, vet_destination};
use crate::common::paces::goes_as;
use crate::prelude::*;

/// A move is so many ticks, and each step takes its share of them, so that everyone marches together square by square.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Timed {
    /// Each step takes its share of them, so that formations cannot pass through each other.
    #[schemars(title = "Ticks in a move", transform = counts("ticks"))]
    ticks: NonZeroU8,
    /// For any troops.
    #[schemars(title = "A move by rail", transform = counts("squares"))]
    squares_by_rail: NonZeroU8,
    /// By a unit's tag.
    #[schemars(title = "A move on the march")]
    paces: BTreeMap<String, Pace>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Pace {
    /// How far they go in a move along one.
    #[schemars(title = "By road", transform = counts("squares"))]
    road: NonZeroU8,
    /// How far they go in a move off the roads.
    #[schemars(title = "Across country", transform = counts("squares"))]
    country: NonZeroU8,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Move {
    /// The tick at which each force makes each step that it has left.
    timings: Vec<(ForceId, Vec<u32>)>,
    /// Where each set out from, until its march is reported.
    unreported: Vec<(ForceId, PlaceId)>,
}

#[typetag::serde(name = "movement.timed")]
impl Part for Move {}

const RULE: &str = "movement.timed";
const BY_RAIL: Term = term!(by_rail_where_it_can = "by rail where it can");
const MANNERS: &[Term] = &[BY_RAIL, term!(on_foot = "on foot")];

const MARCH: Verb = Verb {
    key: "march",
    label: "March",
    phrases: &["@at marches|moves|goes to|on #, #?", "move|march @ to # #?", "@ attacks # #?"],
    slots: &[Slot::new("To", SlotKind::Place), Slot::new("How", SlotKind::Choice(MANNERS))],
    effect: Effect::Queues(Takes::Patience),
    when: "for a formation, a party or a field hospital",
    help: "By the quickest way, from move to move until it arrives. Coming next to the enemy brings on a battle.",
};

/// One force's means of getting about.
struct Traveller<'a> {
    rules: &'a Timed,
    theatre: &'a Theatre,
    pace: Pace,
    /// The bridges and railways as its commander knows them, if it has one.
    links: Option<&'a Sparse<LinkState>>,
    /// If it is to use the railway: its side, the depth of that side's own half, and the squares of its unbroken lines.
    trains: Option<(SideId, u32, PlaceSet)>,
}

impl Traveller<'_> {
    fn state(&self, link: LinkId) -> LinkState {
        self.links.map_or(LinkState::default(), |links| links[link.index()])
    }

    fn can_entrain(&self, from: PlaceId, to: PlaceId, kind: LinkKind) -> bool {
        let is_ours = |(side, halfway, lines): &(SideId, u32, PlaceSet)| {
            [from, to].into_iter().all(|place| lines.contains(place) || self.theatre.depth(*side, place) < *halfway)
        };
        kind == LinkKind::Rail
            && self.trains.as_ref().is_some_and(is_ours)
            && self.theatre.map.road(from, to).is_some_and(|link| !self.state(link).rails_up)
    }

    fn ticks_at(&self, squares: NonZeroU8) -> u32 {
        u32::from(self.rules.ticks.get() / squares).max(1)
    }

    fn ticks_on_foot(&self, from: PlaceId, to: PlaceId, kind: LinkKind) -> u32 {
        let map = &self.theatre.map;
        // A step that no move could pay for would never be made.
        (self.ticks_at(if map.is_road(from, to, kind) { self.pace.road } else { self.pace.country })
            * map.cost(from, to))
        .min(self.rules.ticks.get().into())
    }

    /// The tick of each step that so many ticks allow along `path`, and whether it is by rail.
    fn one_move(&self, ticks: u32, start: PlaceId, path: &[PlaceId]) -> (Vec<u32>, bool) {
        let map = &self.theatre.map;
        let steps = || {
            std::iter::once(start)
                .chain(path.iter().copied())
                .zip(path)
                .map(|(from, &to)| (from, to, map.road(from, to).map_or(LinkKind::Country, |link| map.link(link).kind)))
        };
        let timed = |costs: &mut dyn Iterator<Item = u32>| {
            costs
                .scan(0, |tick, cost| Some(std::mem::replace(tick, *tick + cost) + cost))
                .take_while(|&tick| tick <= ticks)
                .collect::<Vec<_>>()
        };
        let on_foot = timed(&mut steps().map(|(from, to, kind)| self.ticks_on_foot(from, to, kind)));
        let by_rail = timed(
            &mut steps()
                .take_while(|&(from, to, kind)| self.can_entrain(from, to, kind))
                .map(|_| self.ticks_at(self.rules.squares_by_rail)),
        );
        if by_rail.len() > on_foot.len() { (by_rail, true) } else { (on_foot, false) }
    }

    /// One move at so many percent of the usual pace, with what troops who are slowed keep toward their next step.
    /// Without that they might never make one.
    fn paced_move(
        &self,
        percent: u32,
        headway: Option<Headway>,
        start: PlaceId,
        path: &[PlaceId],
    ) -> (Vec<u32>, bool, Option<Headway>) {
        let saved = headway.filter(|made| path.first() == Some(&made.toward)).map_or(0, |made| made.hundredths);
        let whole = u32::from(self.rules.ticks.get());
        let (ticks, entrained) = self.one_move(whole * (percent + saved) / 100, start, path);
        let hundredths = (percent + saved).saturating_sub(ticks.last().map_or(0, |tick| tick * 100 / whole));
        let next = path.get(ticks.len()).filter(|_| percent < 100);
        (ticks, entrained, next.map(|&toward| Headway { toward, hundredths, days_building: 0 }))
    }

    fn moves(&self, mut at: PlaceId, mut path: &[PlaceId]) -> u16 {
        let mut moves = 0;
        while !path.is_empty() {
            let steps = self.one_move(self.rules.ticks.get().into(), at, path).0.len().max(1);
            (moves, at, path) = (moves + 1, path[steps - 1], &path[steps..]);
        }
        moves
    }

    /// The quickest way, going well round any of `shunned`.
    fn way(&self, start: PlaceId, end: PlaceId, shunned: &[PlaceId]) -> Vec<PlaceId> {
        let (map, quickest) = (
            &self.theatre.map,
            self.ticks_at(if self.trains.is_some() {
                self.rules.squares_by_rail.max(self.pace.road)
            } else {
                self.pace.road
            }),
        );
        let risky: PlaceSet = shunned.iter().flat_map(|&enemy| map.within(enemy, 1)).collect();
        let cost = |from, link, to| {
            let link = Some(map.link(link))
                .filter(|it| it.is_passable(it.crossing.map_or_else(LinkState::default, |_| self.state(link))))?;
            let ticks =
                if self.can_entrain(from, to, link.kind) { quickest } else { self.ticks_on_foot(from, to, link.kind) };
            let is_slant = map.is_aslant(from, to);
            let is_risky = risky.contains(to);
            Some((ticks + u32::from(is_risky) * 4 * u32::from(self.rules.ticks.get())) * 16 + u32::from(is_slant))
        };
        map.route(start, end, quickest * 16, cost).unwrap_or_default()
    }
}

impl Timed {
    /// The pace of the slowest of these units, or with none the slowest that there is.
    fn on_foot<'a>(&'a self, theatre: &'a Theatre, units: &[Unit]) -> Traveller<'a> {
        let able = || units.iter().filter(|unit| !unit.strength.is_zero()).map(|unit| theatre.unit_type(unit.kind));
        let has = |tag: &str| units.is_empty() || able().any(|kind| goes_as(kind, tag, &self.paces));
        let paces = self.paces.iter().filter(|(tag, _)| has(tag)).map(|(_, &pace)| pace);
        let pace = paces.reduce(|a, b| Pace { road: a.road.min(b.road), country: a.country.min(b.country) });
        Traveller {
            rules: self,
            theatre,
            pace: pace.unwrap_or(Pace { road: NonZeroU8::MIN, country: NonZeroU8::MIN }),
            links: None,
            trains: None,
        }
    }

    /// Parties go at the slowest pace, whoever is in them.
    fn traveller<'a>(
        &'a self,
        view: &View<'a>,
        side: SideId,
        kind: ForceKind,
        units: &[Unit],
        by_rail: bool,
    ) -> Traveller<'a> {
        let lines = view.forces().filter(|(_, force)| force.side == side).flat_map(|(_, force)| force.lines.iter());
        let squares = lines.filter(|line| line.is_whole()).flat_map(|line| line.places.iter().copied());
        let trains = by_rail.then(|| (side, view.theatre.halfway(side), squares.collect()));
        Traveller {
            trains,
            links: Some(&view.knowledge.links),
            ..self.on_foot(view.theatre, if kind.rear().is_some() { &[] } else { units })
        }
    }

    fn set_out(&self, state: &mut Move, play: &mut Play, force: ForceId) {
        let army = play.force(force);
        let (view, is_compelled) = (play.view(army.seat), army.marks.has(Sighting::COMPELLED));
        let order = army.tasks.action.as_ref().filter(|order| order.is(&MARCH) && !is_compelled);
        let own_way = army.bound_for.filter(|_| is_compelled || army.plan.is_empty());
        let is_free = army.with.is_none() && army.posture != Posture::Besieged && !army.marks.has(Force::ENGAGED);
        let Some((at, end)) = army.at.filter(|_| is_free).zip(order.map(|order| order.place()).or(own_way)) else {
            return;
        };
        let traveller = self.traveller(
            &view,
            army.side,
            army.kind,
            &army.units,
            order.map_or(!is_compelled, |order| order.says(BY_RAIL)),
        );
        let shunned = if army.kind.rear().is_some() { view.enemy_places() } else { Vec::new() };
        let ordered = order
            .map(|order| order.path.clone())
            .filter(|path| path.first().is_some_and(|&next| play.map.adjacent(at, next)));
        let path = ordered.unwrap_or_else(|| traveller.way(at, end, &shunned));
        let (ticks, entrained, headway) = traveller.paced_move(army.tasks.pace.0, army.headway, at, &path);
        let steps = path[..ticks.len()].iter().copied().take_while(|place| !shunned.contains(place)).collect();
        let army = play.condition(force);
        (army.tasks.march, army.tasks.entrained, army.headway) = (steps, entrained, headway);
        state.timings.push((force, ticks));
        state.unreported.push((force, at));
    }

    fn end_move(&self, play: &mut Play, force: ForceId) {
        super::replan(play, force, &MARCH, |view, army, order, at| {
            self.traveller(view, army.side, army.kind, &army.units, order.says(BY_RAIL)).way(at, order.place(), &[])
        });
        if play.force(force).plan.first().is_some_and(|order| order.is(&MARCH) && order.path.is_empty()) {
            play.done(force);
        }
    }
}

/// Makes every step that falls on the next tick which has any, and then comes back for the rest.
fn tick(timings: &mut Vec<(ForceId, Vec<u32>)>, play: &mut Play, forces: &[ForceId]) {
    let is_marching = |force: ForceId| play.force(force).at.is_some() && !play.force(force).tasks.march.is_empty();
    timings.retain(|(force, ticks)| !ticks.is_empty() && is_marching(*force));
    // A step that the enemy has forced on it takes no time.
    for &force in forces.iter().filter(|&&force| is_marching(force)) {
        timings.extend(timings.iter().all(|(other, _)| *other != force).then(|| (force, vec![0])));
    }
    let due = || timings.iter().filter(|(force, _)| forces.contains(force));
    let Some(now) = due().map(|(_, ticks)| ticks[0]).min() else { return };
    let mut strides = Vec::new();
    for (force, ticks) in timings.iter_mut().filter(|(force, ticks)| forces.contains(force) && ticks[0] == now) {
        ticks.remove(0);
        let army = play.force(*force);
        strides.extend(army.at.map(|from| Stride {
            force: *force,
            from,
            to: army.tasks.march[0],
            last: ticks.is_empty(),
        }));
    }
    strides.retain(|&stride| !super::is_stopped_by_a_river(play, stride));
    strides.iter().for_each(|&stride| play.then(Moment::Approach(stride)));
    play.then(Moment::Enter(strides.into()));
    play.then(Moment::March(forces.into()));
}

pub static LISTING: Listing = Listing::of::<Timed>("movement.timed")
    .needs(&[provision::PLANS])
    .provides(&[provision::LONG_MARCHES])
    .verbs(&[&MARCH])
    .cues(&[Cue::Moves, Cue::March, Cue::Contact, Cue::TurnEnd]);

impl Mechanic for Timed {
    fn advice(&self, setup: &Setup, world: &World) -> Vec<String> {
        crate::common::paces::without_a_pace(&setup.theatre, world, &self.paces)
    }

    fn teach(&self, theatre: &Theatre, doctrine: &mut Doctrine) {
        let pace = |kind| self.on_foot(theatre, &[Unit::sample(kind)]).pace;
        doctrine.add(Purpose::March, &MARCH);
        doctrine.paces = theatre
            .type_ids()
            .map(pace)
            .map(|pace| 100 * u32::from(pace.road.get()) + 200 * u32::from(pace.country.get()))
            .collect();
    }

    fn offer(&self, view: &View, offers: &mut Offers) {
        let openings = view.openings(ForceKind::Troops, Takes::Patience);
        for opening in openings {
            offers.push(opening.offer(&MARCH, [suggestions(view, &opening, offers), Choices::words(MANNERS)]));
        }
    }

    fn vet(&self, view: &View, order: &Order) -> Result<(), Refusal> {
        vet_destination(view, order, &MARCH)
    }

    fn plot(&self, view: &View, order: &mut Order) {
        let Some(Opening { force, at, .. }) = view.opening_of(order, &MARCH) else { return };
        let traveller = self.traveller(view, force.side, force.kind, &force.units, order.says(BY_RAIL));
        let mut shunned = view.enemy_places();
        shunned.retain(|&enemy| view.theatre.map.distance(enemy, order.place()) > 1);
        order.path = traveller.way(at, order.place(), &shunned);
    }

    fn foretell(&self, view: &View, force: &Sighting, order: &Order, progress: &mut Progress) -> bool {
        let traveller = self.traveller(view, force.side, force.kind, &force.units, order.says(BY_RAIL));
        let found = || traveller.way(progress.at, order.place(), &[]);
        let mut way = order.way_on(&view.theatre.map, progress.at).map_or_else(found, Vec::from);
        while !way.is_empty() {
            let pace = progress.pace();
            let (ticks, _, headway) = traveller.paced_move(pace.0, progress.headway, progress.at, &way);
            progress.headway = headway;
            progress.advance(&mut way, ticks.len().max(pace.is_usual().into()));
        }
        true
    }

    fn outlook(&self, _: &Rulebook, view: &View, force: Handle) -> Vec<Remark> {
        outlook_of_march(view, force, ["move", "moves"]).into_iter().collect()
    }

    fn journey(&self, theatre: &Theatre, units: &[Unit], start: PlaceId, path: &[PlaceId]) -> Option<u16> {
        Some(self.on_foot(theatre, units).moves(start, path))
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        play.with_part(|state: &mut Move, play| match moment {
            Moment::Moves => {
                *state = Move::default();
                play.forces_where(|force| force.at.is_some())
                    .into_iter()
                    .for_each(|force| self.set_out(state, play, force));
            }
            Moment::March(forces) => tick(&mut state.timings, play, forces),
            Moment::Contact => {
                for (force, from) in
                    state.unreported.extract_if(.., |(force, _)| play.force(*force).has_moved()).collect::<Vec<_>>()
                {
                    let army = play.force(force);
                    if let Some(to) = army.at.filter(|_| army.is_ashore()) {
                        let text = if army.tasks.entrained {
                            term!(goes_rail = "{} goes by rail from {} to {}")
                        } else {
                            term!(marches = "{} marches from {} to {}")
                        };
                        play.report(RULE, say!(text, play.name(force), from, to), &[force]);
                    }
                }
            }
            Moment::TurnEnd => play
                .forces_where(|force| force.at.is_some() && !force.plan.is_empty())
                .into_iter()
                .for_each(|force| self.end_move(play, force)),
            _ => {}
        });
    }
}
