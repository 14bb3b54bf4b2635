use crate::prelude::*;

/// A side that holds its base collects from every place at each rest. Its treasury is kept in the base.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Taxes {
    /// What each place that a side holds pays it at a rest.
    #[schemars(title = "Tax from a place", transform = money())]
    per_place: u32,
}

const RULE: &str = "economy.taxes";

pub static LISTING: Listing = Listing::of::<Taxes>("economy.taxes")
    .needs(&[provision::REST_TURNS, provision::ORDERS])
    .provides(&[provision::MONEY])
    .cues(&[Cue::TurnStart, Cue::Captured]);

impl Mechanic for Taxes {
    fn teach(&self, _: &Theatre, doctrine: &mut Doctrine) {
        doctrine.base_supplies = true;
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        match *moment {
            Moment::TurnStart if play.date().rest => {
                for side in play.theatre.side_ids().filter(|side| !play.out.contains(side)).collect::<Vec<_>>() {
                    let (base, places) = (play.theatre.side(side).base, play.places_of(side).count() as i64);
                    let line = if play.holder(base) == Some(side) {
                        let income = places * i64::from(self.per_place);
                        play.earn(side, income, RULE);
                        say!(
                            taxes_bring = "Taxes bring {} {} from {}",
                            side,
                            Arg::Money(income),
                            count!(places, cities = "city|cities")
                        )
                    } else {
                        say!(Notable: no_taxes = "No taxes come to {} while {} is lost", side, base)
                    };
                    play.hold(Event::new(RULE, line, play.seats_of(side)));
                }
            }
            Moment::Captured { place, from: Some(side) } if play.theatre.side(side).base == place => {
                let treasury = play.books[side.index()].money;
                if treasury > 0 {
                    play.earn(side, -treasury, "lost with the base");
                    let line = say!(
                        Great: treasury_lost = "The treasury of {}, {}, is lost with {}",
                        side,
                        Arg::Money(treasury),
                        place
                    );
                    play.hold(Event::new(RULE, line, play.seats_of(side)));
                }
            }
            _ => {}
        }
    }

    fn change_secrets(&self, world: &mut World, Setup { theatre, .. }: &Setup, seat: SeatId) {
        for side in theatre.side_ids().filter(|&side| side != theatre.seat(seat).side) {
            world.books[side.index()].money += 17;
        }
    }
}
