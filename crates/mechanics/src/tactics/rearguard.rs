use std::num::NonZeroU8;

use crate::prelude::*;

/// A force can refuse battle, by withdrawing or by leaving a rearguard. The few need not attack the many.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Rearguard {
    /// Each force that would refuse battle rolls these.
    #[schemars(title = "Dice for getting away")]
    die: Dice,
    /// With less, it is brought to battle.
    #[schemars(title = "It gets away on", transform = score_of("die"))]
    gets_away_on: i8,
    /// Added if it marches faster than the enemy, and taken off if slower.
    #[schemars(title = "For speed", transform = modifier())]
    if_faster: i8,
    /// Added if it has more cavalry than the enemy, and taken off if less.
    #[schemars(title = "For cavalry", transform = modifier())]
    if_more_cavalry: i8,
    /// Added if it leaves one.
    #[schemars(title = "For a rearguard", transform = modifier())]
    if_rearguard: i8,
    /// Whole units stay, cavalry first, until they are this much of the force.
    #[schemars(title = "Size of a rearguard", transform = percent())]
    rearguard_percent: u8,
    /// An attacker who finds so many times his own number draws off with no roll, unless he is to attack at any odds.
    #[schemars(title = "Hopeless odds", transform = counts("to one"))]
    hopeless_odds: NonZeroU8,
}

impl Default for Rearguard {
    fn default() -> Self {
        Self {
            die: Dice::one(6),
            gets_away_on: 4,
            if_faster: 2,
            if_more_cavalry: 1,
            if_rearguard: 2,
            rearguard_percent: 25,
            hopeless_odds: NonZeroU8::MIN.saturating_add(3),
        }
    }
}

const RULE: &str = "tactics.rearguard";
/// Where marches go by distance, a rearguard that is this near is next to the rest.
const NEXT_TO: Metres = Metres::km(5);
const ACCEPT: Term = term!(accept_battle = "accept battle");
const WITHDRAW: Term = term!(slip_away = "slip away");
const LEAVE_A_REARGUARD: Term = term!(leave_a_rearguard = "leave a rearguard");
const ANY_ODDS: Term = term!(fight_at_any_odds = "fight at any odds");
const STANCES: &[Term] = &[ACCEPT, WITHDRAW, LEAVE_A_REARGUARD, ANY_ODDS];

const ON_MEETING: Verb = Verb {
    key: "on-meeting",
    label: "If it meets the enemy",
    phrases: &["on meeting the? enemy, @ will|should #", "@ will? # on meeting the? enemy"],
    slots: &[Slot::new("It will", SlotKind::Choice(STANCES))],
    effect: Effect::Immediate,
    when: super::WHEN,
    help: "Getting away takes a roll, which speed, cavalry and a rearguard all help. A garrison cannot refuse an assault.",
};

/// Only a force's own side knows these of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Duty {
    Stance(Term),
    /// It makes for the force of this name, and rejoins it.
    RearguardOf(Name),
}

#[typetag::serde(name = "tactics.rearguard")]
impl Part for Duty {}

fn is_to(play: &Play, force: ForceId, stance: Term) -> bool {
    play.force(force).parts.get() == Some(&Duty::Stance(stance))
}

pub static LISTING: Listing = Listing::of::<Rearguard>(RULE)
    .needs(&[provision::BATTLES])
    .verbs(&[&ON_MEETING])
    .cues(&[Cue::Facing, Cue::TurnEnd, Cue::CaughtUp]);

impl Mechanic for Rearguard {
    fn clauses(&self, _: &Theatre) -> Vec<Clause> {
        let die = String::from(self.die);
        let Self { gets_away_on, if_faster, if_more_cavalry, if_rearguard, rearguard_percent, .. } = self;
        let text = format!(
            "A force in the field that was ordered to refuse battle, and has a way out, rolls {die} and gets away on \
            {gets_away_on} or more. It adds {if_faster} if it is faster than the enemy and {if_more_cavalry} if it has \
            more cavalry, and takes off as much if it is slower or has less. A rearguard adds {if_rearguard}: it is \
            {rearguard_percent}% of the force in whole units, cavalry first, stays to fight, and rejoins when it is next \
            to the rest. An attacker who finds {} times his number draws off with no roll, unless he is to fight at any \
            odds.",
            self.hopeless_odds
        );
        super::clause(&LISTING, text)
    }

    fn has_clause(&self, id: &str) -> bool {
        id == RULE
    }

    fn offer(&self, view: &View, offers: &mut Offers) {
        super::offer_to_troops(view, offers, &ON_MEETING, STANCES);
    }

