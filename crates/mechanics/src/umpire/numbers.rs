use super::{amendment, announce};
use crate::prelude::*;

/// The umpire's changes to the rules' numbers in mid-campaign.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct AmendNumbers {}

const SETTING: Slot = Slot::new("Setting", SlotKind::Words);
const TO: Slot = Slot::new("To", SlotKind::Words);

const SET: Verb = Verb {
    help: "It holds from now on, and every player is told.",
    ..amendment("set-rule", "Change it", &["set the? rule # to #"], &[SETTING, TO])
};

pub static LISTING: Listing =
    Listing::of::<AmendNumbers>("umpire.numbers").umpire_verbs(&[&SET]).topic(Topic::Rules).origin(Origin::Always);

impl Mechanic for AmendNumbers {
    fn offer_umpire(&self, _: &World, _: &Theatre, offers: &mut Offers) {
        offers.add(&SET, None, [Choices::Free, Choices::Free]);
    }

    fn revise(&self, setup: &Setup, order: &Order) -> Result<Option<Setup>, Refusal> {
        setup.with_setting(SET.read(order, SETTING).text(), SET.read(order, TO).text()).map(Some)
    }

    fn obey_umpire(&self, play: &mut Play, order: &Order) -> Result<(), Refusal> {
        let setting = play.rules.find_setting(play.theatre, SET.read(order, SETTING).text())?;
        let line = say!(
            umpire_changes = "The umpire changes the rules: {} is now {}",
            setting.path.clone(),
            setting.written()
        );
        announce(play, line, Audience::Public);
        Ok(())
    }
}
