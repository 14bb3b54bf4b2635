//! A rule's ending of the campaign. The turn is played out first, so that all who win in it share the victory.

use super::running::Running;
use crate::house::language::{Effect, Key};
use crate::house::pending::{Ending, Pending};
use crate::house::reckoning::Thing;
use crate::prelude::*;

impl Running<'_, '_> {
    pub(super) fn end(&mut self, effect: &Effect) {
        let winner = self.thing(effect, Key::Winner).and_then(|winner| winner.side);
        let score = |side| Some((side, self.reckoner().at(&Thing::of_side(side)).number(effect.get(Key::Value)?)?));
        let scores = self.play.theatre.rivals().filter_map(score).collect();
        let why = match self.text(effect, Key::Text) {
            Some(text) => say!(heading_and_text = "{}: {}", &self.rule.name, text),
            None => say!(own_words = "{}", &self.rule.name),
        };
        let fresh = Ending { clause: self.rule.id.clone(), why, winners: Vec::new(), scores };
        let winners = &mut self.play.part::<Pending>().ending.get_or_insert(fresh).winners;
        winners.extend(winner.filter(|winner| !winners.contains(winner)));
    }
}

/// One that the rulebook has just ended keeps that verdict.
pub fn end_the_campaign(play: &mut Play) {
    let ending = play.with_part(|pending: &mut Pending, _| pending.ending.take());
    let Some(Ending { clause, why, winners, scores }) = ending.filter(|_| play.verdict.is_none()) else { return };
    let standing = |(side, score)| Standing { side, score, strength: play.strength_of(side) };
    let mut standings: Vec<Standing> = scores.into_iter().map(standing).collect();
    standings.sort_by_key(|it| std::cmp::Reverse((winners.contains(&it.side), it.score)));
    let line = match &winners[..] {
        [] => say!(Final: ends_in_a_draw = "{}. The campaign is drawn", why),
        _ => say!(Final: ends_in_a_win = "{}. The campaign is won by {}", why, Arg::list(winners.clone())),
    };
    play.hold(Event::new(clause, line, Audience::Public));
    *play.affairs().verdict = Some(Verdict { winners, standings });
}
