//! Columns on the roads, minute by minute. It knows nothing of the world, so that a forecast can run it too.

use std::cmp::Reverse;
use std::collections::VecDeque;

use super::clock::Span;
use super::gait::{Gait, Hourly, length};
use crate::prelude::*;

/// How near to the enemy a column comes on the road.
pub const PICKETS: u32 = 200;

/// What a force keeps of its marching from turn to turn. Its times are on the [`clock`](super::clock).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Column {
    /// It cannot go on before this.
    pub ready: u32,
    /// When its head came to where it is, and when its rear will have.
    pub halted: u32,
    pub closes_up: u32,
    /// The day on which it last marched, and for how many minutes.
    pub marched: (u32, u32),
    /// The links that it has taken, each with when its rear will have left the place that it took it from.
    pub holds: Vec<([PlaceId; 2], u32)>,
    /// Where nobody can stand between two places, how far it has got from this one toward the next.
    pub headway: Option<(PlaceId, PartWay)>,
}

#[typetag::serde(name = "movement.hourly")]
impl Part for Column {}

#[derive(Clone)]
pub struct Marcher {
    pub name: Name,
    /// The same for all who are friends.
    pub camp: SideId,
    /// An enemy cannot get past it.
    pub bars_the_road: bool,
    pub gait: Gait,
    pub pace: Pace,
    pub at: PlaceId,
    pub out: Option<PartWay>,
    /// The places that it is to enter, each with whether it goes there by forced march.
    pub way: VecDeque<(PlaceId, bool)>,
    pub column: Column,
    /// It has marched by night, or for longer than a day's march.
    pub is_weary: bool,
    pub waited_for: Option<Name>,
}

/// What brings the traffic to a stop, with whom it befalls.
pub enum Stop {
    /// It has come to the next place on its way, from this one.
    Arrives(usize, PlaceId),
    Faces(usize, usize),
    FindsNoCrossing(usize),
}

#[derive(Clone, Default)]
pub struct Traffic {
    pub now: u32,
    pub marchers: Vec<Marcher>,
}

/// A marcher on the move: the ends of its link in the order that it takes them, and how far it is from the second.
struct Leg {
    index: usize,
    from: PlaceId,
    to: PlaceId,
    left: u32,
    speed: u32,
    /// The minutes that its column takes to pass a point.
    passing: u32,
}

impl Leg {
    /// Counted from the start of the clock, so that it is the same however the time is cut up.
    fn metres_by(&self, minute: u32) -> u64 {
        u64::from(self.speed) * u64::from(minute) / 60
    }

    fn ends(&self, now: u32) -> u32 {
        ((self.metres_by(now) + u64::from(self.left)) * 60).div_ceil(self.speed.into()).try_into().unwrap_or(u32::MAX)
    }
}

impl Column {
    pub fn minutes_on(&self, day: u32) -> u32 {
        if self.marched.0 == day { self.marched.1 } else { 0 }
    }
}

impl Marcher {
    pub fn new(name: Name, gait: Gait, at: PlaceId, part_way: Option<PartWay>, parts: &Parts) -> Self {
        let column = parts.read::<Column>().into_owned();
        let out = part_way.or(column.headway.filter(|&(from, _)| from == at).map(|(_, way)| way));
        let (camp, pace, way, waited_for) = Default::default();
        Self { name, camp, bars_the_road: false, gait, pace, at, out, way, column, is_weary: false, waited_for }
    }

    pub fn position(&self) -> Position {
        Position::of(self.at, self.out.filter(|way| way.gone.0 > 0))
    }

    pub fn set_out(&mut self, way: &[PlaceId], is_forced: bool) {
        self.way.extend(way.iter().map(|&place| (place, is_forced)));
    }

    /// Takes the place that it has come to off its way.
    pub fn enter(&mut self) {
        self.at = self.way.pop_front().map_or(self.at, |(place, _)| place);
        self.out = None;
    }
}

impl Traffic {
    /// Runs on until something happens, or with nothing to the end of the turn.
    pub fn run(&mut self, rules: &Hourly, map: &Map, span: Span, is_open: &dyn Fn(LinkId) -> bool) -> Vec<Stop> {
        self.now = self.now.max(span.start);
        let mut stops = Vec::new();
        while stops.is_empty() && self.now < span.end {
            // Whoever has stood longest has the road first, and then the quickest.
            let mut queue = Vec::from_iter((0..self.marchers.len()).filter(|&it| !self.marchers[it].way.is_empty()));
            queue.sort_by_key(|&index| {
                let it = &self.marchers[index];
                (it.column.halted, Reverse(it.gait.by_road()), &it.name)
            });
            let (mut until, mut legs) = (span.end, Vec::new());
            for index in queue {
                match self.leg(rules, map, span, index, is_open) {
                    Ok((leg, lasts)) => {
                        until = until.min(lasts);
                        legs.push(leg);
                    }
                    Err(Some(later)) => until = until.min(later),
                    Err(None) => stops.push(Stop::FindsNoCrossing(index)),
                }
            }
            // Enemies on one road are moved a minute at a time, so that they meet where they should.
            if !stops.is_empty() || legs.iter().any(|leg| self.foes_on(leg).next().is_some()) {
                until = self.now + 1;
            }
            legs.iter().for_each(|leg| stops.extend(self.advance(rules, span, leg, until)));
            self.now = until;
        }
        stops
    }

