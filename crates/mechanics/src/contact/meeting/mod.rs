mod clash;
mod outcome;
mod roads;

use clash::{FIGHT, RULE};

use crate::prelude::*;

/// Forces that move together fight wherever they meet by day. A side controls a place when its troops are alone there.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Meeting {}

const DARK: Term = term!(in_the_dark = "in the dark");

/// Why a force will not attack an enemy in its way, if it will not.
fn shies(play: &Play, army: &Force) -> Option<Term> {
    let is_unfit =
        !army.is_ashore() || [Force::UNRECOVERED, Force::SHAKEN, Force::SPENT].iter().any(|mark| army.marks.has(mark));
    play.date().night.then_some(DARK).or(is_unfit.then_some(term!(being_unfit_to_attack = "being unfit to attack")))
}

/// Why a stride stops short of the enemy, if it does. `strides` are all those being made.
fn stops_short(play: &Play, stride: &Stride, strides: &[Stride]) -> Option<(ForceId, Term)> {
    let army = play.force(stride.force);
    let mut there = play.enemies_at(stride.to, army.side).map(|(id, _)| id);
    if play.date().night {
        let arriving = strides
            .iter()
            .filter(|other| other.to == stride.to && !play.are_friends(play.force(other.force).side, army.side));
        return there.next().or(arriving.map(|other| other.force).next()).map(|enemy| (enemy, DARK));
    }
    let is_leaving = |enemy: &ForceId| strides.iter().any(|other| other.force == *enemy && other.to != stride.from);
    there.find(|enemy| !is_leaving(enemy)).zip(shies(play, army))
}

fn halt(play: &mut Play, Stride { force, from, to, .. }: Stride, enemy: ForceId, why: Term) {
    let [own, theirs] = [force, enemy].map(|force| play.witnesses(&[force]));
    let sides = [force, enemy].map(|force| play.force(force).side);
    play.show_contact(own, to, sides[1], None, Source::Pickets);
    let at = play.force(force).position().unwrap_or(from.into());
    let line =
        say!(Notable: meets_enemy = "{} meets the enemy before {} and, {}, halts at {}", play.name(force), to, why, at);
    play.abandon(force, RULE, line);
    if play.force(enemy).place() == Some(to) {
        play.show_contact(theirs, from, sides[0], None, Source::Pickets);
        let line = say!(Hearsay: pickets_find = "The pickets of {} find enemy troops on the road from {}", play.name(enemy), from);
        play.alert(RULE, line, &[enemy]);
    }
}

/// Makes the strides that can be made. Two that meet on one link are left where they are, and returned.
fn advance(play: &mut Play, strides: &[Stride]) -> Vec<Stride> {
    let halts: Vec<_> = strides.iter().map(|stride| stops_short(play, stride, strides)).collect();
    let mut going = Vec::new();
    for (&stride, stop) in strides.iter().zip(halts) {
        match stop {
            Some((enemy, why)) => halt(play, stride, enemy, why),
            None => going.push(stride),
        }
    }
    let are_foes = |a: &Stride, b: &Stride| {
        let [a, b] = [a, b].map(|stride| play.force(stride.force));
        a.is_ashore() && b.is_ashore() && !play.are_friends(a.side, b.side)
    };
    let is_met =
        |own: &Stride| going.iter().any(|other| (other.from, other.to) == (own.to, own.from) && are_foes(other, own));
    let (met, free): (Vec<Stride>, Vec<Stride>) = going.iter().partition(|stride| is_met(stride));
    free.iter().for_each(|&stride| play.stride(stride));
    // Only now is it settled who is there to see each arrive.
    for &stride @ Stride { force, to, .. } in &free {
        play.report_stride(stride);
        if play.enemies_at(to, play.force(force).side).next().is_some() {
            play.condition(force).tasks.march.clear();
        } else if play.rules.provides(provision::TIMED_MARCHES) {
            // It may well have left again before the turn is out.
            take_ground(play, force);
        }
    }
    met.iter().for_each(|stride| play.condition(stride.force).tasks.march.clear());
    met
}

