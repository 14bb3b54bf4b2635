mod falling_back;

use falling_back::{LEFT_ALONE, enemies_about};

use crate::prelude::*;

/// Hostile formations that come next to each other halt, and fight on the table that is that oblong of the map.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Oblongs {}

const RULE: &str = "contact.oblong";

fn is_formation(play: &Play, force: &Force) -> bool {
    force.is_ashore() && !play.theatre.is_remnant(&force.units)
}

/// It is falling back from a battle, or has one still to finish.
fn is_left_alone(play: &Play, force: ForceId) -> bool {
    play.is_held(force) || [LEFT_ALONE, Force::ENGAGED].iter().any(|mark| play.force(force).marks.has(mark))
}

/// Those that a formation is in contact with.
fn contacts(play: &Play, force: ForceId) -> Vec<ForceId> {
    let army = play.force(force);
    let here = army.at.filter(|_| army.is_ashore() && !is_left_alone(play, force));
    here.into_iter()
        .flat_map(|at| enemies_about(play, at, army.side))
        .filter(|&(id, _)| !is_left_alone(play, id))
        .map(|(id, _)| id)
        .collect()
}

/// Trains and troops without stores keep out of contact, and everyone keeps away from those who are left alone.
fn stops_short(play: &Play, Stride { force, from, to, .. }: Stride) -> bool {
    let army = play.force(force);
    let is_wary = army.tasks.entrained || army.marks.has(Force::SPENT);
    let is_closing = |enemy: &Force| enemy.at.is_some_and(|at| play.map.distance(at, to) < play.map.distance(at, from));
    army.is_ashore()
        && enemies_about(play, to, army.side)
            .any(|(id, enemy)| is_closing(enemy) && (is_wary || is_left_alone(play, id)))
}

fn advance(play: &mut Play, strides: &[Stride]) {
    let (halted, going): (Vec<Stride>, Vec<Stride>) = strides.iter().partition(|&&stride| stops_short(play, stride));
    for Stride { force, from, .. } in halted {
        play.condition(force).tasks.march.clear();
        play.alert(
            RULE,
            say!(Notable: stops_short = "{} stops short of the enemy at {}", play.name(force), from),
            &[force],
        );
    }
    // A party cannot slip past a formation by changing squares with it.
    let is_met = |own: &Stride| {
        going.iter().any(|other| {
            (other.from, other.to) == (own.to, own.from)
                && !play.are_friends(play.force(other.force).side, play.force(own.force).side)
                && play.force(other.force).is_ashore()
        })
    };
    let (met, free): (Vec<Stride>, Vec<Stride>) =
        going.iter().partition(|&stride| !play.force(stride.force).is_ashore() && is_met(stride));
    met.into_iter().for_each(|stride| play.condition(stride.force).tasks.march.clear());
    free.iter().for_each(|&stride| play.stride(stride));
    free.iter().for_each(|&stride| play.report_stride(stride));
    halt_in_contact(play);
}

fn halt_in_contact(play: &mut Play) {
    for force in play.forces_where(Force::is_ashore) {
        if is_formation(play, play.force(force)) {
            continue;
        }
        let can_capture = |enemy: &Force| is_formation(play, enemy) && !enemy.marks.has(Force::SPENT);
        if let Some(captor) = contacts(play, force).into_iter().find(|&enemy| can_capture(play.force(enemy))) {
            let line = say!(Great: too_few = "{} is too few to fight, and surrenders to {}", play.name(force), play.name(captor));
            play.surrender(force, "contact.remnant", line);
        }
    }
    for force in play.forces_where(|force| !force.tasks.march.is_empty() && is_formation(play, force)) {
        if contacts(play, force).into_iter().any(|enemy| is_formation(play, play.force(enemy))) {
            play.condition(force).tasks.march.clear();
        }
    }
}

fn take_town(play: &mut Play, force: ForceId, place: PlaceId) {
    let army = play.force(force);
    let is_worth_taking = play.map.place(place).site != Site::Square && !play.has_right(force, Right::Passage, place);
    if is_worth_taking
        && is_formation(play, army)
        && !army.marks.has(Force::SPENT)
        && play.enemies_at(place, army.side).next().is_none()
    {
        let side = army.side;
        play.report("contact.taking", say!(Great: takes = "{} takes {}", play.name(force), place), &[force]);
        play.capture(place, side);
    }
}

