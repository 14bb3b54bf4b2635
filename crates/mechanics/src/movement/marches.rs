use crate::prelude::*;

/// A march goes a link each day turn toward a named place, until it arrives or meets its reason to halt.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Marches {
    /// In a day turn, along whole track between places that the side controls. With 1 the railroad is no faster.
    #[schemars(title = "A move by rail", transform = counts("links"))]
    links_by_rail: std::num::NonZeroU8,
    /// How long the force must then stay where it is.
    #[schemars(title = "Rest after a night march", transform = counts("turns"))]
    rest_after_night_march: u8,
    /// Added in battle for a force that is resting after a night march.
    #[schemars(title = "While it rests", transform = modifier())]
    if_tired: i8,
}

const RULE: &str = "movement.march";
const NIGHT: &str = "movement.night";

const SCOUTING: Term = term!(scouting_each_point_first = "scouting each point first");
const MANNERS: &[Term] = &[term!(by_day = "by day"), SCOUTING];
const FOR_ENEMY: Term = term!(halt_if_the_enemy_is_seen = "halt if the enemy is seen");
const FOR_NEWS: Term = term!(halt_for_the_enemy_or_a_letter = "halt for the enemy or a letter");
const FOR_NOTHING: Term = term!(halt_for_nothing = "halt for nothing");
const HALTS: &[Term] = &[FOR_ENEMY, FOR_NEWS, FOR_NOTHING];

const MARCH: Verb = Verb {
    key: "march",
    label: "March",
    phrases: &["@at marches|moves|goes to #, #?; #?", "move|march @ to # #? #?", "@ besieges # #? #?"],
    slots: &[
        Slot::new("To", SlotKind::Place),
        Slot::new("How", SlotKind::Choice(MANNERS)),
        Slot::new("And", SlotKind::Choice(HALTS)),
    ],
    effect: Effect::Queues(Takes::AnyTurn),
    when: "for a brigade that has somewhere to march to",
    help: "One link in each day turn, by the shortest way that you know to be open. It attacks an enemy that it meets.",
};

const NIGHT_MARCH: Verb = Verb {
    key: "night-march",
    label: "March by night",
    phrases: &[
        "@at marches|moves by night to #",
        "@at marches|moves to # by|at night",
        "@at marches|moves to # tonight",
    ],
    slots: &[Slot::new("To", SlotKind::Place)],
    effect: Effect::Queues(Takes::AnyTurn),
    when: "for a brigade with an adjacent point that your side controls, as it must its own",
    help: "One link, between points that your side controls. The brigade must then rest all the next day.",
};

fn destinations(view: &View, opening: &Opening, vetted: Option<&Order>) -> Vec<Candidate> {
    let (map, enemies) = (&view.theatre.map, view.enemy_places());
    let cost = |link, to| view.is_passable(link).then(|| map.cost_by(link, to));
    let ways = match vetted {
        Some(order) => {
            let way = map.way(opening.at, order.place(), cost).filter(|way| !way.is_empty());
            Vec::from_iter(way.map(|way| (way.clone(), map.cost_of_way(opening.at, &way))))
        }
        None => map.ways(opening.at, cost),
    };
    let candidate = |(path, links): (Vec<PlaceId>, u32)| {
        let risk = if path.iter().any(|place| enemies.contains(place)) { "; enemy reported on the way" } else { "" };
        Candidate::reached_by(path).noting(format!("{}{risk}", prose::count(links, "link", "links")))
    };
    ways.into_iter().map(candidate).collect()
}

fn night_destinations(view: &View, opening: &Opening) -> Vec<Candidate> {
    let exits = view.theatre.map.exits(opening.at).filter(|&(to, link)| {
        view.is_passable(link) && view.is_friendly(to) && view.theatre.map.cost_by(link, to) == 1
    });
    // A brigade that will have marched there will hold the place that it starts from.
    let exits = exits.filter(|_| opening.then || view.is_friendly(opening.at));
    exits.map(|(to, _)| Candidate::reached_by(vec![to])).collect()
}

