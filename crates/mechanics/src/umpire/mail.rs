use crate::prelude::*;

/// The umpire's amendments to letters in transit. Neither writer nor reader is told.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct AmendMail {}

const LETTER: Slot = Slot::new("Letter", SlotKind::Number);
const IN_TRANSIT: &str = "for a letter in transit";

const fn verb(key: &'static str, label: &'static str, phrases: &'static [&'static str], help: &'static str) -> Verb {
    Verb { key, label, phrases, slots: &[LETTER], effect: Effect::Amends, when: IN_TRANSIT, help }
}

const HOLD: Verb = verb("hold-letter", "Hold it", &["hold letter #"], "It goes no further until you release it.");
const RELEASE: Verb = verb("release-letter", "Release it", &["release letter #"], "It goes on its way.");
const LOSE: Verb = verb("lose-letter", "Lose it", &["lose letter #"], "Nobody gets it.");
const REWRITE: Verb = Verb {
    slots: &[LETTER, Slot::new("It now reads", SlotKind::Text)],
    ..verb("rewrite-letter", "Alter it", &["rewrite|alter letter #"], "Its reader gets your words instead.")
};

pub static LISTING: Listing = Listing::of::<AmendMail>("umpire.mail")
    .umpire_verbs(&[&HOLD, &RELEASE, &LOSE, &REWRITE])
    .topic(Topic::Mail)
    .origin(Origin::Always);

impl Mechanic for AmendMail {
    fn offer_umpire(&self, world: &World, _: &Theatre, offers: &mut Offers) {
        let letters = |held: &[bool]| {
            let letters = world.mail.letters.iter().filter(|letter| held.contains(&letter.held));
            Choices::one_of(letters.map(|letter| Value::Number(letter.number.into())))
        };
        offers.extend([
            Offer::new(&HOLD, None, [letters(&[false])]),
            Offer::new(&RELEASE, None, [letters(&[true])]),
            Offer::new(&REWRITE, None, [letters(&[true, false]), Choices::Free]),
            Offer::new(&LOSE, None, [letters(&[true, false])]),
        ]);
    }

    fn obey_umpire(&self, play: &mut Play, order: &Order) -> Result<(), Refusal> {
        let letters = &mut play.affairs().mail.letters;
        let Some(index) = letters.iter().position(|letter| i64::from(letter.number) == order.number()) else {
            return Ok(());
        };
        if order.is(&LOSE) {
            letters.remove(index);
        } else if order.is(&REWRITE) {
            letters[index].text = order.text().into();
        } else {
            letters[index].held = order.is(&HOLD);
        }
        Ok(())
    }
}
