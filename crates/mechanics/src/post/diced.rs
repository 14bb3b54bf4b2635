use crate::prelude::*;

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

/// A letter that has been forwarded.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Forwarded {
    /// The real day on whose evening it arrives.
    due: u32,
    /// Who will get it instead.
    astray: Option<SeatId>,
}

#[typetag::serde(name = "post.diced.forwarded")]
impl Part for Forwarded {}

/// What a seat has written today.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Tallies(Marks);

#[typetag::serde(name = "post.diced")]
impl Part for Tallies {
    fn is_personal(&self) -> bool {
        true
    }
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
    fn allowances(&self) -> [(&'static Verb, Label, u8); 2] {
        [
            (&LETTER, mark!(letters_today = "letters today"), self.letters_a_day),
            (&PROCLAIM, mark!(proclamations_today = "proclamations today"), self.proclamations_a_day),
        ]
    }

    fn used_up(&self, view: &View, verb: &Verb) -> bool {
        let used = |tally| view.knowledge.parts.read::<Tallies>().0.get(tally) + view.ordered(verb).count() as i64;
        self.allowances().into_iter().any(|(of, tally, most)| of.key == verb.key && used(tally) >= most.into())
    }

    fn forward(&self, play: &mut Play, letter: &Letter) -> Option<Forwarded> {
        let (today, from, to) = (play.clock.day, letter.from, letter.to);
        // Not by the day, which is another if the letter is posted again after going back.
        let about = ["post.roll", &play.theatre.seat(from).name, &play.theatre.seat(to).name, &letter.text];
        let first = play.roll(&about, self.die).needing(self.arrives_on.into());
        let mut fate = Some(Forwarded { due: today, astray: None });
        let mut details = Vec::new();
        if !first.passed() {
            let second = play.roll(&about, self.die);
            let others: Vec<SeatId> = play.playing().into_iter().filter(|seat| ![from, to].contains(seat)).collect();
            if second.total() < self.astray_on.into() {
                fate = Some(Forwarded { due: today + second.total().max(0) as u32, astray: None });
                details.push(say!(late = "It is {} late", count!(second.total(), days = "day|days")).on(second));
            } else if others.is_empty() {
                fate = None;
                details.push(say!(goes_astray = "It goes astray, and with nobody else to get it is lost").on(second));
            } else {
                details.push(say!(it_goes = "It goes astray").on(second));
                let lot = (others.len() > 1).then(|| play.roll(&about, Dice::one(others.len() as u8)));
                let finder = others
                    [lot.as_ref().map_or(0, |lot| (lot.natural() - 1).clamp(0, others.len() as i64 - 1) as usize)];
                fate = Some(Forwarded { due: today, astray: Some(finder) });
                details.push(Line { test: lot.map(Box::new), ..say!(comes = "It comes to {}", finder) });
            }
        }
        let text = if first.passed() {
            term!(Routine: letter_time = "A letter from {} to {} is on time")
        } else {
            term!(letter_meets = "A letter from {} to {} meets with trouble")
        };
        let line = say!(text, from, to).on(first);
        play.tell(Event::new("post.roll", line, Audience::Umpire).of_kind(Kind::Notice).with_details(details));
        play.then(Moment::Posted { from, to, text: letter.text.clone() });
        fate
    }
}

pub static LISTING: Listing = Listing::of::<DicedPost>("post.diced")
    .needs(&[provision::REAL_DAYS])
    .provides(&[provision::LETTERS])
    .verbs(&[&LETTER, &PROCLAIM])
    .cues(&[Cue::Evening, Cue::Delivery, Cue::Morning])
    .topic(Topic::Letters);

impl Mechanic for DicedPost {
    fn teach(&self, _: &Theatre, doctrine: &mut Doctrine) {
        doctrine.add(Purpose::Write, &LETTER);
    }

