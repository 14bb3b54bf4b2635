use std::collections::BTreeSet;

use galloper_view::{PlaceState, Sighting, Source};

use crate::agenda::Stride;
use crate::mechanics::prelude::*;
use crate::world::News;

/// Armies move in secret, but a crossing of a border is announced, and enemies who share a province see each other's counters.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ByProvince {
    /// Armies this near each other count as sharing a province.
    #[schemars(title = "Near enough to see", transform = counts("squares"))]
    near: u8,
}

impl ByProvince {
    fn sees(&self, theatre: &Theatre, from: PlaceId, place: PlaceId) -> bool {
        theatre.map.share_province(from, place) || theatre.map.distance(from, place) <= self.near.into()
    }

    fn side_sees(&self, world: &World, theatre: &Theatre, side: SideId, place: PlaceId) -> bool {
        world.roster().any(|(_, force)| {
            world.are_friends(force.side, side) && force.at.is_some_and(|at| self.sees(theatre, at, place))
        })
    }

    /// An army that has been in contact stays so until the week is out.
    fn mark_contacts(&self, play: &mut Play) {
        for force in play.world.forces_where(|_| true) {
            let army = play.world.force(force);
            let is_near = |enemy: &Force| {
                !play.world.are_friends(enemy.side, army.side)
                    && enemy.kind.rear().is_none()
                    && army.kind.rear().is_none()
                    && army.at.zip(enemy.at).is_some_and(|(here, there)| self.sees(play.theatre, here, there))
            };
            let (was, is) = (
                army.marks.has(Sighting::IN_CONTACT) && play.date().midweek,
                play.world.roster().any(|(_, enemy)| is_near(enemy)),
            );
            if is {
                let seat = army.seat;
                play.world.desks[seat.index()].roused = true;
            }
            play.world.force_mut(force).marks.set(Sighting::IN_CONTACT, (was || is).into());
        }
    }

    fn news_for(&self, play: &Play, seat: SeatId) -> Vec<News> {
        let (world, side, picture) = (&*play.world, play.side_of(seat), &play.world.desk(seat).picture);
        let posts: Vec<PlaceId> = world
            .roster()
            .filter(|(_, force)| world.are_friends(force.side, side))
            .filter_map(|(_, force)| force.at)
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect();
        let is_seen = |place| posts.iter().any(|&at| self.sees(play.theatre, at, place));
        let mut news = super::links_in_sight(play, seat);
        for (id, force) in ForceId::all(world.forces.len()).zip(&world.forces) {
            let known = picture.sighting(id).filter(|known| !known.gone);
            if world.are_friends(force.side, side) && (!force.gone || known.is_some()) {
                news.push(News::Force(id, world.sighting(id).into()));
            } else if force.at.is_some_and(is_seen) {
                news.push(News::Force(id, world.sighting(id).blank().into()));
            }
        }
        // Where an enemy was last seen is looked at again, so that it is known when he has gone.
        let view = world.view(play.theatre, seat);
        let parties = view
            .forces()
            .filter(|(_, it)| it.kind.rear().is_some() && !view.is_friend(it.side) && !view.has_left(it))
            .filter_map(|(_, it)| it.at);
        let haunts = view.enemy_places().into_iter().chain(parties);
        let holdings = world
            .places
            .iter()
            .chain(picture.knowledge.places.iter().filter(|(_, it)| it.holder == Some(side)))
            .map(|(index, _)| PlaceId::at(index));
        for place in holdings.chain(play.theatre.map.towns().filter(|&town| world.holder(town).is_none())).chain(haunts)
        {
            let (state, was_own) =
                (world.places[place.index()], picture.knowledge.places[place.index()].holder == Some(side));
            match state.holder {
                Some(holder) if world.are_friends(holder, side) => news.push(News::Place(
                    place,
                    PlaceState {
                        seen: if is_seen(place) { world.now() } else { picture.knowledge.places[place.index()].seen },
                        ..state
                    },
                )),
                _ if is_seen(place) => {
                    news.push(News::Place(place, PlaceState { seen: world.now(), store: Default::default(), ..state }))
                }
                holder if was_own || play.theatre.map.is_town(place) => {
                    news.push(News::Place(
                        place,
                        PlaceState { holder, store: Default::default(), ..picture.knowledge.places[place.index()] },
                    ));
                }
                _ => {}
            }
        }
        news
    }
}

fn announce_crossing(play: &mut Play, Stride { force, from, to, .. }: Stride) {
    let map = &play.theatre.map;
    if let Some((left, entered)) = map.province(from).zip(map.province(to)).filter(|_| !map.share_province(from, to)) {
        let line = say!(
            "An army of {} crosses from {} into {} ({})",
            play.world.force(force).side,
            &left.name,
            &entered.name,
            play.date().label.clone()
        );
        play.hold(Event::new("sight.crossing", line, Audience::Public));
    }
}

impl Mechanic for ByProvince {
    type State = ();
    const NEEDS: &[Provision] = &[Provision::Orders];
    const PROVIDES: &[Provision] = &[Provision::SideSight];
    const CUES: &[Cue] = &[Cue::Entered, Cue::Fought, Cue::TurnEnd, Cue::Look];

    fn on(&self, (): &mut (), play: &mut Play, moment: &Moment) {
        match *moment {
            Moment::Entered(stride) if play.world.force(stride.force).is_ashore() => announce_crossing(play, stride),
            Moment::Fought(place) => {
                let Some((battle, _)) = play.decided(place) else { return };
                battle.forces().for_each(|(role, force)| {
                    play.show(play.witnesses(&battle.party(role.other()).forces), force, &Source::Battle)
                });
            }
            Moment::TurnEnd => self.mark_contacts(play),
            Moment::Look if play.world.verdict.is_some() => super::show_everything(play.world, play.theatre),
            Moment::Look => {
                for seat in play.theatre.seat_ids() {
                    self.news_for(play, seat)
                        .into_iter()
                        .for_each(|news| play.world.desks[seat.index()].picture.absorb(news));
                }
                for town in play.theatre.map.towns() {
                    play.world.public.knowledge.places[town.index()].holder = play.world.holder(town);
                }
            }
            _ => {}
        }
    }

    fn change_secrets(&self, (): &mut (), world: &mut World, Setup { theatre, .. }: &Setup, seat: SeatId) {
        let side = theatre.seat(seat).side;
        for force in world.forces_where(|force| !world.are_friends(force.side, side) && force.kind.captives().is_none())
        {
            let is_hidden = |place: &PlaceId| !self.side_sees(world, theatre, side, *place);
            let elsewhere =
                world.force(force).at.filter(is_hidden).and_then(|at| theatre.map.neighbours(at).find(is_hidden));
            let army = world.force_mut(force);
            army.at = elsewhere.or(army.at);
            army.units.iter_mut().for_each(|unit| unit.strength = Strength::whole(1));
        }
    }
}
