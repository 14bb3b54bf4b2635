use super::amendment;
use crate::prelude::*;

/// The umpire's ending of a campaign before its time.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Ending {}

const END: Verb = Verb {
    help: "Won by nobody is a draw. Orders that are waiting are not carried out, and all is shown to everyone. You can go back on it from the log.",
    ..amendment(
        "end-campaign",
        "End the campaign",
        &["end the? campaign, won by #"],
        &[Slot::new("Won by", SlotKind::List(&SlotKind::Side))],
    )
};

pub static LISTING: Listing =
    Listing::of::<Ending>("umpire.ending").umpire_verbs(&[&END]).topic(Topic::Ending).origin(Origin::Always);

impl Mechanic for Ending {
    fn offer_umpire(&self, world: &World, theatre: &Theatre, offers: &mut Offers) {
        if world.verdict.is_none() {
            offers.add(&END, None, [Choices::some_of(theatre.rivals().map(Some).chain([None]).map(Value::Side))]);
        }
    }

    fn obey_umpire(&self, play: &mut Play, order: &Order) -> Result<(), Refusal> {
        let is_named = |&side: &SideId| order.list().contains(&Value::Side(Some(side)));
        let winners: Vec<SideId> = play.theatre.side_ids().filter(is_named).collect();
        if !winners.is_empty() && order.list().contains(&Value::Side(None)) {
            refuse!("That names a winner and nobody too; choose one or the other.");
        }
        if !play.is_between_turns() || !play.battles.is_empty() {
            refuse!("That is done between turns; settle or call off the battles, and publish the results first.");
        }
        let line = match &winners[..] {
            [] => say!(Final: umpire_ends_drawn = "The umpire ends the campaign in a draw"),
            _ => {
                say!(Final: umpire_ends_won = "The umpire ends the campaign, which is won by {}", Arg::list(winners.clone()))
            }
        };
        play.hold(Event::new("umpire", line, Audience::Public));
        *play.affairs().verdict = Some(Verdict { winners, standings: Vec::new() });
        play.then(Step::EndTurn);
        Ok(())
    }
}
