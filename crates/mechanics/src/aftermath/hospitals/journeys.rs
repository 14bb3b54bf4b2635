//! Where each party makes for, and what becomes of it there.

use super::sorts::*;
use super::{Figures, Hospitals, MOVING, Wards, admit, dispatch, empty, establishment, figures, is_gun};
use crate::prelude::*;

const JOURNEY: &str = "aftermath.journey";
const HEALING: &str = "aftermath.healing";
const REPLACING: &str = "aftermath.replacements";
const GUNS: &str = "aftermath.guns";

fn shortfall(unit: &Unit) -> Strength {
    (unit.full - unit.strength).max(Strength::ZERO)
}

fn is_short_of(formation: &Force, party: &Force) -> bool {
    let is_wanted =
        |offered: &Unit| formation.units.iter().any(|unit| unit.kind == offered.kind && !shortfall(unit).is_zero());
    formation.side == party.side && formation.is_ashore() && party.units.iter().any(is_wanted)
}

fn issues(rear: Rear) -> bool {
    [REPLACEMENTS, ISSUED_GUNS].contains(&rear)
}

impl Hospitals {
    pub(super) fn set_courses(&self, play: &mut Play) {
        for force in play.forces_where(|force| force.kind.rear().is_some_and(|rear| rear.sort.can_move)) {
            let (own, theatre) = (play.force(force), play.theatre);
            let (Some(at), Some(rear), side) = (own.at, own.kind.rear(), own.side) else { continue };
            let formations = || play.roster().map(|(_, it)| it).filter(|it| it.side == side && it.is_ashore());
            let in_want = formations()
                .filter(|it| is_short_of(it, own))
                .filter_map(|it| it.at)
                .min_by_key(|&place| theatre.map.distance(at, place));
            let bound_for = match rear {
                _ if rear == FIELD_HOSPITAL => formations()
                    .filter_map(|it| it.at)
                    .max_by_key(|&place| theatre.depth(side, place))
                    .map(|front| match theatre.depth(side, front).saturating_sub(self.field_hospital_behind.into()) {
                        0 => at_depth(theatre, side, 0, at),
                        depth => at_depth(theatre, side, depth, front),
                    }),
                _ if issues(rear) && in_want.is_some() => in_want,
                // With nobody left to fill, they go back where they came from.
                _ => {
                    let rear = if rear == REPLACEMENTS {
                        RETURNING
                    } else if rear == ISSUED_GUNS {
                        LOST_GUNS
                    } else {
                        rear
                    };
                    play.recast(force, own.seat, ForceKind::Rear(rear));
                    destination(rear).map(|to| establishment(play, side, to)).and_then(|to| play.force(to).at)
                }
            };
            play.condition(force).bound_for = bound_for;
        }
    }

    pub(super) fn arrive(&self, wards: &mut Wards, play: &mut Play) {
        for party in play.forces_where(|force| force.at.is_some() && force.kind.rear().and_then(destination).is_some())
        {
            let (side, Some(to)) = (play.force(party).side, play.force(party).kind.rear().and_then(destination)) else {
                continue;
            };
            let host = establishment(play, side, to);
            if play.force(host).position() != play.force(party).position() {
                continue;
            }
            let line = say!(Routine: reaches = "{} reaches the {}, with {}", play.name(party), to.sort.name, play.contents(party));
            play.report(JOURNEY, line, &[host]);
            let stay = [(FIELD_HOSPITAL, self.moves_in_field_hospital), (BASE_HOSPITAL, self.moves_in_base_hospital)]
                .into_iter()
                .find(|&(rear, _)| rear == to);
            let due = stay.map(|(_, moves)| Turn(play.clock.turn.0 + u32::from(moves)));
            for lot in empty(play, party) {
                let when = |due: Turn| {
                    play.theatre.dates.get(due.index()).map_or("the end".into(), |date| date.label.to_lowercase())
                };
                let ward = due.map(|due| {
                    format!("{}, fit after {}", prose::capitalised(&play.theatre.unit_type(lot.0).name), when(due))
                        .into()
                });
                wards.0.extend(ward.clone().zip(due).map(|(name, due)| (host, name, due)));
                admit(play, host, lot, ward);
            }
        }
    }
}

