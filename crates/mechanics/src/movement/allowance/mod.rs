mod pace;

use pace::{Allowance, Pace};

use super::{outlook_of_march, suggestions, vet_destination};
use crate::prelude::*;

/// Where each force stood when its march was last reported.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Unreported(pub Vec<(ForceId, PlaceId)>);

#[typetag::serde(name = "movement.allowance")]
impl Part for Unreported {}

const RULE: &str = "movement.allowance";

const MARCH: Verb = Verb {
    key: "march",
    label: "March",
    phrases: &["@at marches|moves|goes to|on #", "move|march @ to #", "@ attacks|assaults #"],
    slots: &[Slot::new("To", SlotKind::Place)],
    effect: Effect::Queues(Takes::AnyTurn),
    when: "for an army that is not in the middle of a battle",
    help: "By the quickest way that you know of. If the enemy is in that square, it attacks him.",
};

impl Allowance {
    /// The quickest way on what the seat knows, keeping clear of the enemy and of his towns unless it must not.
    fn way(&self, view: &View, pace: Pace, start: PlaceId, end: PlaceId) -> Vec<PlaceId> {
        /// The time that a step takes is counted in these parts of a day, which every pace divides well enough.
        const DAY: u32 = 120;
        if start == end || !view.theatre.map.share_land(start, end) {
            return Vec::new();
        }
        let (map, enemies) = (&view.theatre.map, view.enemy_places());
        let zones = enemies.iter().filter(|&&enemy| enemy != end).flat_map(|&enemy| map.within(enemy, 1));
        let towns =
            map.towns().filter(|&town| view.place(town).holder.is_some() && !view.is_friendly(town) && town != end);
        let shunned: PlaceSet = zones.chain(towns).collect();
        let cost = |from, link: LinkId, to| {
            let kind = map.link(link).kind;
            let time =
                self.hundredths(map, from, to) * DAY / if kind == LinkKind::Country { pace.open } else { pace.on_road };
            let boats = if view.is_passable(link) { 0 } else { u32::from(self.days_building_boats) * DAY };
            // Of two ways that are as quick, the straighter looks the more natural.
            let slant = map.is_aslant(from, to);
            let wariness = u32::from(shunned.contains(to)) * 3 * DAY;
            (!map.link(link).is_water()).then_some(time + boats + wariness + u32::from(slant))
        };
        map.route(start, end, 100 * DAY / pace.on_road, cost).unwrap_or_default()
    }

    /// Cuts what has been marched from a force's plan, and finds a new way if it has been put off the old.
    fn bring_up_to_date(&self, play: &mut Play, force: ForceId) {
        super::replan(play, force, &MARCH, |view, army, order, at| {
            self.way(view, self.pace(view.theatre, &army.units, &army.marks), at, order.place())
        });
    }

    fn set_out(&self, unreported: &mut Unreported, play: &mut Play, force: ForceId, order: &Order) {
        let (army, map) = (play.force(force), play.map);
        let (Some(at), Some(&next)) = (army.at, order.path.first()) else { return play.done(force) };
        if army.marks.has(Force::ENGAGED) || army.posture == Posture::Besieged || !army.is_ashore() {
            return;
        }
        let pace = self.pace(play.theatre, &army.units, &army.marks).at(army.tasks.pace);
        let day = self.day(pace, army.headway, &self.legs((map, &play.links), at, &order.path));
        if day.steps == 0 && day.headway.is_some_and(|headway| headway.days_building == 1) {
            let days = if play.theatre.has_a_turn_a_day() {
                count!(self.days_building_boats, days = "day|days")
            } else {
                count!(self.days_building_boats, turns = "turn|turns")
            };
            let line = say!(
                begins_building = "{} begins building boats to cross from {} to {}, which takes {}",
                play.name(force),
                at,
                next,
                days
            );
            play.report("movement.boats", line, &[force]);
        }
        if unreported.0.iter().all(|&(other, _)| other != force) {
            unreported.0.push((force, at));
        }
        let army = play.condition(force);
        army.tasks.march = order.path[..day.steps].to_vec();
        army.tasks.reach = day.headway.filter(|headway| headway.hundredths >= 100).map(|headway| headway.toward);
        army.headway = day.headway;
    }

