//! Letters arrive as they are written, and there is no limit on them.

use super::diced;
use crate::mechanics::prelude::*;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct InstantPost {}

const LETTER: Verb = Verb { help: "It arrives at once.", ..diced::LETTER };

impl Mechanic for InstantPost {
    type State = ();
    const VERBS: &[&Verb] = &[&LETTER, &diced::PROCLAIM];

    fn offer(&self, view: &View, offers: &mut Vec<Offer>) {
        if view.is_playing() {
            offers.push(Offer::new(
                &LETTER,
                None,
                vec![Choices::one_of(view.other_seats().map(Value::Seat)), Choices::Free],
            ));
            offers.push(Offer::new(&diced::PROCLAIM, None, vec![Choices::Free]));
        }
    }

    fn received(&self, (): &mut (), play: &mut Play, seat: SeatId, order: &Order) {
        if Self::VERBS.iter().any(|verb| order.is(verb)) {
            play.tell(diced::as_written(seat, order));
            if let [to, text] = &order.values[..] {
                let line = say!("A letter from {} to {}", seat, to.seat());
                play.tell(Event::new("post.letter", line, to.seat()).of_kind(Kind::Letter).with_body(text.text()));
            }
        }
    }
}
