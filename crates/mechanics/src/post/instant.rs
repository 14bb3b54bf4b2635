use super::diced;
use crate::prelude::*;

/// Letters arrive as they are written, and there is no limit on them.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct InstantPost {}

const LETTER: Verb = Verb { help: "It arrives at once.", ..diced::LETTER };

/// The turn's letters, at which spies have their chance when it ends.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Written(Vec<(SeatId, SeatId, String)>);

#[typetag::serde(name = "post.instant")]
impl Part for Written {}

pub static LISTING: Listing = Listing::of::<InstantPost>("post.instant")
    .provides(&[provision::LETTERS])
    .verbs(&[&LETTER, &diced::PROCLAIM])
    .cues(&[Cue::TurnEnd])
    .topic(Topic::Letters);

impl Mechanic for InstantPost {
    fn teach(&self, _: &Theatre, doctrine: &mut Doctrine) {
        doctrine.add(Purpose::Write, &LETTER);
    }

    fn offer(&self, view: &View, offers: &mut Offers) {
        if view.is_playing() {
            offers.add(&LETTER, None, [Choices::one_of(view.other_seats().map(Value::Seat)), Choices::Free]);
            offers.add(&diced::PROCLAIM, None, [Choices::Free]);
        }
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        if let Moment::TurnEnd = moment {
            std::mem::take(&mut play.part::<Written>().0)
                .into_iter()
                .for_each(|(from, to, text)| play.then(Moment::Posted { from, to, text }));
        }
    }

    fn received(&self, play: &mut Play, seat: SeatId, order: &Order) {
        play.tell(diced::as_written(seat, order));
        if order.is(&LETTER) {
            let (to, text, turn) = (order.seat(), order.text(), play.clock.turn);
            diced::correspondence(play, seat).note_written(to, turn);
            diced::correspondence(play, to).note_heard(seat, turn);
            play.part::<Written>().0.push((seat, to, text.into()));
            let line = say!(letter = "A letter from {} to {}", seat, to);
            play.tell(Event::new("post.letter", line, to).of_kind(Kind::Letter).with_body(text));
        }
    }
}