    fn facts(&self, _: &View, about: About, facts: &mut Vec<String>) {
        let About::Force(force) = about else { return };
        facts.extend(force.parts.get().map(|duty| match duty {
            Duty::Stance(stance) => format!("will {stance} if it meets the enemy"),
            Duty::RearguardOf(name) => format!("will rejoin {name}"),
        }));
    }

    fn received(&self, play: &mut Play, seat: SeatId, order: &Order) {
        if let Some(force) = play.subject(seat, order) {
            play.condition(force).parts.set((!order.says(ACCEPT)).then(|| Duty::Stance(order.choice())));
        }
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        match *moment {
            Moment::Facing(place) => {
                let Some(battle) = play.battle(place).filter(|it| it.kind.is_for_the_ground()).cloned() else { return };
                let leaves =
                    |play: &mut Play, role| self.draws_off(play, &battle, role) || self.refuses(play, &battle, role);
                if let Some(role) = Role::BOTH.into_iter().find(|&role| leaves(play, role)) {
                    play.concede(place, role.other());
                }
            }
            Moment::TurnEnd | Moment::CaughtUp => {
                play.forces_where(is_free).into_iter().for_each(|it| rejoin(play, it))
            }
            _ => {}
        }
    }
}

fn is_free(force: &Force) -> bool {
    force.is_ashore() && force.posture == Posture::InTheField && !force.marks.has(Force::ENGAGED)
}

/// Where marches keep the time, the way that it is ordered. Otherwise the way that it came, or else toward its base, and never the way that the enemy came.
fn way_out(play: &Play, battle: &Battle, role: Role, force: ForceId) -> Option<PlaceId> {
    let may_stand = |to| !play.rules.provides(provision::GARRISONS) || play.is_haven(force, to);
    let is_open = |to| {
        play.is_way_out(play.map, force, to)
            && may_stand(to)
            && battle.party(role.other()).from != Some(to)
            && (to != battle.place || play.force(force).part_way.is_some())
    };
    let back = play.force(force).tasks.origin.map(|(origin, _)| origin).filter(|&origin| is_open(origin));
    let ordered = play.force(force).plan.iter().find_map(|order| order.path.first().copied());
    let onward = ordered.filter(|&to| play.rules.provides(provision::TIMED_MARCHES) && is_open(to));
    onward.or(back).or_else(|| play.refuge(play.theatre, force, is_open)).filter(|_| is_free(play.force(force)))
}

fn withdraw(play: &mut Play, force: ForceId, to: PlaceId) {
    play.condition(force).drop_plan();
    play.condition(force).tasks.busy = true;
    play.give_way(force, to);
}

impl Rearguard {
    /// Has an attacker who is hopelessly outnumbered draw off, and says whether he has.
    fn draws_off(&self, play: &mut Play, battle: &Battle, role: Role) -> bool {
        let [own, enemy] = [role, role.other()].map(|role| &battle.party(role).forces);
        let [few, many] =
            [own, enemy].map(|forces| forces.iter().map(|&it| play.force(it).strength()).sum::<Strength>());
        let is_hopeless = role == Role::Attacker && few * i64::from(self.hopeless_odds.get()) <= many;
        let exit = |&force: &ForceId| way_out(play, battle, role, force).filter(|_| !is_to(play, force, ANY_ODDS));
        let exits = is_hopeless.then(|| own.iter().map(exit).collect::<Option<Vec<_>>>());
        let Some(exits) = exits.flatten() else { return false };
        let (watchers, everyone) = (play.witnesses(own), [&own[..], enemy].concat());
        enemy.iter().for_each(|&force| play.show(watchers, force, &Source::Pickets));
        for (&force, to) in own.iter().zip(exits) {
            let text = term!(Notable: draws_off = "{} finds the enemy far too strong at {}, and draws off to {}");
            play.alert(RULE, say!(text, play.name(force), battle.place, to), &everyone);
            withdraw(play, force, to);
        }
        true
    }