    /// A march is reported when it ends and when its commander is about to give orders, and not a day at a time.
    fn end_day(&self, unreported: &mut Unreported, play: &mut Play) {
        for force in play.forces_where(|force| force.at.is_some()) {
            let (at, army) = (play.force(force).at, play.condition(force));
            // An army that was stopped short has lost what it had put toward a later step.
            army.headway = army.headway.filter(|_| army.tasks.march.is_empty() && army.tasks.action.is_some());
            if army.plan.first().is_some_and(|order| order.is(&MARCH) && at == Some(order.place())) {
                play.done(force);
            }
            self.bring_up_to_date(play, force);
        }
        let is_due = |&mut (force, _): &mut (ForceId, PlaceId)| {
            let army = play.force(force);
            !play.date().midweek
                || army.marks.has(Sighting::IN_CONTACT)
                || !army.plan.first().is_some_and(|order| order.is(&MARCH))
        };
        for (force, from) in unreported.0.extract_if(.., is_due).collect::<Vec<_>>() {
            if let Some(at) = play.force(force).at.filter(|&at| at != from) {
                play.report(RULE, say!(marched = "{} has marched from {} to {}", play.name(force), from, at), &[force]);
            }
        }
    }
}

pub static LISTING: Listing = Listing::of::<Allowance>("movement.allowance")
    .needs(&[provision::PLANS])
    .provides(&[provision::LONG_MARCHES])
    .verbs(&[&MARCH])
    .cues(&[Cue::Prepare, Cue::Moves, Cue::March, Cue::TurnEnd]);

impl Mechanic for Allowance {
    fn advice(&self, setup: &Setup, world: &World) -> Vec<String> {
        crate::common::paces::without_a_pace(&setup.theatre, world, &self.points)
    }

    fn teach(&self, theatre: &Theatre, doctrine: &mut Doctrine) {
        let pace = |kind| self.pace(theatre, &[Unit::sample(kind)], &Default::default());
        doctrine.add(Purpose::March, &MARCH);
        doctrine.paces = theatre.type_ids().map(pace).map(|pace| pace.on_road + 2 * pace.open).collect();
    }

    fn offer(&self, view: &View, offers: &mut Offers) {
        let openings =
            view.openings(ForceKind::Troops, Takes::AnyTurn).filter(|opening| !opening.force.marks.has(Force::ENGAGED));
        for opening in openings {
            offers.push(opening.offer(&MARCH, [suggestions(view, &opening, offers)]));
        }
    }

    fn vet(&self, view: &View, order: &Order) -> Result<(), Refusal> {
        vet_destination(view, order, &MARCH)
    }

    fn plot(&self, view: &View, order: &mut Order) {
        let Some(Opening { force, at, .. }) = view.opening_of(order, &MARCH) else { return };
        let pace = self.pace(view.theatre, &force.units, &force.marks);
        order.path = self.way(view, pace, at, order.place());
    }

    fn foretell(&self, view: &View, force: &Sighting, order: &Order, progress: &mut Progress) -> bool {
        let (map, pace) = (&view.theatre.map, self.pace(view.theatre, &force.units, &force.marks));
        let found = || self.way(view, pace, progress.at, order.place());
        let mut way = order.way_on(map, progress.at).map_or_else(found, Vec::from);
        let legs = self.legs((map, &view.knowledge.links), progress.at, &way);
        while !way.is_empty() {
            let day = self.day(pace.at(progress.pace()), progress.headway, &legs[legs.len() - way.len()..]);
            progress.headway = day.headway;
            progress.advance(&mut way, day.steps);
        }
        true
    }

    fn outlook(&self, _: &Rulebook, view: &View, force: Handle) -> Vec<Remark> {
        let (stops, map) = (view.itinerary(force), &view.theatre.map);
        let steps = view.force(force).at.into_iter().chain(stops.iter().map(|&(place, _)| place)).zip(&stops);
        let rivers = steps.filter(|&(from, &(to, _))| map.road(from, to).is_some_and(|link| !view.is_passable(link)));
        let boats = rivers.map(|(from, _)| {
            Remark::warning(format!(
                "That includes {} building boats at {}.",
                if view.theatre.has_a_turn_a_day() {
                    prose::count(self.days_building_boats, "day", "days")
                } else {
                    prose::count(self.days_building_boats, "turn", "turns")
                },
                view.theatre.place_name(from)
            ))
        });
        outlook_of_march(view, force, ["turn", "turns"]).into_iter().chain(boats).collect()
    }

    fn journey(&self, theatre: &Theatre, units: &[Unit], start: PlaceId, path: &[PlaceId]) -> Option<u16> {
        let legs = self.legs((&theatre.map, &Default::default()), start, path);
        Some(self.days(self.pace(theatre, units, &Default::default()), &legs))
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        play.with_part(|unreported: &mut Unreported, play| match moment {
            Moment::Prepare => {
                play.forces_where(|_| true).into_iter().for_each(|force| self.bring_up_to_date(play, force))
            }
            Moment::Moves => {
                play.doing(&MARCH).into_iter().for_each(|(force, order)| self.set_out(unreported, play, force, &order));
                super::find_their_own_way(play);
            }
            Moment::March(forces) => super::step(play, forces, super::next_on_the_march),
            Moment::TurnEnd => self.end_day(unreported, play),
            _ => {}
        });
    }
}
