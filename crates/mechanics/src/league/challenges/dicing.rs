//! The quick battle for a game between two rosters, which are taken to be evenly matched.

use crate::prelude::*;

/// A unit is put out of action on a d6 of this or less, or of one more if its side has lost.
const FALLS_ON: i64 = 2;

pub(super) fn settle(play: &mut Play, place: PlaceId, dice: Dice) {
    let Some(battle) = play.battle(place).cloned() else { return };
    let mut stream = play.stream(&["league.quick", &battle.id.to_string()]);
    let tests = Role::BOTH.map(|role| {
        let burdens = battle
            .burdens
            .iter()
            .filter(|(force, unit, _)| unit.is_none() && battle.party(role).forces.first() == Some(force));
        let modifiers = battle.party(role).modifiers.iter().chain(burdens.map(|(.., it)| it)).cloned().collect();
        Test { modifiers, ..play.roll_from(&mut stream, dice) }
    });
    let [attack, defence] = tests.each_ref().map(Test::total);
    let winner = (attack != defence).then(|| Role::BOTH[usize::from(attack < defence)]);
    let mut result = BattleResult::new(winner.map_or(Decision::Drawn, Decision::Won), Vec::new());
    result.score = Some([attack, defence].map(|total| total.max(0) as u32));
    let roll = |(role, test): (Role, Test)| say!(dice_for = "For {}", battle.party(role).side).on(test);
    let mut details: Vec<Line> = Role::BOTH.into_iter().zip(tests).map(roll).collect();
    let units = Role::BOTH.map(|role| {
        Vec::from_iter(
            battle.lineup(play, role).into_iter().map(|(force, unit)| (force, unit.name.clone(), unit.strength)),
        )
    });
    for role in Role::BOTH {
        let (falls_on, mut fallen) = (FALLS_ON + i64::from(winner == Some(role.other())), 0);
        for (force, unit, lost) in units[role.index()].iter().cloned() {
            let test = play.roll_from(&mut stream, Dice::one(6)).needing(falls_on + 1);
            if !test.passed() {
                result.losses.push(Loss { force, unit: unit.clone(), lost, captured: Strength::ZERO });
                fallen += 1;
            }
            details.push(say!(dice_to_stand = "For {} of {} to stay in action", unit, play.name(force)).on(test));
        }
        // Each is a kill, and they are dealt round the enemy's units.
        let enemies = &units[role.other().index()];
        for (index, (force, unit, _)) in enemies.iter().cloned().enumerate().take(fallen) {
            let kills = (fallen - index).div_ceil(enemies.len()) as u32;
            result.deeds.push(Deeds { force, unit, took_part: true, kills });
        }
    }
    let line = say!(Routine: game_diced = "The game is settled by the quick battle");
    play.hold(Event::new("league.quick", line, Audience::Public).with_details(details));
    play.decide(place, result, Vec::new());
}
