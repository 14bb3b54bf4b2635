use std::collections::BTreeSet;

use crate::prelude::*;

/// Private notes and guessed enemies, pinned to a seat's own map. They are in no report, and nobody else sees them.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Pins {}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Pinned(Vec<Pin>);

#[typetag::serde(name = "notes.pins")]
impl Part for Pinned {
    fn is_personal(&self) -> bool {
        true
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Pin {
    at: PlaceId,
    text: String,
    /// It stands for an enemy whom he supposes to be there.
    is_guess: bool,
}

const AT: Slot = Slot::new("At", SlotKind::Place);

const NOTE: Verb = Verb {
    key: "pin-note",
    label: "Pin a note",
    phrases: &["note at #"],
    slots: &[AT, Slot::new("Your note", SlotKind::Text)],
    effect: Effect::AtOnce,
    when: "at any time",
    help: "It takes the place of any note that you have there.",
};

const GUESS: Verb = Verb {
    key: "pin-guess",
    label: "Pin a guessed enemy",
    phrases: &["guess an? enemy? at #"],
    slots: &[AT, Slot::new("Who you think it is", SlotKind::Text)],
    help: "It is drawn in outline, and changes nothing in the game.",
    ..NOTE
};

const UNPIN: Verb = Verb {
    key: "unpin",
    label: "Take pins out",
    phrases: &["unpin #"],
    slots: &[AT],
    when: "for a place where you have a pin",
    help: "",
    ..NOTE
};

pub static LISTING: Listing = Listing::of::<Pins>("notes.pins").verbs(&[&NOTE, &GUESS, &UNPIN]).topic(Topic::Pins);

impl Mechanic for Pins {
    fn offer(&self, view: &View, offers: &mut Offers) {
        let places = || Choices::anywhere(&view.theatre.map);
        offers.add(&NOTE, None, [places(), Choices::Free]);
        offers.add(&GUESS, None, [places(), Choices::Optional]);
        let pinned =
            view.knowledge.parts.read::<Pinned>().0.iter().map(|pin| pin.at).collect::<BTreeSet<_>>().into_iter();
        offers.add(&UNPIN, None, [Choices::one_of(pinned.map(Value::Place))]);
    }

    fn received(&self, play: &mut Play, seat: SeatId, order: &Order) {
        let (Pinned(pins), at, is_guess) = (play.knowledge_mut(seat).parts.edit(), order.place(), order.is(&GUESS));
        pins.retain(|pin| pin.at != at || (pin.is_guess != is_guess && !order.is(&UNPIN)));
        pins.extend((!order.is(&UNPIN)).then(|| Pin { at, text: order.text().into(), is_guess }));
    }

    fn show(&self, view: &View, shown: &mut Shown) {
        let side = view.theatre.side_ids().find(|&side| Some(side) != view.side());
        for Pin { at, text, is_guess } in &view.knowledge.parts.read::<Pinned>().0 {
            let (figure, what) = if *is_guess { (Figure::Query, "A guessed enemy") } else { (Figure::Tack, "A note") };
            shown.signs.push(Sign {
                at: *at,
                figure,
                side,
                caption: text.clone(),
                legend: is_guess.then_some("your guess"),
            });
            let note = format!("{what} at {}. {text}", view.theatre.place_name(*at));
            shown.notes.push((Topic::Pins, note.trim_end().into()));
        }
    }

    fn change_secrets(&self, world: &mut World, Setup { theatre, .. }: &Setup, seat: SeatId) {
        for other in theatre.seat_ids().filter(|&other| other != seat) {
            world.knowledge_mut(other).parts.edit::<Pinned>().0.push(Pin {
                at: PlaceId(0),
                text: "Mine alone".into(),
                is_guess: false,
            });
        }
    }
}
