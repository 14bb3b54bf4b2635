//! What has happened, the greatest first.

use std::cmp::Reverse;

use galloper_club::Received;
use galloper_club::wording::news::News;
use galloper_view::{Dispatch, Kind};
use maud::html;
use serde::Serialize;

use super::SeatPapers;
use super::papers::Sheet;
use crate::Visit;
use crate::parts::{dispatches, forms};

/// How many headlines the map shows after a turn.
const HEADLINES: usize = 4;

/// A report with its place in the inbox, by which a page can tell what its reader has seen.
type Numbered<'a> = (usize, &'a Received);

/// The reports of one turn, and the stories that they make.
pub(super) struct Batch<'a> {
    reports: Vec<Numbered<'a>>,
    told: News<'a>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Headline {
    words: String,
    number: Option<usize>,
    is_latest: bool,
}

impl Batch<'_> {
    fn number(&self, dispatch: &Dispatch) -> Option<usize> {
        self.reports.iter().find(|(_, item)| std::ptr::eq(&item.dispatch, dispatch)).map(|&(number, _)| number)
    }

    /// For each story, the place in the inbox of its last report, by which it counts as unread.
    pub fn worth_counting(&self) -> impl Iterator<Item = usize> {
        self.told.stories.iter().filter_map(|story| self.number(story.dispatches.last()?))
    }

    /// The best of each batch, the greatest first. A page shows the first few that its reader has not seen.
    pub fn headlines(batches: &[Self]) -> Vec<Headline> {
        let mut all = Vec::new();
        for (age, batch) in batches.iter().enumerate() {
            for story in batch.told.stories.iter().take(HEADLINES) {
                let number = batch.number(story.lead);
                all.push((Reverse(story.rank), Headline { words: story.opening.clone(), number, is_latest: age == 0 }));
            }
        }
        all.sort_by_key(|&(rank, _)| rank);
        all.into_iter().map(|(_, headline)| headline).collect()
    }
}

impl SeatPapers<'_> {
    fn reports(&self) -> impl Iterator<Item = Numbered<'_>> {
        let is_news = |kind| matches!(kind, Kind::Result | Kind::Amendment | Kind::Notice);
        (self.earlier + 1..).zip(&self.inbox).filter(move |(_, item)| is_news(item.dispatch.kind))
    }

    /// A batch for each turn, latest first. This turn has often only just begun, so it goes with the last, and the rest of that week.
    pub(super) fn batches(&self) -> Vec<Batch<'_>> {
        let dates = self.view.theatre.dates[..=self.view.clock.turn.index()].iter().rev();
        let lately = dates.enumerate().take_while(|&(age, date)| age < 2 || date.midweek);
        let lately: Vec<&String> = lately.map(|(_, date)| &date.label).collect();
        let turn = |(_, item): &Numbered| Some(item.dispatch.turn.clone()).filter(|turn| !lately.contains(&turn));
        let reports = Vec::from_iter(self.reports());
        let batches = reports.chunk_by(|a, b| turn(a) == turn(b)).rev().map(|reports| {
            let standing = reports.iter().filter(|(_, item)| !item.withdrawn).map(|&(_, item)| &item.dispatch);
            Batch { told: News::of(&self.view, standing), reports: reports.into() }
        });
        batches.collect()
    }

    pub(super) fn news(&self, visit: &Visit, batches: &[Batch]) -> Sheet {
        let rules = self.rules_path(visit);
        let inside = html! {
            @if batches.is_empty() { p { (self.view.theatre.about) } p.quiet { "Nothing has happened yet." } }
            @for (age, Batch { reports: batch, told }) in batches.iter().enumerate() {
                @let turn = &batch[0].1.dispatch.turn;
                @let withdrawn: Vec<_> = batch.iter().map(|&(_, item)| item).filter(|item| item.withdrawn).collect();
                @let stories = html! {
                    @if told.stories.is_empty() { p.quiet { "Nothing of note has come to your ears." } }
                    (dispatches::news(told, turn, &rules))
                    @if !withdrawn.is_empty() { (forms::folded(&format!("withdrawn/{turn}"), "Withdrawn by the umpire", &dispatches::received(withdrawn, &rules))) }
                };
                @if age == 0 { p.eyebrow { (turn) @if let Some((_, last)) = batch.last().filter(|it| it.1.dispatch.turn != *turn) { " to " (last.dispatch.turn) } } (stories) } @else { (forms::folded(&format!("turn/{turn}"), html! { strong { (turn) } }, &stories)) }
            }
            @if self.earlier > 0 { p.hint { a href="?open=news&all=yes" { "Show all the news since the start" } } }
        };
        Sheet::tall("The news", inside)
    }
}
