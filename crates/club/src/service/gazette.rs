//! The gazette's issues, how far behind they run, and the umpire's part in them.

use galloper_scenario::Picture;
use galloper_view::{Clock, Kind, Knowledge, Strength, Turn, View, names, refuse};

use super::Campaign;
use crate::error::Result;
use crate::store::{Fortunes, Issue};
use crate::wording;

const LONGEST_NARRATIVE: usize = 50_000;

const MOST_PHOTOGRAPHS: usize = 12;

fn fortunes(view: &View) -> Fortunes {
    let places = |side| view.knowledge.places.iter().filter(|(_, place)| place.holder == Some(side)).count() as u32;
    let troops = |side| {
        view.forces().map(|(_, force)| force).filter(move |force| force.side == side && force.kind.rear().is_none())
    };
    let strength = |side| troops(side).map(|force| force.strength).sum::<Strength>().rounded_down() as u32;
    Fortunes {
        places: view.theatre.side_ids().map(places).collect(),
        strength: view.theatre.side_ids().map(strength).collect(),
    }
}

impl Campaign<'_> {
    pub(super) fn publish(&mut self, turn: Turn, public: &Knowledge) -> Result<()> {
        let truth = self.game.as_a_spectator();
        self.unsent.issues.push(turn);
        let known = [public, &truth];
        self.rows.publish(turn, self.record.step, known, &known.map(|it| fortunes(&self.game.view_of(it))))
    }

    /// How many turns the gazette runs behind, if it does.
    fn behind(&self) -> Option<u32> {
        self.arrangements.gazette_behind.filter(|_| !self.game.rules().is_open()).map(Into::into)
    }

    /// Whether its issues show where the armies really were.
    pub fn gazette_is_true(&self) -> bool {
        !self.game.rules().is_open() && (self.behind().is_some() || self.game.public_view().is_over())
    }

    /// The issues that anyone may read.
    pub fn issues_out(&self) -> Result<Vec<Turn>> {
        let (mut turns, view) = (self.rows.published_turns()?, self.game.public_view());
        turns.retain(|turn| view.is_over() || self.behind().is_none_or(|behind| turn.0 + behind < view.clock.turn.0));
        // A round's results are public as they stand, so its issue grows while it lasts.
        turns.extend((self.game.rules().has_rounds() && !turns.contains(&view.clock.turn)).then_some(view.clock.turn));
        Ok(turns)
    }

    /// An issue covers every turn since the one before it.
    fn first_turn_in(&self, issue: Turn) -> Result<Turn> {
        Ok(Turn(self.rows.published_turns()?.into_iter().rfind(|&turn| turn < issue).map_or(0, |turn| turn.0 + 1)))
    }

    /// The issues that running behind has let out, now that these turns have been published.
    pub(super) fn newly_unveiled(&self, published: &[Turn]) -> Result<Vec<Turn>> {
        let (Some(behind), Some(first)) =
            (self.behind().filter(|_| !self.game.public_view().is_over()), published.first())
        else {
            return Ok(Vec::new());
        };
        let was_out_until = self.first_turn_in(*first)?.0;
        Ok(self.issues_out()?.into_iter().filter(|turn| turn.0 + behind >= was_out_until).collect())
    }

    /// One of the [`issues_out`](Self::issues_out), as its readers get it.
    pub fn issue(&self, turn: Turn) -> Result<Issue> {
        let mut issue = self.rows.issue(turn, self.gazette_is_true())?;
        if issue.is_outdated {
            issue.narrative.clear();
        }
        if self.gazette_is_true() {
            let events = self.rows.events(self.first_turn_in(turn)?..=turn)?;
            issue.news.retain(|dispatch| dispatch.kind == Kind::Proclamation);
            issue.news.extend(
                events.iter().filter(|event| event.is_history()).map(|event| wording::dispatch(&self.game, event)),
            );
        }
        self.add_stories(&mut issue, self.first_turn_in(turn)?)?;
        Ok(issue)
    }

    pub fn view_of_issue<'v>(&'v self, issue: &'v Issue) -> View<'v> {
        let present = self.game.public_view();
        issue.knowledge.as_ref().map_or(present, |knowledge| View {
            knowledge,
            clock: Clock { turn: issue.turn, ..present.clock },
            ..present
        })
    }

    /// The picture is written afresh, which leaves out where and when it was taken.
    pub fn add_photograph(&mut self, turn: Turn, bytes: &[u8], caption: &str) -> Result<()> {
        if self.rows.issue(turn, false)?.photographs.len() >= MOST_PHOTOGRAPHS || caption.chars().count() > 300 {
            refuse!(
                "An issue has room for {MOST_PHOTOGRAPHS} photographs, each with a caption of 300 characters; take one out, or shorten it."
            );
        }
        self.rows.add_photograph(turn, &Picture::read(bytes)?.0, caption.trim())
    }

    pub fn remove_photograph(&mut self, turn: Turn, digest: &str) -> Result<()> {
        self.rows.remove_photograph(turn, digest)
    }

    /// The turns that have had an issue, and the next that will.
    pub fn issues(&self) -> Vec<Turn> {
        let (dates, today) = (&self.game.theatre().dates, self.game.world().clock.turn);
        let mut issues: Vec<Turn> = Turn::all(dates.len())
            .filter(|turn| !dates[turn.index()].midweek || turn.index() + 1 == dates.len())
            .collect();
        issues.truncate(issues.partition_point(|&turn| turn < today) + 1);
        issues
    }

    /// The turn with this label, among the [`issues`](Self::issues).
    pub fn find_turn(&self, label: &str) -> Result<Turn> {
        let begun = self.issues().into_iter();
        Ok(names::find("turn", label, begun.map(|turn| (turn, self.game.theatre().date(turn).label.as_str())))?)
    }

    /// Sets a turn's narrative, and which of its proclamations are printed, counting from 1. `None` changes nothing.
    pub fn edit_gazette(&mut self, turn: Turn, narrative: Option<&str>, printed: Option<&[usize]>) -> Result<()> {
        if let Some(narrative) = narrative {
            if narrative.chars().count() > LONGEST_NARRATIVE {
                refuse!("The narrative is too long; cut it to {LONGEST_NARRATIVE} characters.");
            }
            self.rows.set_narrative(turn, &narrative.trim().replace("\r\n", "\n"))?;
        }
        let (Some(printed), proclamations) = (printed, self.rows.proclamations(turn)?) else { return Ok(()) };
        if let Some(wrong) = printed.iter().find(|&&place| place > proclamations.len()) {
            refuse!("There is no proclamation {wrong}; that turn has {}.", proclamations.len());
        }
        (1..)
            .zip(proclamations)
            .try_for_each(|(place, (number, ..))| self.rows.set_printed(number, printed.contains(&place)))
    }
}
