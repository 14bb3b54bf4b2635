use std::num::NonZeroU8;

use galloper_view::tabletop::Edge;

use crate::prelude::*;

/// Forces within a march of a battle can come up to it, each by its own road and at its own hour.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Guns {
    /// A force that would need a whole turn to get there comes in the last of them.
    #[schemars(title = "A turn's march takes", transform = counts("hours"))]
    hours_a_turn: NonZeroU8,
    /// Nobody who would take longer is in reach.
    #[schemars(title = "A battle lasts", transform = counts("hours"))]
    within_hours: u8,
    /// In the quick battle, for troops who come up in its second half.
    #[schemars(title = "For coming late", transform = modifier())]
    if_late: i8,
}

impl Default for Guns {
    fn default() -> Self {
        Self { hours_a_turn: NonZeroU8::MIN.saturating_add(7), within_hours: 8, if_late: -1 }
    }
}

const RULE: &str = "tactics.guns";
const MARCH: Term = term!(march_to_the_guns = "march to the guns");
const CHOICES: &[Term] = &[MARCH, term!(wait_for_orders = "wait for orders")];

const ON_HEARING: Verb = Verb {
    key: "on-hearing",
    label: "If it hears a battle",
    phrases: &["on hearing a? battle, @ will|should #", "@ will #"],
    slots: &[Slot::new("It will", SlotKind::Choice(CHOICES))],
    effect: Effect::Immediate,
    when: super::WHEN,
    help: "Marching to the guns, it joins the nearest friend's battle in reach, and gives up its other orders.",
};

const COME_UP: Verb = Verb {
    key: "come-up",
    label: "Join the battle",
    phrases: &["@ joins the? battle at|of #", "@ comes up to #"],
    slots: &[Slot::new("At", SlotKind::Place)],
    effect: Effect::Immediate,
    when: "for a force that you are with, while a friend's battle within its reach waits and no other turn has been run",
    help: "It marches there at once, fights, and shares the outcome.",
};

/// A standing order, which only the force's own side knows of.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Eager {}

#[typetag::serde(name = "tactics.guns.eager")]
impl Part for Eager {}

/// A force that is within reach of a battle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Approach {
    battle: BattleId,
    role: Role,
    force: ForceId,
    place: PlaceId,
    /// Where it stands, and where its friends are fighting, which may be on a road.
    from: Position,
    field: Position,
    /// The places that it would enter, and the one from whose direction it comes onto the field.
    way: Vec<PlaceId>,
    by: PlaceId,
    hour: u8,
    /// The seats that were with it when the guns were heard. They can call it after they have ridden ahead.
    hearers: Vec<SeatId>,
}

/// Those whose commanders have still to decide.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct InReach(Vec<Approach>);

#[typetag::serde(name = "tactics.guns")]
impl Part for InReach {}

/// The battles that a seat's forces could join.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Heard(Vec<(Handle, PlaceId)>);

#[typetag::serde(name = "tactics.guns.heard")]
impl Part for Heard {}

pub static LISTING: Listing = Listing::of::<Guns>(RULE)
    .needs(&[provision::BATTLES])
    .verbs(&[&ON_HEARING, &COME_UP])
    .cues(&[Cue::Facing, Cue::Briefing, Cue::Answered]);

impl Mechanic for Guns {
    fn clauses(&self, theatre: &Theatre) -> Vec<Clause> {
        let Self { hours_a_turn, within_hours, if_late } = self;
        let reckoning = if theatre.keeps_hours() && theatre.map.scale.is_some() {
            format!(
                "Where troops march by the hour it must arrive before dark, and it also comes if it is marching there already; otherwise a whole turn's march is {hours_a_turn} hours."
            )
        } else {
            format!("A whole turn's march is {hours_a_turn} hours.")
        };
        let text = format!(
            "A force that has not fought this turn can join a friend's battle if it could march there in \
            {within_hours} hours by a way that is clear of the enemy. {reckoning} It comes if it has a standing order \
            to, or if a commander who can see it says so before the result stands and before another turn is run. It \
            moves there, and shares the outcome. In the second half of the day it fights at {if_late:+}."
        );
        super::clause(&LISTING, text)
    }