/// How many links of `way` a turn's marching gets to the end of, and what it makes toward the next.
fn toil(map: &Map, at: PlaceId, way: &[PlaceId], headway: Option<Headway>, pace: Pace) -> (usize, Option<Headway>) {
    let mut hundredths = headway.filter(|made| made.toward == way[0]).map_or(0, |made| made.hundredths) + pace.0;
    for (made, (&from, &toward)) in [at].iter().chain(way).zip(way).enumerate() {
        match hundredths.checked_sub(map.cost(from, toward) * 100) {
            Some(left) => hundredths = left,
            None => return (made, (hundredths > 0).then_some(Headway { toward, hundredths, days_building: 0 })),
        }
    }
    (way.len(), None)
}

/// Puts a turn's marching toward the links of `way`, and says how many of them the force gets to the end of.
fn toil_along(play: &mut Play, force: ForceId, way: &[PlaceId]) -> usize {
    let (map, army) = (play.map, play.force(force));
    let Some(at) = army.at else { return 0 };
    let (made, headway) = toil(map, at, way, army.headway, army.tasks.pace);
    play.condition(force).headway = headway;
    if made == 0 {
        let parts = [headway.map_or(0, |made| made.hundredths), map.cost(at, way[0]) * 100];
        let [done, all] = parts.map(|part| Strength(i64::from(part) * 10).to_string());
        let line =
            say!(Routine: made_marches = "{} has made {} of the {} marches to {}", play.name(force), done, all, way[0]);
        play.report(RULE, line, &[force]);
    }
    made
}

fn is_shut_in(opening: &Opening) -> bool {
    opening.is_certain && opening.force.posture == Posture::Besieged
}

impl Marches {
    /// How many of the next links a force can take by rail, through places that its side `owns`.
    fn on_rails(
        &self,
        (map, links): (&Map, &Sparse<LinkState>),
        at: PlaceId,
        way: &[PlaceId],
        owns: impl Fn(PlaceId) -> bool,
    ) -> usize {
        let by_rail = |&(&from, &to): &(&PlaceId, &PlaceId)| {
            let is_whole = map.road(from, to).is_some_and(|link| map.link(link).carries_trains(links[link.index()]));
            is_whole && map.cost(from, to) == 1 && owns(from) && owns(to)
        };
        [at].iter().chain(way).zip(way).take(self.links_by_rail.get().into()).take_while(by_rail).count()
    }

    /// What is left of a force's way, if it can go on, and how many of the next links it can take by rail.
    fn next_links(&self, play: &mut Play, force: ForceId, order: &Order) -> Option<(Vec<PlaceId>, usize)> {
        let (army, map, name, end) = (play.force(force), play.map, play.name(force), order.place());
        let (at, known) = (army.at?, play.view(army.seat));
        let way = play.way_ahead(force, order, |link| known.is_passable(link));
        let (rule, why) = match way {
            _ if at == end => {
                play.done(force);
                return None;
            }
            _ if army.marks.has(Force::ENGAGED) => return None,
            _ if !army.is_ashore() => (RULE, say!(aboard_boats = "{} is aboard the boats, and cannot march", name)),
            _ if army.posture == Posture::Besieged => {
                ("siege.town", say!(shut_cannot = "{} is shut in {}, and cannot march", name, at))
            }
            None => (RULE, say!(knows_no = "{} knows of no way from {} to {}, and halts", name, at, end)),
            Some(way) if !play.is_passable(map, at, way[0]) => (
                "movement.river",
                say!(finds_no = "{} finds no way over the river from {} to {}, and halts", name, at, way[0]),
            ),
            Some(way) => {
                let on_rails = self.on_rails((map, &play.links), at, &way, |place| play.owns(force, place));
                return Some((way, on_rails));
            }
        };
        play.abandon(force, rule, why);
        None
    }

