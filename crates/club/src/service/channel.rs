//! What the public channel is sent: the news with its map, and each game's photographs once its result is out.

use galloper_engine::world::Decision;
use galloper_view::{Dispatch, Kind, Weight};

use super::Campaign;
use super::campaign::Unsent;
use crate::error::Result;
use crate::notices::Notice;
use crate::store::Viewer;
use crate::store::outbox::{Recipient, Topic};
use crate::wording;

impl Campaign<'_> {
    /// `is_news` is what a seat would be sent.
    pub(super) fn write_to_the_channel(&self, unsent: &Unsent, is_news: impl Fn(&Dispatch) -> bool) -> Result<()> {
        // A league's channel has each result as it stands, but not every challenge and every unit's kills.
        let is_a_result = |it: &Dispatch| self.game.rules().has_rounds() && it.weight >= Weight::Great;
        let public = unsent.dispatches.iter().filter(|(to, it)| to.is_none() && (is_news(it) || is_a_result(it)));
        let mut notices = Notice::all(&self.game.public_view(), &Vec::from_iter(public.map(|(_, it)| it)), None);
        for turn in self.newly_unveiled(&unsent.issues)? {
            let issue = self.issue(turn)?;
            let results: Vec<_> = issue.news.iter().filter(|it| it.kind == Kind::Result).collect();
            notices.extend(Notice::all(&self.view_of_issue(&issue), &results, None));
        }
        notices.iter().try_for_each(|notice| self.notify(Recipient::Channel, notice))?;
        if unsent.results.is_empty() && unsent.stories.is_empty() { Ok(()) } else { self.post_stories(unsent) }
    }

    /// A story goes with its result, or by itself if it comes later. It is taken back with that result, if it has not gone.
    fn post_stories(&self, unsent: &Unsent) -> Result<()> {
        let theatre = self.game.theatre();
        for game in self.games(Viewer::Public)? {
            let (id, is_ended) =
                (game.record.id, matches!(game.record.decision, Some(Decision::Won(_) | Decision::Drawn)));
            let is_just_out = unsent.results.contains(&id);
            if !is_ended || !(is_just_out || unsent.stories.iter().any(|(own, _)| *own == id)) {
                continue;
            }
            for story in self.stories(&game.record, Viewer::Public)? {
                if is_just_out || unsent.stories.contains(&(id, story.author)) {
                    let subject = format!("{}, from {}", self.author_of(&story), game.record.title(theatre));
                    let text =
                        wording::paragraphs([format!("{}.", wording::match_up(theatre, &game.record)), story.words]);
                    let notice =
                        Notice { topic: Topic::Results, photograph: story.digest, ..Notice::plain(subject, text) };
                    self.notify_of(game.step, Recipient::Channel, &notice)?;
                }
            }
        }
        Ok(())
    }
}
