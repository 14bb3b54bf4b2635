use super::{MOST, amendment, announce};
use crate::prelude::*;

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
const DESTROYED: Term = term!(destroyed = "destroyed");
const BRIDGED: Term = term!(bridged_with_pontoons = "bridged with pontoons");
const STATES: &[Term] = &[term!(whole = "whole"), DESTROYED, BRIDGED];
const ENDS: [Slot; 2] = [Slot::new("From", SlotKind::Place), Slot::new("To", SlotKind::Place)];
const LINK: Verb = Verb {
    help: "A bridge, ferry or railroad. Commanders learn of it when they see it.",
    ..amendment(
        "set-link",
        "Mend or destroy a link",
        &["make the? link from # to # #"],
        &[ENDS[0], ENDS[1], Slot::new("It is", SlotKind::Choice(STATES))],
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

pub static LISTING: Listing = Listing::of::<AmendHoldings>("umpire.holdings")
    .umpire_verbs(&[&HOLDER, &WORKS, &LINK, &MONEY, &COUNTER])
    .topic(Topic::Holdings)
    .origin(Origin::Always);

impl Mechanic for AmendHoldings {
    fn offer_umpire(&self, _: &World, theatre: &Theatre, offers: &mut Offers) {
        let sides = || theatre.side_ids().map(|side| Value::Side(Some(side)));
        offers.extend([
            Offer::new(
                &HOLDER,
                None,
                [Choices::anywhere(&theatre.map), Choices::one_of(sides().chain([Value::Side(None)]))],
            ),
            Offer::new(&WORKS, None, [Choices::anywhere(&theatre.map), Choices::Between(0, 3)]),
            Offer::new(&COUNTER, None, [Choices::Free, Choices::one_of(sides()), Choices::Between(0, MOST)]),
        ]);
        if theatre.map.links.iter().any(|link| link.crossing.is_some()) {
            offers.add(
                &LINK,
                None,
                [Choices::anywhere(&theatre.map), Choices::anywhere(&theatre.map), Choices::words(STATES)],
            );
        }
        if theatre.currency.is_some() {
            offers.add(&MONEY, None, [Choices::one_of(sides()), Choices::Between(0, MOST)]);
        }
    }

    fn obey_umpire(&self, play: &mut Play, order: &Order) -> Result<(), Refusal> {
        let (line, audience) = if order.is(&HOLDER) {
            play.hand_over(order.place(), order.side());
            let to = order.side().map_or(term!(nobody = "nobody").into(), Arg::Side);
            (say!(the_umpire = "The umpire gives {} to {}", order.place(), to), play.witnesses(&[]))
        } else if order.is(&WORKS) {
            play.set_works(order.place(), order.number() as u8);
            (
                say!(umpire_sets = "The umpire sets the works at {} to {}", order.place(), order.number()),
                play.witnesses(&[]),
            )
        } else if order.is(&LINK) {
            let [from, to] = ENDS.map(|end| LINK.read(order, end).place());
            let Some(link) = play.map.road(from, to) else {
                let [from, to] = [from, to].map(|place| play.theatre.place_name(place));
                refuse!("No link joins {from} and {to}; name two adjacent places.")
            };
            let link = &mut play.affairs().links[link.index()];
            link.pontoons = if order.says(BRIDGED) { Pontoons::Laid } else { Pontoons::None };
            if !order.says(BRIDGED) {
                (link.crossing_down, link.rails_up) = (order.says(DESTROYED), order.says(DESTROYED));
            }
            (
                say!(umpire_makes = "The umpire makes the link from {} to {} {}", from, to, order.choice()),
                play.witnesses(&[]),
            )
        } else {
            let (side, count) = (order.side().unwrap_or_default(), order.number());
            let line = if order.is(&MONEY) {
                play.earn(side, count - play.books[side.index()].money, "umpire");
                say!(umpire_sets_treasury = "The umpire sets the treasury of {} to {}", side, Arg::Money(count))
            } else {
                play.side_marks(side).set(Label::of_mark(order.text()), count);
                say!(the_umpire_sets = "The umpire sets {} for {} to {}", order.text().to_owned(), side, count)
            };
            (line, play.seats_of(side))
        };
        announce(play, line, audience);
        Ok(())
    }
}