    fn has_clause(&self, id: &str) -> bool {
        id == RULE
    }

    fn teach(&self, _: &Theatre, doctrine: &mut Doctrine) {
        doctrine.add(Purpose::Routine, &ON_HEARING);
    }

    fn offer(&self, view: &View, offers: &mut Offers) {
        for (handle, force) in view.awaiting_orders().filter(|(_, force)| force.kind == ForceKind::Troops) {
            let is_eager = force.parts.get::<Eager>().is_some();
            offers.push(Offer::new(&ON_HEARING, Some(handle), [Choices::words(CHOICES)]).rated((!is_eager).into()));
        }
        for &(force, place) in &view.knowledge.parts.read::<Heard>().0 {
            offers.add(&COME_UP, Some(force), [Choices::given(Value::Place(place))]);
        }
    }

    fn facts(&self, _: &View, about: About, facts: &mut Vec<String>) {
        let is_eager = matches!(about, About::Force(force) if force.parts.get::<Eager>().is_some());
        facts.extend(is_eager.then(|| "marches to the guns".into()));
    }

    fn outlook(&self, _: &Rulebook, view: &View, force: Handle) -> Vec<Remark> {
        let heard = view.knowledge.parts.read::<Heard>();
        let places = heard.0.iter().filter(|(own, _)| *own == force).map(|&(_, place)| view.theatre.place_name(place));
        places.map(|place| Remark::warning(format!("It can still join the battle at {place}."))).collect()
    }

    fn received(&self, play: &mut Play, seat: SeatId, order: &Order) {
        let Some(force) = play.subject(seat, order) else { return };
        if order.is(&ON_HEARING) {
            return play.condition(force).parts.set(order.says(MARCH).then_some(Eager {}));
        }
        let is_meant = |it: &&Approach| it.force == force && it.place == order.place() && it.is_open(play);
        if let Some(approach) = play.parts.read::<InReach>().0.iter().find(is_meant).cloned() {
            // Others may have taken the road since.
            let now = play.battle(approach.place).and_then(|battle| self.approach(play, battle, force, u8::MAX));
            let (approach, parts) = now.unwrap_or((approach, None));
            self.come_up(play, &approach, parts);
        }
        play.then(Moment::Briefing);
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        play.with_part(|InReach(undecided): &mut InReach, play| {
            match *moment {
                Moment::Facing(place) => return self.sound_the_guns(undecided, play, place),
                Moment::Briefing => undecided.retain(|approach| approach.is_open(play)),
                Moment::Answered(_) => undecided.clear(),
                _ => return,
            }
            list(play, undecided);
        });
    }
}

impl Guns {
    fn sound_the_guns(&self, undecided: &mut Vec<Approach>, play: &mut Play, place: PlaceId) {
        let Some(battle) = play.battle(place).filter(|it| it.kind.is_for_the_ground()).cloned() else { return };
        for force in play.forces_where(|force| force.kind == ForceKind::Troops) {
            let Some((approach, parts)) = self.approach(play, &battle, force, self.within_hours) else { continue };
            let is_on_its_way = parts.is_some() && approach.is_on_the_march_of(play.force(force));
            let is_nearer = |other: &Battle| {
                let sooner = approach.hour.checked_sub(1).filter(|_| other.kind.is_for_the_ground());
                sooner.is_some_and(|hour| self.approach(play, other, force, hour).is_some())
            };
            let mut still_to_be_heard = play.battles.iter().skip_while(|other| other.id != battle.id).skip(1);
            let is_eager = play.force(force).parts.get::<Eager>().is_some();
            if is_on_its_way || (is_eager && !still_to_be_heard.any(|other| is_nearer(other))) {
                self.come_up(play, &approach, parts);
                continue;
            }
            let text = term!(Notable: hears_guns = "{} hears guns at {}, and could be there in hour {}");
            let line = say!(text, play.name(force), place, i64::from(approach.hour));
            // The turn may be waiting for this battle, so its commander cannot be left to read of it with the results.
            play.tell(Event::new(RULE, line, play.own_witnesses(force)).of_kind(Kind::Notice));
            play.seats_in(play.own_witnesses(force)).for_each(|seat| play.desk_mut(seat).roused = true);
            undecided.push(Approach { hearers: play.seats_in(play.own_witnesses(force)).collect(), ..approach });
        }
    }

