//! The umpire's own orders. They are offered, read and vetted as a seat's are, but against the truth.

use galloper_view::{Effect, Kind, Offer, Order, Refusal, parse, refuse, say};

use super::{Game, vetting};
use crate::agenda::Moment;
use crate::{Audience, Event, Offers, Outcome};

impl Game {
    pub fn umpire_offers(&self) -> Vec<Offer> {
        self.offers_to_the_umpire().list
    }

    fn offers_to_the_umpire(&self) -> Offers<'static> {
        let mut offers = Offers::new(None, &|_| true);
        self.rules().in_force().iter().for_each(|it| it.offer_umpire(self.world(), self.theatre(), &mut offers));
        offers
    }

    pub fn read_umpire_order(&self, line: &str) -> Result<Order, Refusal> {
        parse::order(&self.view_of(&self.truth()), &self.rules().umpire_verbs(), line)
    }

    pub(super) fn obey_umpire(&mut self, order: &Order, reason: Option<&str>, dice: &[u8]) -> Result<Outcome, Refusal> {
        let Some((owner, verb)) = self.rules().umpires_owner(&order.verb) else {
            refuse!("These rules give the umpire no order \"{}\".", order.verb)
        };
        let truth = self.truth();
        let view = self.view_of(&truth);
        vetting::accept(&view, verb, self.offers_to_the_umpire().nearest(order), order)?;
        let words = self.rules().read_back(&view, order);
        let between_turns = self.is_between_turns();

        if let Some(setup) = self.rules().in_force()[owner].revise(&self.setup, order)? {
            if !between_turns {
                refuse!("That is done between turns; settle the battles and publish the results first.");
            }
            self.setup = setup.into();
        }
        let mut run = self.run(dice);
        if verb.effect == Effect::Amends {
            let Some(reason) = reason.filter(|reason| !reason.trim().is_empty()) else {
                refuse!(
                    "An amendment goes in the log with its reason; say why you are making it (in a terminal, with --reason)."
                )
            };
            let line = say!(Notable: umpire_amends = "The umpire amends the campaign: {}", words);
            run.play.tell(Event::new("umpire", line, Audience::Umpire).of_kind(Kind::Amendment).with_body(reason));
        }
        run.play.rules.in_force()[owner].obey_umpire(&mut run.play, order)?;
        // In the middle of a turn the seats learn of a change with the rest of the results.
        if verb.effect == Effect::Amends && between_turns {
            run.run_on(false);
            run.publish();
            run.play.theatre.seat_ids().for_each(|seat| run.play.review_orders(seat));
        }
        if !between_turns || !run.play.battles.is_empty() {
            run.play.then(Moment::Briefing);
        }
        Ok(run.finish(false))
    }
}