    /// How a marcher goes on now, and until when. If it cannot, when to ask again, unless its crossing is down.
    fn leg(
        &mut self,
        rules: &Hourly,
        map: &Map,
        span: Span,
        index: usize,
        is_open: &dyn Fn(LinkId) -> bool,
    ) -> Result<(Leg, u32), Option<u32>> {
        let (own, now) = (&self.marchers[index], self.now);
        let (to, is_forced) = own.way[0];
        let hours = if is_forced { rules.forced_hours.max(rules.hours_a_day) } else { rules.hours_a_day };
        let endures = (u32::from(hours) * 60).saturating_sub(own.column.minutes_on(span.day));
        let begun = own.out.filter(|way| to == way.toward || to == own.at);
        let from = begun.filter(|_| to == own.at).map_or(own.at, |way| way.toward);
        let light = match (span.night, is_forced) {
            (false, _) => 100,
            (true, true) => rules.night_percent.into(),
            (true, false) => 0,
        };
        let speed = own.pace.of(own.gait.speed(map, from, to)) * light / 100;
        if own.column.ready > now || endures == 0 || speed == 0 {
            return Err(Some(Some(own.column.ready).filter(|&ready| ready > now).unwrap_or(span.end)));
        }
        // At less than a metre a minute it might take a road and not be on it.
        let (speed, id) = (speed.max(60), map.road(from, to));
        let link = id.map(|id| map.link(id));
        let passing = rules.passing(own.gait, speed, link.and_then(|link| link.crossing));
        let left = begun.map_or(length(map, from, to), |way| if to == own.at { way.gone } else { way.left });
        if begun.is_none() {
            id.filter(|&id| is_open(id)).ok_or(None)?;
            let is_narrow = link.is_some_and(|link| link.is_route() || link.crossing.is_some());
            if let Some((until, name)) = self.held(index, [from, to]).filter(|_| is_narrow) {
                self.marchers[index].waited_for = Some(name);
                return Err(Some(until));
            }
            let own = &mut self.marchers[index];
            own.out = Some(PartWay { toward: to, gone: Metres(0), left });
            own.column.holds.push(([from, to], own.column.closes_up.max(now + passing)));
        }
        let leg = Leg { index, from, to, left: left.0, speed, passing };
        let lasts = leg.ends(now).clamp(now + 1, now + endures);
        Ok((leg, lasts))
    }

    /// Until when a friend's column is still filing onto a link, and whose it is.
    fn held(&self, index: usize, link: [PlaceId; 2]) -> Option<(u32, Name)> {
        let friends = self
            .marchers
            .iter()
            .enumerate()
            .filter(|&(other, it)| other != index && it.camp == self.marchers[index].camp);
        let holds = friends.flat_map(|(_, it)| it.column.holds.iter().map(move |hold| (hold, &it.name)));
        let holds = holds.filter(|((own, until), _)| *own == link && *until > self.now);
        holds.map(|((_, until), name)| (*until, name.clone())).max()
    }

    /// The enemies on a leg's link, each with how far he is from the end that it makes for.
    fn foes_on<'a>(&'a self, leg: &'a Leg) -> impl Iterator<Item = (usize, u32)> + 'a {
        let foes = self
            .marchers
            .iter()
            .enumerate()
            .filter(|(_, it)| it.bars_the_road && it.camp != self.marchers[leg.index].camp);
        foes.filter_map(|(index, it)| Some((index, Position::of(it.at, it.out).along(leg.to, leg.from)?.0)))
    }

    fn advance(&mut self, rules: &Hourly, span: Span, leg: &Leg, until: u32) -> Option<Stop> {
        let ahead = self
            .foes_on(leg)
            .filter(|&(index, theirs)| theirs < leg.left && self.marchers[index].position().place().is_none());
        let foe = ahead.max_by_key(|&(_, theirs)| theirs);
        let least = foe.map_or(0, |(_, theirs)| (theirs + PICKETS).min(leg.left));
        let left =
            u64::from(leg.left).saturating_sub(leg.metres_by(until) - leg.metres_by(self.now)).max(least.into()) as u32;
        let (own, minutes) = (&mut self.marchers[leg.index], until - self.now);
        own.out = own.out.map(|way| {
            let rest = way.gone.0 + way.left.0 - left;
            let [gone, left] = if leg.to == own.at { [left, rest] } else { [rest, left] }.map(Metres);
            PartWay { gone, left, ..way }
        });
        let column = &mut own.column;
        column.marched = (span.day, column.minutes_on(span.day) + minutes);
        (column.halted, column.closes_up) = (until, (column.closes_up + minutes).max(until + leg.passing));
        own.is_weary |= span.night || column.marched.1 > u32::from(rules.hours_a_day) * 60;
        match foe {
            Some((foe, _)) => (left == least).then_some(Stop::Faces(leg.index, foe)),
            None => (left == 0).then_some(Stop::Arrives(leg.index, leg.from)),
        }
    }

    /// Runs on for friends alone, to the end of the turn or of the way of `own`. Returns how many places that enters.
    pub fn run_for(
        &mut self,
        own: usize,
        rules: &Hourly,
        map: &Map,
        span: Span,
        is_open: &dyn Fn(LinkId) -> bool,
    ) -> usize {
        let mut entered = 0;
        while self.now < span.end && !self.marchers[own].way.is_empty() {
            for stop in self.run(rules, map, span, is_open) {
                match stop {
                    Stop::Arrives(index, _) => {
                        entered += usize::from(index == own);
                        self.marchers[index].enter();
                    }
                    Stop::Faces(index, _) | Stop::FindsNoCrossing(index) => self.marchers[index].way.clear(),
                }
            }
        }
        entered
    }
}