    fn set_out(&self, play: &mut Play) {
        let (night, turn) = (play.date().night, play.clock.turn);
        for (force, order) in play.doing(if night { &NIGHT_MARCH } else { &MARCH }) {
            let Some((mut links, on_rails)) = self.next_links(play, force, &order) else { continue };
            let (army, next) = (play.force(force), links[0]);
            let lost = army.at.into_iter().chain([next]).find(|&place| !play.is_friendly(force, place));
            // Whoever is standing there is met first, and the meeting says more than that the place is lost.
            if let Some(lost) = lost.filter(|_| night && play.enemies_at(next, army.side).next().is_none()) {
                let line = say!(
                    finds_not = "{} finds that {} is not in friendly hands, and makes no night march",
                    play.name(force),
                    lost
                );
                play.abandon(force, NIGHT, line);
                continue;
            }
            let scouts = !night && order.says(SCOUTING) && play.rules.is_blind();
            let has_scouted = army.scouted.is_some_and(|(when, place)| place == next && when.0 + 2 >= turn.0);
            links.truncate(if night || scouts { 1 } else { links.len() });
            if scouts && !has_scouted {
                play.condition(force).tasks.scout = Some(next)
            } else {
                let made = toil_along(play, force, &links);
                links.truncate(if made > 0 { made.max(on_rails) } else { 0 });
                play.condition(force).tasks.march = links;
            }
        }
    }

    fn end_turn(&self, play: &mut Play) {
        play.count_down(Sighting::TIRED);
        for force in play.forces_where(|force| force.at.is_some() && force.kind == ForceKind::Troops) {
            let (army, name) = (play.force(force), play.name(force));
            let (Some(at), Some(order)) =
                (army.at, army.plan.first().filter(|order| order.is(&MARCH) || order.is(&NIGHT_MARCH)))
            else {
                continue;
            };
            let (desk, by_night) = (play.desk(army.seat), order.is(&NIGHT_MARCH));

            if at == order.place() || (by_night && army.has_moved()) {
                if by_night && army.has_moved() && play.date().night {
                    play.condition(force).marks.set(Sighting::TIRED, self.rest_after_night_march.into());
                    let line = say!(marched_all = "{} has marched all night, and must rest through the day", name);
                    play.report(NIGHT, line, &[force]);
                }
                play.done(force);
            } else if desk.alarmed && (order.says(FOR_ENEMY) || order.says(FOR_NEWS)) {
                let line = say!(Notable: halts_enemy = "{} halts at {}, as the enemy has been seen", name, at);
                play.abandon(force, "actions.halt", line);
            } else if desk.written_to && order.says(FOR_NEWS) {
                let line = say!(halts_letter = "{} halts at {}, as a letter has come", name, at);
                play.abandon(force, "actions.halt", line);
            }
        }
    }
}

pub static LISTING: Listing = Listing::of::<Marches>("movement.marches")
    .needs(&[provision::PLANS])
    .verbs(&[&MARCH, &NIGHT_MARCH])
    .cues(&[Cue::Moves, Cue::March, Cue::BeforeBattle, Cue::TurnEnd]);

impl Mechanic for Marches {
    fn teach(&self, theatre: &Theatre, doctrine: &mut Doctrine) {
        let days = theatre.dates.iter().filter(|date| !date.night).count();
        doctrine.add(Purpose::March, &MARCH);
        doctrine.pressing_on = Some(FOR_NOTHING);
        doctrine.paces = vec![(200 * days / theatre.dates.len()) as u32; theatre.unit_types.len()];
    }

    fn offer(&self, view: &View, offers: &mut Offers) {
        for opening in view.openings(ForceKind::Troops, Takes::AnyTurn).filter(|opening| !is_shut_in(opening)) {
            if offers.wants(&MARCH) {
                let places = Choices::OneOf(destinations(view, &opening, offers.vetted));
                offers.push(opening.offer(&MARCH, [places, Choices::words(MANNERS), Choices::words(HALTS)]));
            }
            if view.date().night || (opening.then && view.theatre.dates.iter().any(|date| date.night)) {
                offers.push(opening.offer(&NIGHT_MARCH, [Choices::OneOf(night_destinations(view, &opening))]));
            }
        }
    }