    /// Rolls for each force of a party that would refuse battle, and says whether nobody is left to fight.
    fn refuses(&self, play: &mut Play, battle: &Battle, role: Role) -> bool {
        let (mut staying, everyone) = (Vec::new(), Vec::from_iter(battle.forces().map(|(_, force)| force)));
        for &force in &battle.party(role).forces {
            let guard = if is_to(play, force, LEAVE_A_REARGUARD) { self.rearguard_of(play, force) } else { Vec::new() };
            let is_refusing = [WITHDRAW, LEAVE_A_REARGUARD].into_iter().any(|stance| is_to(play, force, stance));
            let Some(to) =
                way_out(play, battle, role, force).filter(|_| is_refusing && battle.kind == BattleKind::Field)
            else {
                if is_refusing {
                    let line =
                        say!(cannot_refuse = "{} has no way to refuse battle at {}", play.name(force), battle.place);
                    play.report(RULE, line, &[force]);
                }
                staying.push(force);
                continue;
            };
            let test = self.roll(play, force, &battle.party(role.other()).forces, !guard.is_empty());
            let text = match (test.passed(), guard.is_empty()) {
                (false, _) => {
                    term!(Notable: is_caught = "{} tries to get away from {} to {}, and is brought to battle")
                }
                (true, true) => term!(Notable: slips_away = "{} refuses battle at {}, and gets away to {}"),
                (true, false) => {
                    term!(Notable: leaves_a_rearguard = "{} leaves a rearguard at {}, and gets away to {}")
                }
            };
            let gets_away = test.passed();
            play.alert(RULE, say!(text, play.name(force), battle.place, to).on(test), &everyone);
            if gets_away {
                staying.extend((!guard.is_empty()).then(|| leave(play, force, &guard)));
                withdraw(play, force, to);
            } else {
                staying.push(force);
            }
        }
        let is_gone = staying.is_empty();
        if let Some(battle) = play.battle_mut(battle.place).filter(|_| !is_gone) {
            battle.parties[role.index()].forces = staying;
        }
        is_gone
    }

    fn roll(&self, play: &mut Play, force: ForceId, enemy: &[ForceId], has_rearguard: bool) -> Test {
        let cavalry =
            |forces: &[ForceId]| super::cavalry(play.theatre, forces.iter().flat_map(|&it| &play.force(it).units));
        let (speed, horse) =
            (super::pace(play, &[force]).cmp(&super::pace(play, enemy)), cavalry(&[force]).cmp(&cavalry(enemy)));
        play.roll(&[RULE, &play.name(force)], self.die)
            .plus_if(speed.is_gt(), self.if_faster, term!(faster = "faster"))
            .plus_if(speed.is_lt(), -self.if_faster, term!(slower = "slower"))
            .plus_if(horse.is_gt(), self.if_more_cavalry, term!(more_cavalry = "more cavalry"))
            .plus_if(horse.is_lt(), -self.if_more_cavalry, term!(less_cavalry = "less cavalry"))
            .plus_if(has_rearguard, self.if_rearguard, term!(rearguard = "rearguard"))
            .needing(self.gets_away_on.into())
    }

    /// The units that would stay. A force of one unit has none to spare.
    fn rearguard_of(&self, play: &Play, force: ForceId) -> Vec<Name> {
        let army = play.force(force);
        let mut units: Vec<&Unit> = army.units.iter().filter(|unit| !unit.strength.is_zero()).collect();
        units.sort_by_key(|unit| !super::is_cavalry(play.theatre, unit));
        units.pop();
        let mut wanted = army.strength().scaled(self.rearguard_percent.into(), 100);
        let is_needed = |unit: &&Unit| {
            let was_short = wanted > Strength::ZERO;
            wanted -= unit.strength;
            was_short
        };
        units.into_iter().take_while(is_needed).map(|unit| unit.name.clone()).collect()
    }
}

fn leave(play: &mut Play, force: ForceId, units: &[Name]) -> ForceId {
    let (name, origin) = (play.name(force), play.force(force).tasks.origin);
    let own = play.free_name(|number| match number {
        1 => format!("Rearguard of {name}"),
        _ => format!("{} Rearguard of {name}", prose::ordinal(number)),
    });
    let guard = play.split_off(force, units, own, ForceKind::Troops);
    let army = play.condition(guard);
    (army.tasks.origin, army.tasks.busy) = (origin, true);
    army.parts.set(Some(Duty::RearguardOf(name)));
    play.show(play.witnesses(&[force]), guard, &Source::OwnEyes);
    guard
}

fn rejoin(play: &mut Play, guard: ForceId) {
    let own = play.force(guard);
    let Some(Duty::RearguardOf(name)) = own.parts.get() else { return };
    let main_body = play.forces_where(|force| force.name == *name && force.side == own.side && is_free(force)).pop();
    let Some((force, (here, there))) =
        main_body.and_then(|it| Some((it, own.position().zip(play.force(it).position())?)))
    else {
        return;
    };
    let is_next = match here.place().zip(there.place()) {
        Some((here, there)) if play.map.grid.is_some() || !play.rules.provides(provision::TIMED_MARCHES) => {
            play.is_passable(play.map, here, there)
        }
        _ => play.map.apart(here, there).is_some_and(|gap| gap <= NEXT_TO),
    };
    if here == there || is_next {
        let line = say!(rearguard_rejoins = "The rearguard of {} rejoins it at {}", play.name(force), there);
        play.report(RULE, line, &[force, guard]);
        play.condition(force).last_fought = play.force(force).last_fought.max(play.force(guard).last_fought);
        play.merge(force, guard);
    } else {
        play.condition(guard).bound_for = Some(there.nearest());
    }
}