    /// Where marches keep the time, it comes with the force's parts as they would be when it arrived.
    fn approach(&self, play: &Play, battle: &Battle, force: ForceId, within: u8) -> Option<(Approach, Option<Parts>)> {
        let (army, map, place) = (play.force(force), play.map, battle.place);
        let role = Role::BOTH.into_iter().find(|&role| play.are_friends(army.side, battle.party(role).side))?;
        let leads = Role::BOTH.map(|role| play.force(battle.party(role).forces[0]));
        let field = leads[role.index()]
            .position()
            .filter(|_| leads.iter().any(|lead| lead.part_way.is_some()))
            .unwrap_or(place.into());
        let is_timed = play.rules.provides(provision::TIMED_MARCHES);
        let has_had_enough = army.last_fought == Some(play.clock.turn) || (is_timed && army.tasks.busy);
        let from = army.position().filter(|&at| at != field && !has_had_enough)?;
        let may_pass = |to| !play.rules.provides(provision::GARRISONS) || play.may_use(map, force, Right::Passage, to);
        let is_open = |to: PlaceId| field == to.into() || (play.is_clear(to, army.side) && may_pass(to));
        let (way, hearers) = Default::default();
        let bare = Approach { battle: battle.id, role, force, place, from, field, way, by: place, hour: 0, hearers };
        let (way, by, hour, parts) = if !bare.is_open(play) {
            return None;
        } else if is_timed {
            let arrival =
                play.rules.in_force().iter().find_map(|it| it.way_to_battle(play, force, battle, field, &is_open))?;
            (arrival.way, arrival.by, arrival.minutes.div_ceil(60).max(1), Some(arrival.parts))
        } else {
            let way = [vec![army.at?], play.way_in_a_turn(force, [army.at?, place], is_open)?].concat();
            (way[1..].into(), way[way.len() - 2], self.hours_along(play, force, &way), None)
        };
        let hour = u8::try_from(hour).ok().filter(|&hour| hour <= within)?;
        Some((Approach { way, by, hour, ..bare }, parts))
    }

    /// As a share of a whole turn's march.
    fn hours_along(&self, play: &Play, force: ForceId, way: &[PlaceId]) -> u32 {
        let map = play.map;
        let is_by_road = |[from, to]: [PlaceId; 2]| map.road(from, to).is_some_and(|link| map.link(link).is_route());
        let toil = |step: &[PlaceId]| map.cost(step[0], step[1]) * if is_by_road([step[0], step[1]]) { 2 } else { 4 };
        let (toil, hours) = (way.windows(2).map(toil).sum::<u32>(), u32::from(self.hours_a_turn.get()));
        (100 * toil * hours).div_ceil(super::pace(play, &[force]).max(1)).min(hours)
    }

    fn come_up(&self, play: &mut Play, approach: &Approach, parts: Option<Parts>) {
        let &Approach { role, force, hour, place, field, .. } = approach;
        let note =
            approach.in_words(play, term!(comes_up_from = "{} comes up from {}, by {} onto the {} edge, in hour {}"));
        play.reinforce(place, role, force, &approach.way, field);
        if let Some(parts) = parts {
            let army = play.condition(force);
            // It has come a long way, and would fall back by the last of it.
            (army.parts, army.tasks.origin) = (parts, Some((approach.by, Posture::InTheField)));
        }
        let Some(battle) = play.battle_mut(place) else { return };
        battle.notes.push((role, Audience::Public, note));
        if self.if_late != 0 && hour > self.within_hours / 2 {
            let late = Modifier { value: self.if_late.into(), why: term!(comes_late = "comes late").into() };
            battle.burdens.push((force, None, late));
        }
        let line = say!(Notable: marches_to_guns = "{} marches to the guns at {}", play.name(force), place);
        play.alert(RULE, line, &[force]);
    }
}

