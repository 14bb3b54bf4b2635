use super::{blind, planting};
use crate::common::lengths::{want_of_a_scale, within, within_reach};
use crate::common::sky::Sky;
use crate::prelude::*;

/// A blind game: each commander sees for himself within a range, which is longer with cavalry and shorter in bad weather.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Range {
    /// As the crow flies, on a fair day.
    #[schemars(title = "Range", transform = counts("km"))]
    km: u16,
    /// If his side has any where he is.
    #[schemars(title = "Range with cavalry", transform = counts("km"))]
    km_with_cavalry: u16,
    /// How much of either is left in a night turn.
    #[schemars(title = "By night", transform = percent())]
    percent_by_night: u8,
}

impl Default for Range {
    fn default() -> Self {
        Self { km: 5, km_with_cavalry: 10, percent_by_night: 25 }
    }
}

const RULE: &str = "sight.range";

/// To the nearest number that has one figure and then noughts, so that 23,400 men are 20,000.
fn roughly(strength: Strength) -> Strength {
    let whole = strength.rounded_up();
    let round = 10_i64.pow(whole.checked_ilog10().unwrap_or(0));
    Strength::whole((whole + round / 2) / round * round)
}

impl Range {
    fn of(&self, play: &Play, post: &Force) -> Metres {
        let about_him = play
            .roster()
            .filter(|(_, it)| play.are_friends(it.side, post.side) && within_reach(play.map, Metres(0), post, it));
        let is_horse =
            |unit: &Unit| play.theatre.unit_type(unit.kind).symbol == Symbol::Cavalry && !unit.strength.is_zero();
        let km = if about_him.flat_map(|(_, it)| &it.units).any(is_horse) {
            self.km_with_cavalry.max(self.km)
        } else {
            self.km
        };
        let light = if play.date().night { self.percent_by_night } else { 100 };
        Metres(u32::from(km) * u32::from(light) * u32::from(Sky::of(&play.parts).sight) / 10)
    }

    /// The forces and the places that can be seen from any of these posts.
    fn seen_from<'f>(&self, play: &Play, posts: impl Iterator<Item = &'f Force>) -> (Vec<ForceId>, Vec<PlaceId>) {
        let (map, eyes) = (play.map, Vec::from_iter(posts.map(|post| (post, self.of(play, post)))));
        let forces =
            play.everyone_where(|force| eyes.iter().any(|&(post, range)| within_reach(map, range, post, force)));
        let near = |&(post, range): &(&'f Force, Metres)| {
            // On a grid there is no need to try every square.
            let block = map
                .grid
                .as_ref()
                .and(map.scale)
                .zip(post.at)
                .map(|(scale, at)| map.within(at, range.0 / scale.ground.0 * 2 + 2));
            block
                .unwrap_or_else(|| map.ids().collect())
                .into_iter()
                .filter(move |&place| within(map, range, place, post))
        };
        (forces, eyes.iter().flat_map(near).collect())
    }

    fn look_out(&self, play: &mut Play, seat: SeatId) {
        let ((forces, mut places), side) = (self.seen_from(play, play.posts(seat)), play.side_of(seat));
        // Empty country is noted only where he has something to unlearn.
        let view = play.view(seat);
        let haunts = Vec::from_iter(view.forces().filter_map(|(_, it)| it.at).chain(view.contacts().map(|it| it.at)));
        places.retain(|&place| {
            let is_changed = |(_, link): (_, LinkId)| {
                LinkState { seen: view.link(link).seen, ..play.links[link.index()] } != view.link(link)
            };
            play.map.place(place).site != Site::Square
                || haunts.contains(&place)
                || play.holder(place) != view.place(place).holder
                || play.places[place.index()].works != view.place(place).works
                || play.map.exits(place).any(is_changed)
        });
        let mut news = Vec::from_iter(places.into_iter().flat_map(|place| play.sight_of_ground(place, seat)));
        for id in forces {
            let force = play.force(id);
            // What is at his own place he sees closely, as in any blind game.
            if play.are_friends(force.side, side) || play.stations(seat).any(|at| force.position() == Some(at)) {
                news.push(play.sight_of(id, seat, Source::OwnEyes));
            } else if let Some(at) =
                force.position().filter(|_| force.with.is_none() && force.kind != ForceKind::General)
            {
                let sighting = Sighting { strength: roughly(force.strength()), ..play.glimpse(id) };
                let last_seen = play.desk(seat).picture.sighting(id).map(|known| known.seen.0);
                if last_seen.is_none_or(|turn| turn.0 + 1 < play.clock.turn.0) {
                    let line = say!(Notable: comes_in_sight = "{} sights {} at {}, with about {}", seat, &sighting.name, at, sighting.strength);
                    play.desk_mut(seat).alarmed = true;
                    play.rouse(Event::new(RULE, line, seat));
                }
                news.push(News::Force(id, sighting.into()));
            }
        }
        news.into_iter().for_each(|news| play.desk_mut(seat).picture.absorb(news));
    }
}

pub static LISTING: Listing = Listing::of::<Range>(RULE)
    .needs(&[provision::ORDERS])
    .umpire_verbs(&[&planting::FORCE, &planting::CONTACT])
    .cues(&[Cue::TurnStart, Cue::Fought, Cue::Look])
    .topic(Topic::Sightings);

impl Mechanic for Range {
    fn faults(&self, theatre: &Theatre) -> Vec<String> {
        want_of_a_scale(theatre)
    }

    fn clauses(&self, theatre: &Theatre) -> Vec<Clause> {
        let [near, far] =
            [self.km, self.km_with_cavalry.max(self.km)].map(|km| theatre.map.in_words(Metres::km(km.into())));
        let text = format!(
            "Between turns a commander sees {near} as the crow flies, or {far} if his side has cavalry where he is. At night \
             he sees {}% as far, and bad weather shortens it too. He can name the enemy's forces, and count them to the \
             first figure, but cannot make out a general. Friends who are together share all that they know.",
            self.percent_by_night
        );
        LISTING.clause("What is known", text)
    }

    fn teach(&self, _: &Theatre, doctrine: &mut Doctrine) {
        doctrine.is_blind = true;
    }

    fn offer_umpire(&self, world: &World, theatre: &Theatre, offers: &mut Offers) {
        planting::offer(world, theatre, offers);
    }

    fn obey_umpire(&self, play: &mut Play, order: &Order) -> Result<(), Refusal> {
        planting::plant(play, order);
        Ok(())
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        if matches!(moment, Moment::Look) && play.verdict.is_none() {
            play.theatre.seat_ids().for_each(|seat| self.look_out(play, seat));
        }
        blind::on(play, moment);
    }

    fn change_secrets(&self, world: &mut World, setup: &Setup, seat: SeatId) {
        let play = Play::new(setup, world, &[]);
        // A friend who is at his place tells him what he sees from there.
        let is_with_him = |force: &&Force| {
            play.are_friends(force.side, play.side_of(seat))
                && play.stations(seat).any(|at| force.position() == Some(at))
        };
        let (forces, places) = self.seen_from(&play, play.forces.iter().filter(is_with_him));
        let forces = forces.into_iter().filter_map(|force| play.force(force).position());
        let in_sight = Vec::from_iter(places.into_iter().map(Position::from).chain(forces));
        blind::change_secrets(world, setup, seat, &in_sight);
    }
}