    fn offer(&self, view: &View, offers: &mut Offers) {
        if !view.is_playing() {
            return;
        }
        if offers.wants(&LETTER) && !self.used_up(view, &LETTER) {
            offers.add(&LETTER, None, [Choices::one_of(view.other_seats().map(Value::Seat)), Choices::Free]);
        }
        if offers.wants(&PROCLAIM) && !self.used_up(view, &PROCLAIM) {
            offers.add(&PROCLAIM, None, [Choices::Free]);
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

    fn show(&self, view: &View, shown: &mut Shown) {
        let tallies = view.knowledge.parts.read::<Tallies>();
        let note = |(_, tally, most): (&Verb, Label, u8)| {
            prose::capitalised(&format!("{tally}: {} of the {most} allowed each day.", tallies.0.get(&tally)))
        };
        shown.notes.extend(view.is_playing().then(|| (Topic::Letters, self.allowances().map(note).join(" "))));
    }

    fn track(&self, world: &World, _: &Theatre, letter: &Letter) -> Option<String> {
        Some(match letter.parts.get::<Forwarded>().map_or(0, |it| it.due.saturating_sub(world.clock.day)) {
            0 => "goes this evening".into(),
            days => format!("due in {}", prose::count(days, "day", "days")),
        })
    }

    fn received(&self, play: &mut Play, seat: SeatId, order: &Order) {
        let Some((_, tally, _)) = self.allowances().into_iter().find(|(verb, ..)| order.is(verb)) else { return };
        play.knowledge_mut(seat).parts.edit::<Tallies>().0.add(tally, 1);
        if order.is(&LETTER) {
            play.affairs().mail.post(seat, order.seat(), order.text().into());
            let turn = play.clock.turn;
            correspondence(play, seat).note_written(order.seat(), turn);
        }
        play.tell(as_written(seat, order));
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        match moment {
            Moment::Evening if !play.mail.letters.is_empty() => {
                for mut letter in std::mem::take(&mut play.affairs().mail.letters) {
                    if letter.parts.is_empty() && !letter.held {
                        let Some(fate) = self.forward(play, &letter) else { continue };
                        letter.parts.set(Some(fate));
                    }
                    play.affairs().mail.letters.push(letter);
                }
                play.then(Moment::Delivery);
            }
            Moment::Delivery => deliver(play, play.clock.day),
            Moment::Morning(day) => {
                play.all_knowledge().for_each(|known| known.parts.set::<Tallies>(None));
                deliver(play, day - 1);
            }
            _ => {}
        }
    }

    fn change_secrets(&self, world: &mut World, Setup { theatre, .. }: &Setup, seat: SeatId) {
        for letter in &mut world.mail.letters {
            letter.parts.set(Some(Forwarded { due: world.clock.day + 3, astray: None }));
        }
        for other in theatre.seat_ids().filter(|&other| other != seat) {
            world.mail.post(other, seat, "Not here yet".into());
            world.knowledge_mut(other).parts.edit::<Tallies>().0.add(self.allowances()[0].1.clone(), 1);
        }
    }
}

/// Hands over the letters that were due by the evening of `day`.
fn deliver(play: &mut Play, day: u32) {
    let is_due = |letter: &mut Letter| !letter.held && letter.parts.get::<Forwarded>().is_some_and(|it| it.due <= day);
    for letter in play.affairs().mail.letters.extract_if(.., is_due).collect::<Vec<_>>() {
        let event = match letter.parts.get::<Forwarded>().and_then(|it| it.astray) {
            None => {
                let turn = play.clock.turn;
                correspondence(play, letter.to).note_heard(letter.from, turn);
                Event::new("post.letter", say!(letter = "A letter from {} to {}", letter.from, letter.to), letter.to)
            }
            Some(finder) => Event::new(
                "post.roll",
                say!(stray_letter = "A stray letter from {}, meant for {}", letter.from, letter.to),
                finder,
            ),
        };
        play.tell(event.of_kind(Kind::Letter).with_body(letter.text));
    }
}

pub(super) fn correspondence<'a>(play: &'a mut Play, seat: SeatId) -> &'a mut Correspondence {
    play.knowledge_mut(seat).parts.edit()
}

/// A proclamation, or the writer's own copy of a letter.
pub(super) fn as_written(seat: SeatId, order: &Order) -> Event {
    let event = if order.is(&LETTER) {
        Event::new("post.letter", say!(Routine: sent = "Sent by {} to {}", seat, order.seat()), seat)
            .of_kind(Kind::Letter)
    } else {
        Event::new("post.proclamation", say!(proclamation = "A proclamation by {}", seat), Audience::Public)
            .of_kind(Kind::Proclamation)
    };
    event.with_body(order.text())
}
