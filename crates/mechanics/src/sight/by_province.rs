use std::collections::BTreeSet;

use crate::prelude::*;

/// Armies move in secret, but a crossing of a border is announced, and enemies who share a province see each other's counters.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ByProvince {
    /// Armies this near each other count as sharing a province.
    #[schemars(title = "Near enough to see", transform = counts("squares"))]
    near: u8,
}

/// What is seen from some places.
struct Watch<'a> {
    map: &'a Map,
    near: PlaceSet,
    /// One of those places, for each province that has any.
    in_each_province: Vec<PlaceId>,
}

impl Watch<'_> {
    fn has_the_province_of(&self, place: PlaceId) -> bool {
        self.in_each_province.iter().any(|&post| self.map.share_province(post, place))
    }

    fn sees(&self, place: PlaceId) -> bool {
        self.near.contains(place) || self.has_the_province_of(place)
    }
}

impl ByProvince {
    fn watch<'a>(&self, map: &'a Map, posts: impl Iterator<Item = PlaceId>) -> Watch<'a> {
        let mut watch = Watch { map, near: PlaceSet::default(), in_each_province: Vec::new() };
        for post in posts.collect::<BTreeSet<_>>() {
            map.within(post, self.near.into()).into_iter().for_each(|place| watch.near.set(place, true));
            if map.province(post).is_some() && !watch.has_the_province_of(post) {
                watch.in_each_province.push(post);
            }
        }
        watch
    }

    fn watch_of<'a>(&self, world: &World, map: &'a Map, side: SideId) -> Watch<'a> {
        let friends = world.roster().filter(|(_, force)| world.are_friends(force.side, side));
        self.watch(map, friends.filter_map(|(_, force)| force.at))
    }

    /// An army that has been in contact stays so until the week is out.
    fn mark_contacts(&self, play: &mut Play) {
        let by_enemies = |side| {
            let enemies = play.roster().filter(|(_, it)| !play.are_friends(it.side, side) && it.kind.rear().is_none());
            self.watch(play.map, enemies.filter_map(|(_, enemy)| enemy.at))
        };
        let watches: Vec<_> = play.theatre.side_ids().map(by_enemies).collect();
        for force in play.forces_where(|_| true) {
            let army = play.force(force);
            let was = army.marks.has(Sighting::IN_CONTACT) && play.date().midweek;
            let is = army.kind.rear().is_none() && army.at.is_some_and(|at| watches[army.side.index()].sees(at));
            if is {
                let seat = army.seat;
                play.desk_mut(seat).roused = true;
            }
            play.condition(force).marks.set(Sighting::IN_CONTACT, (was || is).into());
        }
    }

    fn news_for(&self, play: &Play, seat: SeatId) -> Vec<News> {
        let (side, picture) = (play.side_of(seat), &play.desk(seat).picture);
        let watch = self.watch_of(play, play.map, side);
        let is_seen = |place| watch.sees(place);
        let mut news = super::links_in_sight(play, seat);
        for (id, force) in ForceId::all(play.forces.len()).zip(&play.forces) {
            let known = picture.sighting(id).filter(|known| !known.gone);
            if play.are_friends(force.side, side) && (!force.gone || known.is_some()) {
                news.push(News::Force(id, play.sighting(id).into()));
            } else if force.at.is_some_and(is_seen) {
                news.push(News::Force(id, play.glimpse(id).into()));
            }
        }
        // Where an enemy was last seen is looked at again, so that it is known when he has gone.
        let view = play.view(seat);
        let parties = view
            .forces()
            .filter(|(_, it)| {
                (it.kind.rear().is_some() || it.kind == ForceKind::Boats)
                    && !view.is_friend(it.side)
                    && !view.has_left(it)
            })
            .filter_map(|(_, it)| it.at);
        let haunts = view.enemy_places().into_iter().chain(parties);
        let holdings = play
            .places
            .iter()
            .chain(picture.knowledge.places.iter().filter(|(_, it)| it.holder == Some(side)))
            .map(|(index, _)| PlaceId::at(index));
        for place in holdings.chain(play.map.towns().filter(|&town| play.holder(town).is_none())).chain(haunts) {
            let (state, was_own) =
                (play.places[place.index()], picture.knowledge.places[place.index()].holder == Some(side));
            match state.holder {
                Some(holder) if play.are_friends(holder, side) => news.push(News::Place(
                    place,
                    PlaceState {
                        seen: if is_seen(place) { play.now() } else { picture.knowledge.places[place.index()].seen },
                        ..state
                    },
                )),
                _ if is_seen(place) => {
                    news.push(News::Place(place, PlaceState { seen: play.now(), store: Default::default(), ..state }))
                }
                holder if was_own || play.map.is_town(place) => {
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
    let map = play.map;
    if let Some((left, entered)) = map.province(from).zip(map.province(to)).filter(|_| !map.share_province(from, to)) {
        let line = say!(
            Hearsay: army_crosses = "An army of {} crosses from {} into {} ({})",
            play.force(force).side,
            &left.name,
            &entered.name,
            play.date().label.clone()
        );
        play.hold(Event::new("sight.crossing", line, Audience::Public));
    }
}

pub static LISTING: Listing = Listing::of::<ByProvince>("sight.by-province")
    .needs(&[provision::ORDERS])
    .provides(&[provision::SIDE_SIGHT])
    .cues(&[Cue::Entered, Cue::Fought, Cue::TurnEnd, Cue::Look]);

impl Mechanic for ByProvince {
    fn on(&self, play: &mut Play, moment: &Moment) {
        match *moment {
            Moment::Entered(stride) if play.force(stride.force).is_ashore() => announce_crossing(play, stride),
            Moment::Fought(place) => {
                let Some((battle, _)) = play.decided(place) else { return };
                battle.forces().for_each(|(role, force)| {
                    play.show(play.witnesses(&battle.party(role.other()).forces), force, &Source::Battle)
                });
            }
            Moment::TurnEnd => self.mark_contacts(play),
            Moment::Look if play.verdict.is_some() => play.show_everything(),
            Moment::Look => {
                for seat in play.theatre.seat_ids() {
                    self.news_for(play, seat).into_iter().for_each(|news| play.desk_mut(seat).picture.absorb(news));
                }
                for town in play.map.towns() {
                    play.affairs().public.knowledge.places[town.index()].holder = play.holder(town);
                }
            }
            _ => {}
        }
    }

    fn change_secrets(&self, world: &mut World, Setup { theatre, .. }: &Setup, seat: SeatId) {
        let side = theatre.seat(seat).side;
        let watch = self.watch_of(world, &theatre.map, side);
        for force in
            world.everyone_where(|force| !world.are_friends(force.side, side) && force.kind.captives().is_none())
        {
            let is_hidden = |place: &PlaceId| !watch.sees(*place);
            let elsewhere =
                world.force(force).at.filter(is_hidden).and_then(|at| theatre.map.neighbours(at).find(is_hidden));
            let army = world.force_mut(force);
            army.at = elsewhere.or(army.at);
            army.units.iter_mut().for_each(|unit| unit.strength = Strength::whole(1));
        }
    }
}
