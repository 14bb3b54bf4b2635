use super::diced;
use crate::mechanics::prelude::*;

/// Letters arrive as they are written, and there is no limit on them.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct InstantPost {}

const LETTER: Verb = Verb { help: "It arrives at once.", ..diced::LETTER };

impl Mechanic for InstantPost {
    /// The turn's letters, at which spies have their chance when it ends.
    type State = Vec<(SeatId, SeatId, String)>;
    const PROVIDES: &[Provision] = &[Provision::Letters];
    const VERBS: &[&Verb] = &[&LETTER, &diced::PROCLAIM];
    const CUES: &[Cue] = &[Cue::TurnEnd];

    fn offer(&self, view: &View, offers: &mut Offers) {
        if view.is_playing() {
            offers.push(Offer::new(
                &LETTER,
                None,
                vec![Choices::one_of(view.other_seats().map(Value::Seat)), Choices::Free],
            ));
            offers.push(Offer::new(&diced::PROCLAIM, None, vec![Choices::Free]));
        }
    }

    fn on(&self, written: &mut Self::State, play: &mut Play, moment: &Moment) {
        if let Moment::TurnEnd = moment {
            written.drain(..).for_each(|(from, to, text)| play.then(Moment::Posted { from, to, text }));
        }
    }

    fn received(&self, written: &mut Self::State, play: &mut Play, seat: SeatId, order: &Order) {
        if Self::VERBS.iter().any(|verb| order.is(verb)) {
            play.tell(diced::as_written(seat, order));
            if let [to, text] = &order.values[..] {
                written.push((seat, to.seat(), text.text().into()));
                let line = say!("A letter from {} to {}", seat, to.seat());
                play.tell(Event::new("post.letter", line, to.seat()).of_kind(Kind::Letter).with_body(text.text()));
            }
        }
    }
}
