use crate::mechanics::prelude::*;

/// A side that holds its base collects from every place at each rest. Its treasury is kept in the base.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Taxes {
    /// What each place that a side holds pays it at a rest.
    #[schemars(title = "Tax from a place", transform = money())]
    per_place: u32,
}

const RULE: &str = "economy.taxes";

impl Mechanic for Taxes {
    type State = ();
    const NEEDS: &[Provision] = &[Provision::RestTurns, Provision::Orders];
    const PROVIDES: &[Provision] = &[Provision::Money];
    const CUES: &[Cue] = &[Cue::TurnStart, Cue::Captured];

    fn teach(&self, _: &Theatre, doctrine: &mut Doctrine) {
        doctrine.base_supplies = true;
    }

    fn on(&self, (): &mut (), play: &mut Play, moment: &Moment) {
        match *moment {
            Moment::TurnStart if play.date().rest => {
                for side in play.theatre.side_ids().filter(|side| !play.world.out.contains(side)).collect::<Vec<_>>() {
                    let (base, places) = (play.theatre.side(side).base, play.world.places_of(side).count() as i64);
                    let line = if play.world.holder(base) == Some(side) {
                        let income = places * i64::from(self.per_place);
                        play.earn(side, income, RULE);
                        say!(
                            "Taxes bring {} {} from {}",
                            side,
                            Arg::Money(income),
                            prose::count(places, "city", "cities")
                        )
                    } else {
                        say!("No taxes come to {} while {} is lost", side, base)
                    };
                    play.hold(Event::new(RULE, line, play.seats_of(side)));
                }
            }
            Moment::Captured { place, from: Some(side) } if play.theatre.side(side).base == place => {
                let treasury = play.world.books[side.index()].money;
                if treasury > 0 {
                    play.earn(side, -treasury, "lost with the base");
                    let line = say!("The treasury of {}, {}, is lost with {}", side, Arg::Money(treasury), place);
                    play.hold(Event::new(RULE, line, play.seats_of(side)));
                }
            }
            _ => {}
        }
    }

    fn change_secrets(&self, (): &mut (), world: &mut World, Setup { theatre, .. }: &Setup, seat: SeatId) {
        for side in theatre.side_ids().filter(|&side| side != theatre.seat(seat).side) {
            world.books[side.index()].money += 17;
        }
    }
}
