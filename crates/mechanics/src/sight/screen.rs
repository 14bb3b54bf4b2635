use crate::prelude::*;

/// A screen across the middle hides the first moves. After them every counter is in view, but not what is in it.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Screen {
    /// The screen is lifted after these.
    #[schemars(title = "Hidden moves", transform = counts("turns"))]
    moves: u8,
    /// What must lie between any troops and the screen.
    #[schemars(title = "Distance from the screen", transform = counts("squares"))]
    keep_back: u8,
}

const RULE: &str = "sight.screen";

impl Screen {
    /// While the screen is up, the depth to which a side may go.
    fn limit(&self, theatre: &Theatre, turn: Turn, side: SideId) -> Option<u32> {
        (turn.0 < self.moves.into()).then(|| theatre.halfway(side).saturating_sub(u32::from(self.keep_back) + 1))
    }

    /// All that a side, or with none the public, can see.
    fn news(&self, play: &Play, picture: &Picture, side: Option<SideId>) -> Vec<News> {
        let is_lifted = play.clock.turn.0 >= self.moves.into();
        let is_friend = |other: SideId| side.is_some_and(|side| play.are_friends(side, other));
        let of_force = |(id, force): (ForceId, &Force)| {
            let counter = || Sighting { lines: force.lines.clone(), ..play.glimpse(id) };
            News::Force(id, if is_friend(force.side) { play.sighting(id) } else { counter() }.into())
        };
        let is_news = |&(id, force): &(ForceId, &Force)| {
            (is_lifted || is_friend(force.side))
                && (!force.gone || picture.sighting(id).is_some_and(|known| !known.gone))
        };
        let places = play.places.iter().filter(|(_, place)| is_lifted || place.holder == side).map(|(index, state)| {
            News::Place(PlaceId::at(index), PlaceState { seen: Default::default(), ..state.seen_by(side) })
        });
        ForceId::all(play.forces.len()).zip(&play.forces).filter(is_news).map(of_force).chain(places).collect()
    }
}

pub static LISTING: Listing = Listing::of::<Screen>("sight.screen")
    .needs(&[provision::ORDERS])
    .provides(&[provision::SIDE_SIGHT])
    .cues(&[Cue::SetOut, Cue::TurnStart, Cue::Fought, Cue::Look]);

impl Mechanic for Screen {
    fn outlook(&self, _: &Rulebook, view: &View, force: Handle) -> Vec<Remark> {
        let (side, left) = (view.force(force).side, i64::from(self.moves) - i64::from(view.clock.turn.0));
        let is_too_soon = |&(place, turn): &(PlaceId, u16)| {
            i64::from(turn) <= left
                && self
                    .limit(view.theatre, view.clock.turn, side)
                    .is_some_and(|limit| view.theatre.depth(side, place) > limit)
        };
        let text = format!(
            "That leaves out its halt at the screen, which is lifted in {}.",
            prose::count(left, "move", "moves")
        );
        view.itinerary(force).iter().any(is_too_soon).then(|| Remark::plain(text)).into_iter().collect()
    }

    fn show(&self, view: &View, shown: &mut Shown) {
        let Some((side, limit)) =
            view.side().and_then(|side| Some((side, self.limit(view.theatre, view.clock.turn, side)?)))
        else {
            return;
        };
        let places = view.theatre.map.ids().filter(|&place| view.theatre.depth(side, place) > limit).collect();
        shown.tints.push(Tint { places, shade: Shade::Veiled, name: "the screen" });
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        let (theatre, turn) = (play.theatre, play.clock.turn);
        match *moment {
            Moment::SetOut(force) => {
                let army = play.force(force);
                let Some(limit) = self.limit(theatre, turn, army.side) else { return };
                let allowed =
                    army.tasks.march.iter().take_while(|&&place| theatre.depth(army.side, place) <= limit).count();
                if play.condition(force).tasks.march.drain(allowed..).count() > 0 && play.force(force).is_ashore() {
                    play.report(
                        RULE,
                        say!(Routine: may_go = "{} may go no nearer to the screen", play.name(force)),
                        &[force],
                    );
                }
            }
            Moment::TurnStart if turn.0 == u32::from(self.moves) && turn.0 > 0 => {
                let line = say!(Notable: screen_lifted = "The screen is lifted, and every counter is in view");
                play.rouse(Event::new(RULE, line, Audience::Public));
            }
            Moment::Fought(place) => {
                let Some((battle, _)) = play.decided(place) else { return };
                for (role, force) in battle.forces() {
                    let units = play
                        .force(force)
                        .units
                        .iter()
                        .map(|unit| say!(heading_and_text = "{}: {}", &unit.name, theatre.tally([unit])))
                        .collect();
                    let line = say!(Routine: comes_out = "{} comes out of the battle with {}", play.name(force), play.contents(force));
                    play.hold(
                        Event::new("sight.contents", line, play.seats_of(battle.party(role.other()).side))
                            .with_details(units),
                    );
                }
            }
            Moment::Look if play.verdict.is_some() => play.show_everything(),
            Moment::Look => {
                for seat in theatre.seat_ids() {
                    let side = play.side_of(seat);
                    self.news(play, &play.desk(seat).picture, Some(side))
                        .into_iter()
                        .chain(super::links_in_sight(play, seat))
                        .for_each(|news| play.desk_mut(seat).picture.absorb(news));
                }
                self.news(play, &play.public, None).into_iter().for_each(|news| play.affairs().public.absorb(news));
            }
            _ => {}
        }
    }

    fn change_secrets(&self, world: &mut World, Setup { theatre, .. }: &Setup, seat: SeatId) {
        let (side, is_screened) = (theatre.seat(seat).side, world.clock.turn.0 < self.moves.into());
        for force in
            world.forces.iter_mut().filter(|force| !world.coalitions.are_friends(force.side, side) && force.is_ashore())
        {
            force.units.iter_mut().for_each(|unit| unit.strength += Strength::whole(1));
            force.at = force.at.map(|at| theatre.map.neighbours(at).next().filter(|_| is_screened).unwrap_or(at));
        }
    }
}
