use galloper_view::Pontoons;

use super::{MOST, amendment, announce};
use crate::mechanics::prelude::*;

/// The umpire's amendments to places and treasuries.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct AmendHoldings {}

const PLACE: Slot = Slot::new("Place", SlotKind::Place);
const SIDE: Slot = Slot::new("Side", SlotKind::Side);
const TO: Slot = Slot::new("To", SlotKind::Number);

const HOLDER: Verb =
    amendment("set-holder", "Change a place's holder", &["give # to #"], &[PLACE, Slot::new("To", SlotKind::Side)]);
const WORKS: Verb = Verb {
    help: "0 is none, and 1 is fortified. Entrenchments go from 1, light, to 3, heavy.",
    ..amendment("set-works", "Fortify a place, or level its works", &["set the? works at|of # to #"], &[PLACE, TO])
};
const STATES: &[&str] = &["whole", "destroyed", "bridged with pontoons"];
const LINK: Verb = Verb {
    help: "A bridge, ferry or railroad. Commanders learn of it when they see it.",
    ..amendment(
        "set-link",
        "Mend or destroy a link",
        &["make the? link from # to # #"],
        &[
            Slot::new("From", SlotKind::Place),
            Slot::new("To", SlotKind::Place),
            Slot::new("It is", SlotKind::Choice(STATES)),
        ],
    )
};
const MONEY: Verb = amendment("set-money", "Set a side's money", &["set the? money of|for # to #"], &[SIDE, TO]);
const COUNTER: Verb = Verb {
    help: "Such as chests of gold, secret police, or one of your own. Only that side sees it.",
    ..amendment(
        "set-side-counter",
        "Set a side's gold, police or the like",
        &["set the? counter # for # to #"],
        &[Slot::new("Counter", SlotKind::Words), SIDE, TO],
    )
};

impl Mechanic for AmendHoldings {
    type State = ();
    const UMPIRE_VERBS: &[&Verb] = &[&HOLDER, &WORKS, &LINK, &MONEY, &COUNTER];

    fn offer_umpire(&self, _: &World, theatre: &Theatre, offers: &mut Vec<Offer>) {
        let sides = || theatre.side_ids().map(|side| Value::Side(Some(side)));
        offers.extend([
            Offer::new(
                &HOLDER,
                None,
                vec![Choices::anywhere(&theatre.map), Choices::one_of(sides().chain([Value::Side(None)]))],
            ),
            Offer::new(&WORKS, None, vec![Choices::anywhere(&theatre.map), Choices::Between(0, 3)]),
            Offer::new(&COUNTER, None, vec![Choices::Free, Choices::one_of(sides()), Choices::Between(0, MOST)]),
        ]);
        if theatre.map.links.iter().any(|link| link.crossing.is_some()) {
            offers.push(Offer::new(
                &LINK,
                None,
                vec![Choices::anywhere(&theatre.map), Choices::anywhere(&theatre.map), Choices::words(STATES)],
            ));
        }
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
            [Value::Place(from), Value::Place(to), Value::Choice(ref state)] => {
                let names = [from, to].map(|place| play.theatre.place_name(place));
                let Some(link) = play.theatre.map.road(from, to) else {
                    refuse!("No link joins {} and {}; name two adjacent places.", names[0], names[1])
                };
                let (down, laid) = (state == STATES[1], state == STATES[2]);
                let link = &mut play.world.links[link.index()];
                link.pontoons = if laid { Pontoons::Laid } else { Pontoons::None };
                if !laid {
                    (link.crossing_down, link.rails_up) = (down, down);
                }
                (say!("The umpire makes the link from {} to {} {}", from, to, state.to_string()), play.witnesses(&[]))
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
