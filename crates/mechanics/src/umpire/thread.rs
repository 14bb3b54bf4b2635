use crate::prelude::*;

/// Each seat's private thread with the umpire, and the orders in its own words that wait for his ruling.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Thread {}

const ALWAYS: &str = "at any time";
const TO: Slot = Slot::new("To", SlotKind::List(&SlotKind::Seat));
const SIGNED: Slot = Slot::new("Signed", SlotKind::Words);
const MESSAGE: Slot = Slot::new("Message", SlotKind::Text);

const TELL: Verb = Verb {
    key: "tell-umpire",
    label: "Write to the umpire",
    phrases: &["tell|ask the? umpire", "write to? the? umpire"],
    slots: &[MESSAGE],
    effect: Effect::AtOnce,
    when: ALWAYS,
    help: "Only he reads it.",
};

const PETITION: Verb = Verb {
    key: "special",
    label: "Give a special order",
    phrases: &["special order?"],
    slots: &[Slot::new("Your order", SlotKind::Text)],
    effect: Effect::AtOnce,
    when: "while you are in the campaign",
    help: "Anything that the rules do not cover. It waits for the umpire's ruling.",
};

const WRITE: Verb = Verb {
    key: "write",
    label: "Write as yourself",
    phrases: &["write to #"],
    slots: &[TO, MESSAGE],
    effect: Effect::AtOnce,
    when: ALWAYS,
    help: "It goes in each one's private thread with you.",
};

const IMPERSONATE: Verb = Verb {
    key: "write-as",
    label: "Write as a character",
    phrases: &["write to # as #"],
    slots: &[TO, SIGNED, MESSAGE],
    effect: Effect::AtOnce,
    when: ALWAYS,
    help: "It arrives at once among their letters, with no sign that it is yours.",
};

const RULE_ON: Verb = Verb {
    key: "rule",
    label: "Rule on a special order",
    phrases: &["rule on special? order? #"],
    slots: &[Slot::new("Order", SlotKind::Number), Slot::new("Your ruling", SlotKind::Text)],
    effect: Effect::Immediate,
    when: "while a special order waits for a ruling",
    help: "Its writer is told. Make any change that follows from it as an amendment.",
};

fn thread(line: Line, seat: SeatId, order: &Order) -> Event {
    Event::new("umpire", line, seat).of_kind(Kind::Thread).with_body(order.text())
}

pub static LISTING: Listing = Listing::of::<Thread>("umpire.thread")
    .verbs(&[&TELL, &PETITION])
    .umpire_verbs(&[&WRITE, &IMPERSONATE, &RULE_ON])
    .topic(Topic::Umpire)
    .origin(Origin::Always);

impl Mechanic for Thread {
    fn offer(&self, view: &View, offers: &mut Offers) {
        offers.add(&TELL, None, [Choices::Free]);
        if view.is_playing() {
            offers.add(&PETITION, None, [Choices::Free]);
        }
    }

    fn received(&self, play: &mut Play, seat: SeatId, order: &Order) {
        if order.is(&TELL) {
            play.tell(thread(say!(Routine: umpire = "From {} to the umpire", seat), seat, order));
        } else if order.is(&PETITION) {
            let (number, text) = (play.affairs().mail.next_number(), order.text().into());
            play.affairs().mail.petitions.push(Petition { number, from: Some(seat), text });
            let line = say!(Routine: special_order = "A special order from {}, for the umpire's ruling", seat);
            play.tell(thread(line, seat, order));
        }
    }

    fn offer_umpire(&self, world: &World, theatre: &Theatre, offers: &mut Offers) {
        let seats = Choices::some_of(theatre.seat_ids().map(Value::Seat));
        let petitions =
            Choices::one_of(world.mail.petitions.iter().map(|petition| Value::Number(petition.number.into())));
        offers.extend([
            Offer::new(&WRITE, None, [seats.clone(), Choices::Free]),
            Offer::new(&IMPERSONATE, None, [seats, Choices::Free, Choices::Free]),
            Offer::new(&RULE_ON, None, [petitions, Choices::Free]),
        ]);
    }

    fn obey_umpire(&self, play: &mut Play, order: &Order) -> Result<(), Refusal> {
        if order.is(&RULE_ON) {
            let ruled = |petition: &mut Petition| i64::from(petition.number) == order.number();
            for petition in play.affairs().mail.petitions.extract_if(.., ruled).collect::<Vec<_>>() {
                play.tell(match petition.from {
                    Some(seat) => thread(
                        say!(umpire_rules = "The umpire rules on the order of {}, \"{}\"", seat, petition.text),
                        seat,
                        order,
                    ),
                    None => Event::new(
                        "umpire",
                        say!(the_umpire_rules = "The umpire rules on \"{}\"", petition.text),
                        Audience::Umpire,
                    )
                    .with_body(order.text()),
                });
            }
            return Ok(());
        }
        // One event each, so that no reader learns who else has had it.
        for seat in order.list().iter().map(Value::seat) {
            play.tell(if order.is(&IMPERSONATE) {
                let [name, text] = [SIGNED, MESSAGE].map(|slot| IMPERSONATE.read(order, slot).text());
                let line = say!(letter = "A letter from {} to {}", name.to_owned(), seat);
                Event::new("post.letter", line, seat).of_kind(Kind::Letter).with_body(text)
            } else {
                thread(say!(from_the = "From the umpire to {}", seat), seat, order)
            });
        }
        Ok(())
    }

    fn change_secrets(&self, world: &mut World, Setup { theatre, .. }: &Setup, seat: SeatId) {
        for from in theatre.seat_ids().filter(|&other| other != seat) {
            let number = world.mail.next_number();
            world.mail.petitions.push(Petition { number, from: Some(from), text: "Poison the wells".into() });
        }
    }
}
