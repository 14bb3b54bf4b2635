use crate::mechanics::prelude::*;
use crate::world::Letter;

/// So many letters a real day, forwarded each evening, with a die to say whether each is late or goes astray.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DicedPost {
    /// How many a commander may write each real day.
    #[schemars(title = "Private letters", transform = counts("a day"))]
    letters_a_day: u8,
    /// How many he may make each real day.
    #[schemars(title = "Proclamations", transform = counts("a day"))]
    proclamations_a_day: u8,
    /// Rolled for each one, and again if it does not arrive.
    #[schemars(title = "Dice for a letter")]
    die: Dice,
    /// On this or more it comes that evening.
    #[schemars(title = "A letter arrives on", transform = roll_of("die"))]
    arrives_on: u8,
    /// On the second roll. Anything lower is the delay in days.
    #[schemars(title = "It goes astray on", transform = roll_of("die"))]
    astray_on: u8,
}

pub(super) const LETTER: Verb = Verb {
    key: "letter",
    label: "Send a letter",
    phrases: &["write|letter|message to? #", "send a? letter|message to #"],
    slots: &[Slot::new("To", SlotKind::Seat), Slot::new("Your letter", SlotKind::Text)],
    effect: Effect::AtOnce,
    when: "while you are in the campaign",
    help: "It goes with the evening post, and may be late, go astray or be read by spies.",
};

pub(super) const PROCLAIM: Verb = Verb {
    key: "proclaim",
    label: "Issue a proclamation",
    phrases: &["proclaim|proclamation|announce"],
    slots: &[Slot::new("Your proclamation", SlotKind::Text)],
    effect: Effect::AtOnce,
    when: "while you are in the campaign",
    help: "Every commander reads it at once, and it may be printed in the gazette.",
};

impl DicedPost {
    /// Each verb, the tally of its use today, and the day's allowance.
    fn allowances(&self) -> [(&'static Verb, &'static str, u8); 2] {
        [(&LETTER, "letters today", self.letters_a_day), (&PROCLAIM, "proclamations today", self.proclamations_a_day)]
    }

    fn used_up(&self, view: &View, verb: &Verb) -> bool {
        let used = |tally| view.knowledge.tallies.get(tally) + view.ordered(verb).count() as i64;
        self.allowances().iter().any(|&(of, tally, most)| of.key == verb.key && used(tally) >= most.into())
    }

    fn forward(&self, play: &mut Play, mut letter: Letter) -> Letter {
        let (today, from, to) = (play.world.clock.day, letter.from, letter.to);
        // Not by the day, which is another if the letter is posted again after going back.
        let about = ["post.roll", &play.theatre.seat(from).name, &play.theatre.seat(to).name, &letter.text];
        let first = play.roll(&about, self.die).needing(self.arrives_on.into());
        letter.due = Some(today);
        let mut details = Vec::new();
        if !first.passed() {
            let second = play.roll(&about, self.die);
            let others: Vec<SeatId> = play.playing().into_iter().filter(|seat| ![from, to].contains(seat)).collect();
            if second.total() < self.astray_on.into() {
                letter.due = Some(today + second.total().max(0) as u32);
                details.push(say!("It is {} late", prose::count(second.total(), "day", "days")).on(second));
            } else if others.is_empty() {
                letter.due = None;
                details.push(say!("It goes astray, and with nobody else to get it is lost").on(second));
            } else {
                details.push(say!("It goes astray").on(second));
                let mut finder = say!("It comes to {}");
                let mut pick = 0;
                if others.len() > 1 {
                    let lot = play.roll(&about, Dice::one(others.len() as u8));
                    pick = (lot.natural() - 1).clamp(0, others.len() as i64 - 1) as usize;
                    finder = finder.on(lot);
                }
                letter.astray = Some(others[pick]);
                finder.args.push(others[pick].into());
                details.push(finder);
            }
        }
        let fate = if first.passed() { "is on time" } else { "meets with trouble" };
        let line = say!("A letter from {} to {} {}", from, to, fate).on(first);
        play.tell(Event::new("post.roll", line, Audience::Umpire).of_kind(Kind::Notice).with_details(details));
        play.then(Moment::Posted { from, to, text: letter.text.clone() });
        letter
    }
}

