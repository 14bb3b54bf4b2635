//! One round of a melee.

use galloper_view::battle_board::{Blow, Melee};

use super::BattleBoard;
use crate::common::stands::*;
use crate::prelude::*;

impl BattleBoard {
    pub(super) fn round(&self, play: &mut Play, melee: &mut Melee) {
        let named = Role::BOTH.map(|role| melee.line(role).named.unwrap_or_default());
        let (values, mut details) = (Role::BOTH.map(|role| melee.value(role, named[role.index()])), Vec::new());
        let blows = Role::BOTH.map(|role| {
            let ((index, is_helped), value) = (named[role.index()], values[role.index()]);
            let (chance, line) = (melee.chance(value, values[role.other().index()]), &mut melee.lines[role.index()]);
            let stand = &mut line.stands[index];
            let test = play.roll(
                &["melee.round", play.theatre.place_name(melee.place), &play.theatre.side(line.side).name],
                Dice::one(100),
            );
            let roll = test.natural() as u8;
            let (markers, dropped) =
                (u8::from(roll <= chance) + u8::from(roll <= chance / 2), stand.dropped + 1 < melee.boxes);
            let text = if is_helped {
                term!(general_fights = "{}, with a general, fights at {} for {}%")
            } else {
                term!(fights = "{} fights at {} for {}%")
            };
            details.push(say!(text, &stand.name, i64::from(value), i64::from(chance)).on(test));
            stand.dropped += u8::from(dropped);
            (line.generals, line.named) = (line.generals - u8::from(is_helped), None);
            play.side_marks(line.side).add(MARKERS, markers.into());
            Blow { stand: index, value, chance, roll, markers, dropped }
        });
        melee.rounds.push(blows);
        let ([attacker, defender], fought) = (melee.lines.each_ref().map(|line| line.side), melee.rounds.len());
        let line = say!(
            Routine: round_scores = "Round {} at {}: {} scores {} and {} scores {}",
            fought as i64,
            melee.place,
            attacker,
            i64::from(blows[0].markers),
            defender,
            i64::from(blows[1].markers)
        );
        play.hold(Event::new("melee.round", line, Audience::Public).with_details(details));

        let scores = Role::BOTH.map(|role| melee.score(role));
        if fought >= usize::from(if scores[0] == scores[1] { self.rounds_if_level } else { 0 }.max(self.rounds.get())) {
            let winner = if scores[0] > scores[1] { Role::Attacker } else { Role::Defender };
            melee.winner = Some(winner);
            let [won, lost] = [winner, winner.other()].map(|role| i64::from(scores[role.index()]));
            play.announce(
                "melee.decided",
                say!(
                    Decisive: wins_melee = "{} wins the melee at {}, by {} to {} in markers and stands",
                    melee.line(winner).side,
                    melee.place,
                    won,
                    lost
                ),
            );
        }
    }
}