/// Gives each place to the side whose troops are alone there, and lays siege where a garrison has company.
fn settle_ground(play: &mut Play) {
    for force in play.forces_where(|force| force.is_ashore() && !force.marks.has(Force::ENGAGED)) {
        take_ground(play, force);
    }
}

fn take_ground(play: &mut Play, force: ForceId) {
    let army = play.force(force);
    let (Some(at), side) = (army.place().filter(|_| army.is_ashore()), army.side) else { return };
    let is_open_country = play.map.place(at).site == Site::Square && play.holder(at).is_none();
    let is_foreign = !play.has_right(force, Right::Passage, at) && !is_open_country;
    let garrison = play.enemies_at(at, side).next().map(|(enemy, _)| play.is_friendly(enemy, at));
    let is_manned = garrison.unwrap_or(
        play.rules.provides(provision::GARRISONS) && play.besieger(at).is_none_or(|besieger| besieger == force),
    );
    match garrison {
        _ if !is_foreign => {}
        None if !(play.rules.provides(provision::GARRISONS) && play.can_be_held_in_siege(at)) => {
            let line = say!(Great: takes_control = "{} takes control of {}", play.name(force), at);
            play.report("contact.control", line, &[force]);
            play.capture(at, side);
            // They may be out of sight of it by the end of the turn.
            for seat in play.seats_in(play.own_witnesses(force)) {
                let taken = PlaceState { holder: Some(side), ..play.view(seat).place(at) };
                play.inform(seat.into(), &News::Place(at, taken));
            }
        }
        _ if is_manned && !army.posture.is_besieging() && play.can_be_held_in_siege(at) => {
            let from = army.tasks.origin.map_or(at, |(origin, _)| origin);
            play.lay_siege(force, Posture::Besieging { since: play.clock.turn, from, from_home: false });
            play.condition(force).drop_plan();
            let present = play.forces_where(|other| other.place() == Some(at));
            play.alert("siege.town", say!(Notable: lays_siege = "{} lays siege to {}", play.name(force), at), &present);
        }
        _ => {}
    }
}

/// The strides of this turn that met the enemy head on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Met(pub Vec<Stride>);

#[typetag::serde(name = "contact.meeting")]
impl Part for Met {}

pub static LISTING: Listing = Listing::of::<Meeting>("contact.meeting")
    .needs(&[provision::BATTLES, provision::RETREATS])
    .provides(&[provision::INVESTMENT, provision::ROAD_MEETINGS])
    .verbs(&[&FIGHT])
    .cues(&[Cue::Enter, Cue::Confront, Cue::Contact, Cue::Decided, Cue::Pursue, Cue::StepEnd, Cue::CaughtUp]);

impl Mechanic for Meeting {
    fn teach(&self, _: &Theatre, doctrine: &mut Doctrine) {
        doctrine.add(Purpose::Attack, &FIGHT);
    }

    fn offer(&self, view: &View, offers: &mut Offers) {
        let enemies = view.enemy_places();
        for opening in view.openings(ForceKind::Troops, Takes::Daylight) {
            let is_town = view.theatre.sides.iter().any(|side| side.base == opening.at);
            let is_fit = !(opening.is_certain && opening.force.marks.has(Force::UNRECOVERED));
            if is_fit && (enemies.contains(&opening.at) || (is_town && !opening.is_certain)) {
                offers.push(opening.offer(&FIGHT, []));
            }
        }
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        play.with_part(|met: &mut Met, play| match moment {
            Moment::Enter(strides) => met.0.extend(advance(play, strides)),
            &Moment::Confront { force, enemy } => roads::confront(play, force, enemy, shies(play, play.force(force))),
            Moment::Contact => {
                clash::open_battles(play, &Vec::from_iter(met.0.iter().copied().filter(|it| !play.is_held(it.force))));
                roads::open_battles(play);
                play.then(Step::AwaitBattles);
            }
            Moment::Decided(place) => outcome::follow_up(play, *place, &met.0),
            Moment::Pursue(stride) => outcome::pursue(play, *stride),
            Moment::StepEnd | Moment::CaughtUp => {
                met.0.retain(|stride| play.is_held(stride.force));
                settle_ground(play);
            }
            _ => {}
        });
    }
}