impl Mechanic for DicedPost {
    type State = ();
    const NEEDS: &[Provision] = &[Provision::RealDays];
    const PROVIDES: &[Provision] = &[Provision::Letters];
    const VERBS: &[&Verb] = &[&LETTER, &PROCLAIM];
    const CUES: &[Cue] = &[Cue::Evening, Cue::Delivery, Cue::Morning];

    fn offer(&self, view: &View, offers: &mut Offers) {
        if !view.is_playing() {
            return;
        }
        if offers.wants(&LETTER) && !self.used_up(view, &LETTER) {
            offers.push(Offer::new(
                &LETTER,
                None,
                vec![Choices::one_of(view.other_seats().map(Value::Seat)), Choices::Free],
            ));
        }
        if offers.wants(&PROCLAIM) && !self.used_up(view, &PROCLAIM) {
            offers.push(Offer::new(&PROCLAIM, None, vec![Choices::Free]));
        }
    }

    fn vet(&self, view: &View, order: &Order) -> Result<(), Refusal> {
        match self.allowances().into_iter().find(|(verb, ..)| order.is(verb) && self.used_up(view, verb)) {
            Some((_, tally, most)) => {
                refuse!("You have had your allowance of {tally}, which is {most}; write again tomorrow.")
            }
            None => Ok(()),
        }
    }

    fn received(&self, (): &mut (), play: &mut Play, seat: SeatId, order: &Order) {
        let Some((_, tally, _)) = self.allowances().into_iter().find(|(verb, ..)| order.is(verb)) else { return };
        play.world.knowledge_mut(seat).tallies.add(tally, 1);
        if let [to, text] = &order.values[..] {
            play.world.mail.post(seat, to.seat(), text.text().into());
        }
        play.tell(as_written(seat, order));
    }

    fn on(&self, (): &mut (), play: &mut Play, moment: &Moment) {
        match moment {
            Moment::Evening if !play.world.mail.letters.is_empty() => {
                for mut letter in std::mem::take(&mut play.world.mail.letters) {
                    if letter.due.is_none() && !letter.held {
                        letter = self.forward(play, letter);
                        if letter.due.is_none() {
                            continue;
                        }
                    }
                    play.world.mail.letters.push(letter);
                }
                play.then(Moment::Delivery);
            }
            Moment::Delivery => deliver(play, play.world.clock.day),
            Moment::Morning(day) => {
                let tallies = play.world.desks.iter_mut().map(|desk| &mut desk.picture.knowledge.tallies);
                for tallies in tallies.filter(|tallies| !tallies.is_empty()) {
                    self.allowances().iter().for_each(|&(_, tally, _)| tallies.set(tally, 0));
                }
                deliver(play, day - 1);
            }
            _ => {}
        }
    }

    fn change_secrets(&self, (): &mut (), world: &mut World, Setup { theatre, .. }: &Setup, seat: SeatId) {
        for letter in &mut world.mail.letters {
            letter.due = Some(world.clock.day + 3);
        }
        for other in theatre.seat_ids().filter(|&other| other != seat) {
            world.mail.post(other, seat, "Not here yet".into());
            world.knowledge_mut(other).tallies.add(self.allowances()[0].1, 1);
        }
    }
}

/// Hands over the letters that were due by the evening of `day`.
fn deliver(play: &mut Play, day: u32) {
    let is_due = |letter: &mut Letter| !letter.held && letter.due.is_some_and(|due| due <= day);
    for letter in play.world.mail.letters.extract_if(.., is_due).collect::<Vec<_>>() {
        let event = match letter.astray {
            None => Event::new("post.letter", say!("A letter from {} to {}", letter.from, letter.to), letter.to),
            Some(finder) => {
                Event::new("post.roll", say!("A stray letter from {}, meant for {}", letter.from, letter.to), finder)
            }
        };
        play.tell(event.of_kind(Kind::Letter).with_body(letter.text));
    }
}

/// A proclamation, or the writer's own copy of a letter.
pub(super) fn as_written(seat: SeatId, order: &Order) -> Event {
    match &order.values[..] {
        [to, text] => Event::new("post.letter", say!("Sent by {} to {}", seat, to.seat()), seat)
            .of_kind(Kind::Letter)
            .with_body(text.text()),
        values => Event::new("post.proclamation", say!("A proclamation by {}", seat), Audience::Public)
            .of_kind(Kind::Proclamation)
            .with_body(values[0].text()),
    }
}
