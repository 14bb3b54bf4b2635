use super::{amendment, announce};
use crate::mechanics::prelude::*;

/// The umpire's changes to the rules' numbers in mid-campaign.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct AmendNumbers {}

const SET: Verb = Verb {
    help: "It holds from now on, and every player is told.",
    ..amendment(
        "set-rule",
        "Change it",
        &["set the? rule # to #"],
        &[Slot::new("Setting", SlotKind::Words), Slot::new("To", SlotKind::Words)],
    )
};

impl Mechanic for AmendNumbers {
    type State = ();
    const UMPIRE_VERBS: &[&Verb] = &[&SET];

    fn offer_umpire(&self, _: &World, _: &Theatre, offers: &mut Vec<Offer>) {
        offers.push(Offer::new(&SET, None, vec![Choices::Free, Choices::Free]));
    }

    fn revise(&self, setup: &Setup, order: &Order) -> Result<Option<Setup>, Refusal> {
        setup.with_setting(order.values[0].text(), order.values[1].text()).map(Some)
    }

    fn obey_umpire(&self, (): &mut (), play: &mut Play, order: &Order) -> Result<(), Refusal> {
        let setting = play.rules.find_setting(play.theatre, order.values[0].text())?;
        announce(
            play,
            say!("The umpire changes the rules: {} is now {}", setting.path.clone(), setting.written()),
            Audience::Public,
        );
        Ok(())
    }
}
