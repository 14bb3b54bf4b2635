use std::collections::BTreeSet;

use galloper_view::Pin;

use crate::mechanics::prelude::*;

/// Private notes and guessed enemies, pinned to a seat's own map. They are in no report, and nobody else sees them.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Pins {}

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

impl Mechanic for Pins {
    type State = ();
    const VERBS: &[&Verb] = &[&NOTE, &GUESS, &UNPIN];

    fn offer(&self, view: &View, offers: &mut Offers) {
        let places = || Choices::anywhere(&view.theatre.map);
        offers.push(Offer::new(&NOTE, None, vec![places(), Choices::Free]));
        offers.push(Offer::new(&GUESS, None, vec![places(), Choices::Optional]));
        let pinned = view.knowledge.pins.iter().map(|pin| pin.at).collect::<BTreeSet<_>>().into_iter();
        offers.push(Offer::new(&UNPIN, None, vec![Choices::one_of(pinned.map(Value::Place))]));
    }

    fn received(&self, (): &mut (), play: &mut Play, seat: SeatId, order: &Order) {
        if Self::VERBS.iter().any(|verb| order.is(verb)) {
            let (pins, at, is_guess) =
                (&mut play.world.knowledge_mut(seat).pins, order.values[0].place(), order.is(&GUESS));
            pins.retain(|pin| pin.at != at || (pin.is_guess != is_guess && !order.is(&UNPIN)));
            pins.extend(order.values.get(1).map(|text| Pin { at, text: text.text().into(), is_guess }));
        }
    }

    fn change_secrets(&self, (): &mut (), world: &mut World, Setup { theatre, .. }: &Setup, seat: SeatId) {
        for other in theatre.seat_ids().filter(|&other| other != seat) {
            world.knowledge_mut(other).pins.push(Pin { at: PlaceId(0), text: "Mine alone".into(), is_guess: false });
        }
    }
}
