//! The umpire's amendments to places and treasuries.

use super::{MOST, amendment, announce, every_place};
use crate::mechanics::prelude::*;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct AmendHoldings {}

const PLACE: Slot = Slot::new("Place", SlotKind::Place);
const SIDE: Slot = Slot::new("Side", SlotKind::Side);
const TO: Slot = Slot::new("To", SlotKind::Number);

const HOLDER: Verb =
    amendment("set-holder", "Change a place's holder", &["give # to #"], &[PLACE, Slot::new("To", SlotKind::Side)]);
const WORKS: Verb = Verb {
    help: "0 is none, and 1 is fortified.",
    ..amendment("set-works", "Set a place's works", &["set the? works at|of # to #"], &[PLACE, TO])
};
const MONEY: Verb = amendment("set-money", "Set a side's money", &["set the? money of|for # to #"], &[SIDE, TO]);
const COUNTER: Verb = Verb {
    help: "Such as chests of gold, secret police, or one of your own. Only that side sees it.",
    ..amendment(
        "set-side-counter",
        "Set a side's counter",
        &["set the? counter # for # to #"],
        &[Slot::new("Counter", SlotKind::Words), SIDE, TO],
    )
};

impl Mechanic for AmendHoldings {
    type State = ();
    const UMPIRE_VERBS: &[&Verb] = &[&HOLDER, &WORKS, &MONEY, &COUNTER];

    fn offer_umpire(&self, _: &World, theatre: &Theatre, offers: &mut Vec<Offer>) {
        let sides = || theatre.side_ids().map(|side| Value::Side(Some(side)));
        offers.extend([
            Offer::new(&HOLDER, None, vec![every_place(theatre), Choices::one_of(sides().chain([Value::Side(None)]))]),
            Offer::new(&WORKS, None, vec![every_place(theatre), Choices::Between(0, 3)]),
            Offer::new(&COUNTER, None, vec![Choices::Free, Choices::one_of(sides()), Choices::Between(0, MOST)]),
        ]);
        if theatre.currency.is_some() {
            offers.push(Offer::new(&MONEY, None, vec![Choices::one_of(sides()), Choices::Between(0, MOST)]));
        }
    }

    fn obey_umpire(&self, (): &mut (), play: &mut Play, order: &Order) -> Result<(), Refusal> {
        let (line, audience) = match order.values[..] {
            [Value::Place(place), Value::Side(to)] => {
                play.hand_over(place, to);
                (say!("The umpire gives {} to {}", place, to.map_or("nobody".into(), Arg::Side)), play.witnesses(&[]))
            }
            [Value::Place(place), Value::Number(level)] => {
                play.world.places[place.index()].works = level as u8;
                (say!("The umpire sets the works at {} to {}", place, level), play.witnesses(&[]))
            }
            [Value::Side(Some(side)), Value::Number(money)] => {
                play.earn(side, money - play.world.books[side.index()].money, "umpire");
                (say!("The umpire sets the treasury of {} to {}", side, Arg::Money(money)), play.seats_of(side))
            }
            [Value::Text(ref name), Value::Side(Some(side)), Value::Number(count)] => {
                play.world.books[side.index()].marks.set(name.clone(), count);
                (say!("The umpire sets {} for {} to {}", name.clone(), side, count), play.seats_of(side))
            }
            _ => return Ok(()),
        };
        announce(play, line, audience);
        Ok(())
    }
}
