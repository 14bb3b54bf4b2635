//! The campaign as it stood at each turn, and who may look at it through whose eyes.

use galloper_atlas::Medium;
use galloper_engine::Game;
use galloper_view::{Dispatch, Kind, SeatId, Turn, View, refuse};

use super::Campaign;
use super::plans::Plan;
use crate::error::Result;
use crate::store::Viewer;
use crate::wording::{self, maps};

/// Whose view a replay is from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Viewpoint {
    Seat(SeatId),
    Public,
    Truth,
}

pub struct ReplayTurn {
    pub game: Game,
    /// What those eyes learnt between this and the next.
    pub dispatches: Vec<Dispatch>,
    /// What the computer meant to do meanwhile, once that may be said.
    pub plans: Vec<Plan>,
    /// Whether the eyes are those of whoever is looking, or he is the umpire.
    is_private: bool,
}

impl ReplayTurn {
    pub fn map(&self, viewpoint: Viewpoint, medium: Medium) -> maud::Markup {
        match viewpoint {
            Viewpoint::Seat(seat) if seat.index() < self.game.theatre().seats.len() => {
                let mut known = self.game.view(seat).knowledge.clone();
                if !self.is_private {
                    known.parts.forget_personal();
                }
                maps::seat_map(&View { knowledge: &known, ..self.game.view(seat) }, medium)
            }
            Viewpoint::Truth => maps::true_map(&self.game, medium),
            _ => maps::seat_map(&self.game.public_view(), medium),
        }
    }
}

impl Campaign<'_> {
    /// The views that are open to whoever has opened the campaign, his own first. At the end that is all of them.
    pub fn viewpoints(&self) -> Vec<Viewpoint> {
        let seats = self.game.theatre().seat_ids().map(Viewpoint::Seat);
        let all = [Viewpoint::Truth, Viewpoint::Public].into_iter().chain(seats);
        match self.viewer {
            viewer if viewer == Viewer::Umpire || self.game.public_view().is_over() => all.collect(),
            Viewer::Seat(seat) => vec![Viewpoint::Seat(seat)],
            _ => vec![Viewpoint::Public],
        }
    }

    /// Each turn at which the campaign stopped, with the checkpoint that has it. The last is the present, and has none.
    /// Which turns a hidden battle stopped at is no business of a player's, so only those that began a round are listed.
    pub fn stops(&self) -> Result<Vec<(Turn, Option<u32>)>> {
        let (theatre, today) = (self.game.theatre(), self.game.world().clock.turn);
        let mut stops: Vec<_> = self.rows.checkpoints()?.into_iter().rev().map(|it| (it.turn, Some(it.step))).collect();
        stops.retain(|&(turn, _)| {
            (turn < today || self.game.public_view().is_over())
                && (theatre.starts_week(turn) || self.viewpoints().len() > 1)
        });
        stops.dedup_by_key(|&mut (turn, _)| turn);
        stops.push((today, None));
        Ok(stops)
    }

    pub fn replay_turn(&self, stop: usize, viewpoint: Viewpoint) -> Result<ReplayTurn> {
        let stops = self.stops()?;
        let Some(&(turn, step)) = stops.get(stop).filter(|_| self.viewpoints().contains(&viewpoint)) else {
            refuse!("That is not open to you until the campaign is over.")
        };
        let game =
            step.map_or_else(|| Ok(self.game.clone()), |step| self.rows.game_before(step).map(|(game, _)| game))?;
        let last = stops.get(stop + 1).map_or(turn, |&(next, _)| Turn(next.0.saturating_sub(1).max(turn.0)));
        let labels: Vec<&String> =
            self.game.theatre().dates[turn.index()..=last.index()].iter().map(|date| &date.label).collect();
        let mut dispatches: Vec<Dispatch> = match viewpoint {
            _ if step.is_none() && self.game.public_view().is_over() => Vec::new(),
            Viewpoint::Truth => {
                self.rows.events(turn..=last)?.iter().map(|event| wording::dispatch(&self.game, event)).collect()
            }
            Viewpoint::Seat(seat) => {
                self.rows.inbox(seat)?.into_iter().filter(|it| !it.withdrawn).map(|it| it.dispatch).collect()
            }
            Viewpoint::Public => self.rows.public_news()?,
        };
        // What passed between a player and the umpire, his reasons included, was never part of the game.
        dispatches.retain(|it| labels.contains(&&it.turn) && !matches!(it.kind, Kind::Thread | Kind::Receipt));
        // Nor were the clock's notices, which cite no clause.
        dispatches.retain(|it| it.kind != Kind::Notice || it.clause.is_some());
        dispatches
            .iter_mut()
            .filter(|it| it.kind == Kind::Amendment && self.viewer != Viewer::Umpire)
            .for_each(|it| it.body = None);
        // The end lifts the fog, and not the seal on a letter. An amendment in the umpire's log may quote one.
        let is_private = self.viewer == Viewer::Umpire
            || matches!(viewpoint, Viewpoint::Seat(seat) if self.viewer == Viewer::Seat(seat));
        let may_quote =
            |it: &Dispatch| it.kind == Kind::Letter || (it.kind == Kind::Amendment && viewpoint != Viewpoint::Public);
        dispatches.retain(|it| is_private || !may_quote(it));
        let is_the_end = step.is_none() && self.game.public_view().is_over();
        let mut plans = if self.may_read_plans() && !is_the_end { self.plans()? } else { Vec::new() };
        plans.retain(|plan| labels.contains(&&plan.turn));
        Ok(ReplayTurn { game, dispatches, plans, is_private })
    }

    /// Who played a seat, once that may be said.
    pub fn unmasked(&self, seat: SeatId) -> Option<&str> {
        Some(self.sitter(seat))
            .filter(|name| !name.is_empty() && self.arrangements.names_at_the_end && self.game.public_view().is_over())
    }
}