/// Whose oblong two formations meet in: that of the one that stood still, or else by lot. He is the defender.
fn defender(play: &mut Play, pair: [ForceId; 2]) -> ForceId {
    let [a, b] = pair.map(|force| play.force(force));
    let oblong = |force: &Force| force.at.map(|at| play.map.oblong(at).ok_or(at));
    let depth = |force: &Force| force.at.map(|at| play.theatre.depth(force.side, at));
    if a.has_moved() != b.has_moved() || oblong(a) == oblong(b) {
        return pair[usize::from((b.has_moved(), depth(b)) < (a.has_moved(), depth(a)))];
    }
    let lot = play.roll(&[RULE, &play.name(pair[0]), &play.name(pair[1])], Dice::one(2));
    let chosen = pair[usize::from(lot.natural() > 1)];
    play.report(RULE, say!(Routine: lot_falls = "The lot falls on the oblong of {}", play.name(chosen)).on(lot), &pair);
    chosen
}

fn open_battles(play: &mut Play) {
    halt_in_contact(play);
    let is_free = |play: &Play, force: ForceId| {
        let army = play.force(force);
        let is_engaged = army.last_fought == Some(play.clock.turn)
            || play.battles.iter().any(|battle| battle.forces().any(|(_, other)| other == force));
        army.is_ashore() && !is_left_alone(play, force) && !is_engaged
    };
    for force in play.forces_where(|force| is_formation(play, force)) {
        let foe = contacts(play, force)
            .into_iter()
            .find(|&enemy| is_free(play, enemy) && is_formation(play, play.force(enemy)));
        let can_attack = |pair: &[ForceId; 2]| pair.iter().any(|&it| !play.force(it).marks.has(Force::SPENT));
        let Some(pair) = foe.map(|foe| [force, foe]).filter(|pair| is_free(play, force) && can_attack(pair)) else {
            continue;
        };
        let defender = defender(play, pair);
        let leaders = [pair[usize::from(pair[0] == defender)], defender];
        let (map, Some(place)) = (play.map, play.force(defender).at) else { continue };
        let is_on_the_table = |army: &Force| {
            army.at.is_some_and(|at| at == place || (map.oblong(at).is_some() && map.oblong(at) == map.oblong(place)))
        };
        let mut all = leaders.to_vec();
        let sides = leaders.map(|leader| play.force(leader).side);
        let is_for = |play: &Play, force, side| play.are_friends(play.force(force).side, side);
        let on_the_table = play.forces_where(is_on_the_table);
        // Whoever is in contact with someone in the battle is in it too.
        while let Some(next) = on_the_table
            .iter()
            .copied()
            .chain(all.iter().flat_map(|&it| contacts(play, it)))
            .find(|it| !all.contains(it) && is_free(play, *it) && sides.iter().any(|&side| is_for(play, *it, side)))
        {
            all.push(next);
        }
        let party = |side| all.iter().copied().filter(|&it| is_for(play, it, side)).collect();
        let parties = [
            play.party(party(sides[0]), play.force(leaders[0]).at.filter(|&at| at != place)),
            play.party(party(sides[1]), None),
        ];
        play.join_battle(
            place,
            BattleKind::Field,
            say!(Notable: comes_upon = "{} comes upon {} at {}", play.name(leaders[0]), play.name(defender), place),
            parties,
        );
    }
    play.then(Step::AwaitBattles);
}

pub static LISTING: Listing = Listing::of::<Oblongs>("contact.oblongs").needs(&[provision::BATTLES]).cues(&[
    Cue::SetOut,
    Cue::Enter,
    Cue::Entered,
    Cue::Contact,
    Cue::Decided,
    Cue::TurnEnd,
]);

impl Mechanic for Oblongs {
    fn foresee<'a>(&self, _: &Rulebook, view: &View<'a>, force: Handle, prospect: &mut Prospect<'a>) {
        if view.force(force).marks.has(LEFT_ALONE) {
            prospect.pace = Pace(0);
        }
    }

    fn outlook(&self, _: &Rulebook, view: &View, force: Handle) -> Vec<Remark> {
        let text = "It spends this move in falling back, and is left alone. Any march begins next move.";
        view.force(force).marks.has(LEFT_ALONE).then(|| Remark::plain(text.into())).into_iter().collect()
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        match moment {
            &Moment::SetOut(force) => {
                let is_held = contacts(play, force).into_iter().any(|enemy| is_formation(play, play.force(enemy)));
                if is_held || play.force(force).marks.has(LEFT_ALONE) {
                    play.condition(force).tasks.march.clear();
                }
            }
            Moment::Enter(strides) => advance(play, strides),
            Moment::Entered(stride) => take_town(play, stride.force, stride.to),
            Moment::Contact => open_battles(play),
            Moment::Decided(place) => falling_back::follow_up(play, *place),
            Moment::TurnEnd => play.count_down(LEFT_ALONE),
            _ => {}
        }
    }
}
