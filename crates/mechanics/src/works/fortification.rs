use crate::prelude::*;

/// Walls bought at a rest, which last until the place falls.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Fortification {
    /// What it costs to fortify one place.
    #[schemars(title = "Price of walls", transform = money())]
    price: u32,
}

const RULE: &str = "works.fortification";

const FORTIFY: Verb = Verb {
    key: "fortify",
    label: "Fortify a city",
    phrases: &["fortify #"],
    slots: &[Slot::new("City", SlotKind::Place)],
    effect: Effect::AddsOnce,
    when: "in winter, for a city of yours that is not yet fortified",
    help: "It will be harder to take by siege.",
};

/// How much a place needs walls, on the scale of a unit's power for its price. One that was conquered falls more easily,
/// and with a base go the money and the supplies.
fn exposure(view: &View, place: PlaceId) -> i32 {
    let (is_home, borders) = (
        view.side().is_some_and(|side| view.theatre.side(side).home.contains(&place)),
        view.theatre.map.neighbours(place).filter(|&next| !view.is_friendly(next)).count(),
    );
    let is_the_base = view.side().is_some_and(|side| view.theatre.side(side).base == place);
    borders as i32 * if is_home { 13 } else { 28 } + 500 * i32::from(is_the_base)
}

pub static LISTING: Listing = Listing::of::<Fortification>("works.fortification")
    .needs(&[provision::MONEY, provision::REST_TURNS, provision::GARRISONS])
    .verbs(&[&FORTIFY])
    .cues(&[Cue::Answered, Cue::Captured]);

impl Mechanic for Fortification {
    fn teach(&self, _: &Theatre, doctrine: &mut Doctrine) {
        doctrine.add(Purpose::Outlay, &FORTIFY);
    }

    fn offer(&self, view: &View, offers: &mut Offers) {
        if view.can_afford(self.price.into()) {
            let open = view.held_places().filter(|&place| view.place(place).works == 0);
            let is_ordered = |place| view.ordered(&FORTIFY).any(|order| order.place() == place);
            let need = |place| if is_ordered(place) { 0 } else { exposure(view, place) };
            offers.push(
                Offer::new(
                    &FORTIFY,
                    None,
                    [Choices::one_of(open.map(|place| Candidate::rated(Value::Place(place), need(place))))],
                )
                .costing(self.price.into()),
            );
        }
    }

    fn vet(&self, view: &View, order: &Order) -> Result<(), Refusal> {
        view.afford_if(order, &FORTIFY, self.price)
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        match *moment {
            Moment::Answered(Stage::Rest) => {
                for (seat, order) in play.orders(&FORTIFY) {
                    let place = order.place();
                    play.set_works(place, 1);
                    play.buy(
                        RULE,
                        play.side_of(seat),
                        order.cost,
                        say!(Notable: is_fortified = "{} is fortified", place),
                    );
                }
            }
            Moment::Captured { place, .. } if play.places[place.index()].works > 0 => {
                play.set_works(place, 0);
                let present = play.forces_where(|force| force.place() == Some(place));
                play.report(RULE, say!(works_lost = "The works of {} are lost with the city", place), &present);
            }
            _ => {}
        }
    }
}