impl Approach {
    /// Whether the battle still waits, and the force is still where it was with nothing else on its hands.
    fn is_open(&self, play: &Play) -> bool {
        let army = play.force(self.force);
        let is_fighting = play.battles.iter().any(|battle| battle.forces().any(|(_, force)| force == self.force));
        let is_tied = is_fighting
            || play.is_held(self.force)
            || army.marks.has(Force::ENGAGED)
            || army.marks.has(Sighting::COMPELLED);
        let is_faced = self.from.place().is_some_and(|at| play.enemies_at(at, army.side).next().is_some());
        play.battle(self.place).is_some_and(|battle| battle.id == self.battle)
            && (army.position(), army.posture) == (Some(self.from), Posture::InTheField)
            && army.is_ashore()
            && !(army.strength().is_zero() || is_tied || is_faced)
    }

    /// A field on a road is on its way only if it is bound for the far end of that.
    fn is_on_the_march_of(&self, army: &Force) -> bool {
        let path = army.plan.first().map_or(&[][..], |order| &order.path);
        let ahead = path.rsplit(|&place| Some(place) == army.at && army.part_way.is_none()).next().unwrap_or_default();
        let is_beyond = |end| self.field.place().is_some() || end != self.by;
        self.field.ends().any(|(end, _)| is_beyond(end) && ahead.contains(&end))
    }

    /// `text` has blanks for the force, where it stands, its last step, its edge of the table and its hour.
    fn in_words(&self, play: &Play, text: Term) -> Line {
        let (last, map) = (self.by, play.map);
        let [east, south] = [0, 1].map(|axis| i64::from(map.place(last).at[axis] - map.point(self.field)[axis]));
        let facing = |edge: &Edge| i64::from(edge.outward()[0]) * east + i64::from(edge.outward()[1]) * south;
        let edge = Edge::ALL.into_iter().max_by_key(facing).unwrap_or(Edge::North);
        let road: Arg = if self.from.ends().any(|(end, _)| end == last) && self.way.len() < 2 {
            term!(the_direct_road = "the direct road").into()
        } else {
            say!(way_of = "way of {}", last).into()
        };
        say!(text, play.name(self.force), self.from, road, Edge::TERMS[edge as usize], i64::from(self.hour))
    }
}

/// Puts those who could still come on the briefs, and the choice before their commanders. The enemy learns of neither.
fn list(play: &mut Play, undecided: &[Approach]) {
    let text = term!(could_come_up = "{} could come up from {}, by {} onto the {} edge, in hour {}");
    for place in play.battles.iter().map(|battle| battle.place).collect::<Vec<_>>() {
        let note = |it: &Approach| (it.role, play.own_witnesses(it.force), it.in_words(play, text));
        let notes: Vec<_> = undecided.iter().filter(|it| it.place == place).map(note).collect();
        if let Some(battle) = play.battle_mut(place) {
            battle.notes.retain(|(.., line)| line.term != text);
            battle.notes.extend(notes);
        }
    }
    for seat in play.theatre.seat_ids() {
        let choice = |it: &Approach| {
            let handle = play.desk(seat).picture.handle(it.force)?;
            let commands = play.view(seat).commanded().any(|(own, _)| own == handle);
            (commands && (it.hearers.contains(&seat) || play.own_witnesses(it.force).includes(seat)))
                .then_some((handle, it.place))
        };
        let heard = Heard(undecided.iter().filter_map(choice).collect());
        play.knowledge_mut(seat).parts.set(Some(heard).filter(|heard| !heard.0.is_empty()));
    }
}
