//! What every blind game has: each commander knows his own place, his battles, and what his friends there know.

use std::collections::BTreeSet;

use crate::prelude::*;

/// Each commander begins with the dispositions of his own side and its allies.
fn brief_the_sides(play: &mut Play) {
    for force in play.forces_where(|_| true) {
        let sighting = Sighting { seen: Stamp::default(), source: Source::Briefing, ..play.sighting(force) };
        let friends = play.theatre.seat_ids().filter(|&seat| play.are_friends(play.side_of(seat), sighting.side));
        play.inform(friends.collect(), &News::Force(force, sighting.into()));
    }
}

/// A commander is told where to find any friend of whom he has never heard, such as a new ally, or he could not write to him.
fn introduce_friends(play: &mut Play) {
    for (seat, friend) in play.theatre.seat_ids().flat_map(|a| play.theatre.seat_ids().map(move |b| (a, b))) {
        let picture = &play.desk(seat).picture;
        let is_unknown = |&force: &ForceId| {
            play.force(force).at.is_some() && picture.sighting(force).is_none_or(|known| known.at.is_none())
        };
        let is_friend = play.are_friends(play.side_of(seat), play.side_of(friend));
        if let Some(force) = play.desk(friend).headquarters.filter(|force| is_friend && is_unknown(force)) {
            let sighting = play.outline(force, Source::Word(friend));
            play.desk_mut(seat).picture.learn(force, sighting.into());
        }
    }
}

/// Those who have skirmished know whose men they met, as the report of it says, but not how many stood behind them.
fn show_by_name(play: &mut Play, onlookers: Audience, force: ForceId) {
    let sighting = Sighting { source: Source::Pickets, ..play.glimpse(force) };
    play.seats_in(onlookers).for_each(|seat| play.desk_mut(seat).alarmed = true);
    play.inform(onlookers, &News::Force(force, sighting.into()));
}

fn look_about(play: &mut Play) {
    let posted: Vec<(SeatId, Position)> = play
        .theatre
        .seat_ids()
        .flat_map(|seat| play.stations(seat).map(move |at| (seat, at)))
        .collect::<BTreeSet<_>>()
        .into_iter()
        .collect();
    for &(seat, at) in &posted {
        let forces = play.everyone_where(|force| force.position() == Some(at));
        let forces = forces.into_iter().map(|force| play.sight_of(force, seat, Source::OwnEyes));
        let ground = at.place().into_iter().flat_map(|place| play.sight_of_ground(place, seat));
        for news in forces.chain(ground).collect::<Vec<_>>() {
            play.desk_mut(seat).picture.absorb(news);
        }
    }
    // Friends who are together compare their maps.
    let coalitions = play.coalitions.clone();
    let together = |&(a, here): &(SeatId, Position), &(b, there): &(SeatId, Position)| {
        a != b && here == there && coalitions.are_friends(play.theatre.seat(a).side, play.theatre.seat(b).side)
    };
    for teller in posted.iter().filter(|teller| posted.iter().any(|other| together(teller, other))) {
        let (news, source) = (play.desk(teller.0).picture.news(), Source::Word(teller.0));
        for (hearer, _) in posted.iter().filter(|hearer| together(teller, hearer)) {
            news.iter().for_each(|news| play.desk_mut(*hearer).picture.absorb(news.clone().by(&source)));
        }
    }
}

pub fn on(play: &mut Play, moment: &Moment) {
    match *moment {
        Moment::TurnStart if play.last_date().is_none() => brief_the_sides(play),
        Moment::Fought(place) => {
            let Some((battle, _)) = play.decided(place) else { return };
            for (role, force) in battle.forces() {
                let onlookers = play.witnesses(&battle.party(role.other()).forces);
                if battle.kind.is_for_the_ground() {
                    play.show_ground(onlookers, place);
                }
                if battle.kind == BattleKind::Skirmish {
                    show_by_name(play, onlookers, force);
                } else {
                    play.show(onlookers, force, &Source::Battle);
                }
            }
        }
        Moment::Look if play.verdict.is_some() => play.show_everything(),
        Moment::Look => {
            look_about(play);
            introduce_friends(play);
        }
        _ => {}
    }
}

/// For the fog test: changes all that is neither where the seat is, nor `in_sight`.
pub fn change_secrets(world: &mut World, setup: &Setup, seat: SeatId, in_sight: &[Position]) {
    let (map, side) = (&setup.theatre.map, setup.theatre.seat(seat).side);
    let stations = |world: &mut World, seat| Play::new(setup, world, &[]).stations(seat).collect::<Vec<_>>();
    let here = stations(world, seat);
    let is_unseen = |at: Position| !here.contains(&at) && !in_sight.contains(&at);
    let is_hidden = |&place: &PlaceId| is_unseen(place.into());
    // What a friend elsewhere knows is no more the seat's than what the enemy knows. One who is here will tell it.
    let contact = Contact { at: PlaceId(0), side, size: None, seen: world.now(), source: Source::Scouts };
    for other in setup.theatre.seat_ids().filter(|&other| other != seat) {
        let theirs = stations(world, other);
        if !world.are_friends(side, setup.theatre.seat(other).side)
            || (theirs.iter().all(|place| !here.contains(place)) && setup.rules.provides(provision::SLOW_WORD))
        {
            world.knowledge_mut(other).contacts = vec![contact.clone()];
        } else if !theirs.iter().all(|place| here.contains(place)) {
            return;
        }
    }
    for force in world.forces.iter_mut().filter(|force| force.kind.captives().is_none()) {
        let is_enemy = !world.coalitions.are_friends(force.side, side);
        if force.position().is_none_or(is_unseen) {
            force.units.iter_mut().for_each(|unit| unit.strength = Strength::whole(1));
            force.at =
                force.place().filter(|_| is_enemy).and_then(|at| map.neighbours(at).find(is_hidden)).or(force.at);
        } else if is_enemy {
            force.marks.add(Label::own("known only to its own side"), 1);
        }
    }
    for place in map.named().filter(is_hidden) {
        world.places[place.index()].works = 2;
        world.places[place.index()].holder.take_if(|holder| *holder != side);
    }
    for (index, _) in
        map.links.iter().enumerate().filter(|(_, link)| link.is_route() && link.ends.iter().all(is_hidden))
    {
        let state = &mut world.links[index];
        (state.crossing_down, state.rails_up, state.pontoons) = (!state.crossing_down, true, Pontoons::Begun);
    }
}