pub fn discharge(wards: &mut Wards, play: &mut Play) {
    let today = play.clock.turn;
    for (hospital, ward, _) in wards.0.extract_if(.., |(.., due)| *due <= today) {
        let host = play.force(hospital);
        let (Some(at), side) = (host.at, host.side) else { continue };
        let healed: Vec<Unit> =
            play.change_units(hospital, MOVING, |units| units.extract_if(.., |unit| unit.name == ward).collect());
        if dispatch(play, side, RETURNING, at, figures(&healed)).is_some() {
            let line = say!(
                Routine: sends_back = "{} sends {} back to the replacement depot, healed",
                play.name(hospital),
                play.theatre.tally(&healed)
            );
            play.report(HEALING, line, &[hospital]);
        }
    }
}

/// Takes up to `wanted` of a type out of a party or depot.
fn draw(play: &mut Play, force: ForceId, kind: TypeId, wanted: Strength) -> Strength {
    let mut left = wanted;
    play.change_units(force, MOVING, |units| {
        for unit in units.iter_mut().filter(|unit| unit.kind == kind) {
            let taken = left.min(unit.strength);
            (unit.strength, unit.full, left) = (unit.strength - taken, unit.strength - taken, left - taken);
        }
        units.retain(|unit| !unit.strength.is_zero());
    });
    wanted - left
}

/// Replacements and guns fill the units of their own type in any formation that they meet.
pub fn refill(play: &mut Play, place: PlaceId) {
    for party in play.forces_where(|force| force.place() == Some(place) && force.kind.rear().is_some_and(issues)) {
        for formation in
            play.forces_where(|force| force.place() == Some(place) && is_short_of(force, play.force(party)))
        {
            let mut given = Vec::new();
            for (index, unit) in play.force(formation).units.clone().into_iter().enumerate() {
                let strength = draw(play, party, unit.kind, shortfall(&unit));
                play.gain(formation, index, strength, MOVING);
                given.push(Unit { strength, ..unit });
            }
            let rule = if play.force(party).kind == ForceKind::Rear(ISSUED_GUNS) { GUNS } else { REPLACING };
            if given.iter().any(|unit| !unit.strength.is_zero()) {
                let line = say!(
                    made_up = "{} is made up with {} at {}",
                    play.name(formation),
                    play.theatre.tally(&given),
                    place
                );
                play.report(rule, line, &[formation]);
            }
        }
        if play.force(party).units.is_empty() {
            empty(play, party);
        }
    }
}

/// The depots send out whatever a formation is short of. Men whose units are gone make a new formation when there are enough.
pub fn release(play: &mut Play, side: SideId) {
    for (depot, rear, rule) in [(REPLACEMENT_DEPOT, REPLACEMENTS, REPLACING), (STORES_DEPOT, ISSUED_GUNS, GUNS)] {
        let depot = establishment(play, side, depot);
        let Some(at) = play.force(depot).at else { continue };
        let mut sent = Figures::new();
        for (kind, _) in figures(&play.force(depot).units) {
            let units = |test: &dyn Fn(&Force) -> bool| {
                play.roster()
                    .filter(|(_, force)| force.side == side && test(force))
                    .flat_map(|(_, force)| &force.units)
                    .filter(|unit| unit.kind == kind)
                    .cloned()
                    .collect::<Vec<_>>()
            };
            let short: Strength = units(&Force::is_ashore).iter().map(shortfall).sum();
            let on_the_way: Strength =
                units(&|force| force.kind == ForceKind::Rear(rear)).iter().map(|unit| unit.strength).sum();
            sent.push((kind, draw(play, depot, kind, (short - on_the_way).max(Strength::ZERO))));
        }
        if let Some(party) = dispatch(play, side, rear, at, sent) {
            let line =
                say!(Routine: sets_out = "{} sets out for the front, with {}", play.name(party), play.contents(party));
            play.report(rule, line, &[party]);
            refill(play, at);
        }
    }
    let [men, guns] = [REPLACEMENT_DEPOT, STORES_DEPOT].map(|rear| establishment(play, side, rear));
    if !play.theatre.is_remnant(&play.force(men).units) {
        let (at, name) = (play.force(men).at, play.next_number(side));
        let formation = play.raise(name, side, ForceKind::Troops, at);
        let spare = figures(&play.force(guns).units)
            .into_iter()
            .filter(|&(kind, _)| is_gun(play.theatre, kind))
            .collect::<Figures>();
        let spare: Figures =
            spare.into_iter().map(|(kind, strength)| (kind, draw(play, guns, kind, strength))).collect();
        for (kind, strength) in [empty(play, men), spare].concat() {
            let name = play.next_unit_name(side, kind);
            admit(play, formation, (kind, strength), Some(name));
        }
        let line = say!(
            formed_replacement = "{} is formed at the replacement depot, with {} whose own units are gone",
            play.name(formation),
            play.contents(formation)
        );
        play.alert(REPLACING, line, &[formation]);
    }
}