    fn vet(&self, view: &View, order: &Order) -> Result<(), Refusal> {
        let opening = view.opening_of(order, &MARCH).or(view.opening_of(order, &NIGHT_MARCH));
        let Some(opening) = opening.filter(|_| view.stage().is_some()) else { return Ok(()) };
        let (force, to, map) = (&opening.force.name, order.place(), &view.theatre.map);
        let [here, there] = [opening.at, to].map(|place| view.theatre.place_name(place));
        match opening.force.kind {
            ForceKind::General => refuse!("A general does not march; order \"{force} rides to {there}\"."),
            ForceKind::Boats => refuse!("Boats do not march; order \"{force} sails to {there}\"."),
            _ if is_shut_in(&opening) => refuse!("{force} is shut in {here}; it must fight its way out first."),
            _ if to == opening.at => {
                refuse!("{force} {} at {here} already.", if order.then { "will be" } else { "is" })
            }
            _ if map.way(opening.at, to, |link, _| view.is_passable(link).then_some(1)).is_none() => {
                refuse!(
                    "You know of no way by land from {here} to {there}. A river is crossed only by a bridge, a ferry, pontoons or transports."
                )
            }
            _ if order.is(&MARCH) => Ok(()),
            _ if !order.then && !view.date().night => {
                refuse!("It is not night; begin the order with \"then\" to have it done tonight.")
            }
            _ if !map.adjacent(opening.at, to) => {
                refuse!("A night march is one link, and {there} is not next to {here}.")
            }
            _ if !view.is_friendly(to) => refuse!(
                "A night march must be between points that your side controls, and as far as you know it does not control {there}."
            ),
            _ => Ok(()),
        }
    }

    fn foretell(&self, view: &View, force: &Sighting, order: &Order, progress: &mut Progress) -> bool {
        let (map, by_night) = (&view.theatre.map, order.is(&NIGHT_MARCH));
        let cost = |link, to| view.is_passable(link).then(|| map.cost_by(link, to));
        let found = || map.way(progress.at, order.place(), cost).unwrap_or_default();
        let mut way = order.way_on(map, progress.at).map_or_else(found, Vec::from);
        let scouts = order.says(SCOUTING);
        let is_fresh = |seen: Stamp| seen > Stamp::default() && seen.0.0 + 2 >= progress.turn.0;
        let mut has_scouted = progress.at == force.at.unwrap_or_default()
            && way.first().is_some_and(|&next| is_fresh(view.place(next).seen));
        while !way.is_empty() {
            if progress.date(view.theatre).is_some_and(|date| date.night != by_night)
                || (scouts && !std::mem::replace(&mut has_scouted, true))
            {
                progress.wait(1);
            } else {
                let links = &way[..if by_night || scouts { 1 } else { way.len() }];
                let owns = |place| view.place(place).holder == Some(force.side);
                let on_rails = self.on_rails((map, &view.knowledge.links), progress.at, links, owns);
                let (made, headway) = toil(map, progress.at, links, progress.headway, progress.pace());
                (progress.headway, has_scouted) = (headway, made == 0);
                progress.advance(&mut way, if made > 0 { made.max(on_rails) } else { 0 });
            }
        }
        progress.wait(if by_night { self.rest_after_night_march.into() } else { 0 });
        true
    }

    fn outlook(&self, _: &Rulebook, view: &View, force: Handle) -> Vec<Remark> {
        super::outlook_of_march(view, force, ["turn", "turns"]).into_iter().collect()
    }

    fn journey(&self, theatre: &Theatre, _: &[Unit], start: PlaceId, path: &[PlaceId]) -> Option<u16> {
        theatre.map.cost_of_way(start, path).try_into().ok()
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        match moment {
            Moment::Moves => {
                self.set_out(play);
                super::find_their_own_way(play);
            }
            Moment::March(forces) => super::step(play, forces, |play, force| {
                super::next_on_the_march(play, force).filter(|&stride| !super::is_stopped_by_a_river(play, stride))
            }),
            Moment::BeforeBattle(place) => play.burden_marked(*place, Sighting::TIRED, self.if_tired),
            Moment::TurnEnd => self.end_turn(play),
            _ => {}
        }
    }
}
