use crate::prelude::*;

/// Spies copy a commander's letters, and secret police catch them at it.
///
/// Both are marks in their paymaster's books, so that he sees them and the umpire can amend them.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Spies {
    /// What it costs to set them on one commander.
    #[schemars(title = "Price of spies", transform = money())]
    price: u32,
    /// What it costs to guard one's own letters.
    #[schemars(title = "Price of secret police", transform = money())]
    police_price: u32,
    /// Spies and police each roll these.
    #[schemars(title = "Dice for a letter")]
    die: Dice,
    /// The spies need this or more.
    #[schemars(title = "A letter is copied on", transform = roll_of("die"))]
    copied_on: u8,
    /// The police need this or more, and then the spies are gone.
    #[schemars(title = "Spies are caught on", transform = roll_of("die"))]
    caught_on: u8,
}

const POLICE: Label = mark!(secret_police = "secret police");
const WATCHING: Label = mark!(spies_watching = "spies watching {}");

const SPY: Verb = Verb {
    key: "spy",
    label: "Hire spies",
    phrases: &["spy on #", "hire|buy|send spies to? on|watch|against #"],
    slots: &[Slot::new("To watch", SlotKind::Seat)],
    effect: Effect::AddsOnce,
    when: "in winter, on a commander whom you do not yet watch",
    help: "They may copy any letter that he sends.",
};

const HIRE_POLICE: Verb = Verb {
    key: "police",
    label: "Hire secret police",
    phrases: &["hire|buy secret? police"],
    slots: &[],
    effect: Effect::AddsOnce,
    when: "in winter, if you have none",
    help: "They may catch spies who try to read your letters.",
};

fn watching(theatre: &Theatre, seat: SeatId) -> Label {
    WATCHING.term.of(theatre.seat(seat).name.clone())
}

impl Spies {
    fn attempt(&self, play: &mut Play, master: SideId, (victim, to, text): (SeatId, SeatId, &str)) {
        let day = play.clock.day.to_string();
        let (spies, writer) = (&play.theatre.side(master).name, &play.theatre.seat(victim).name);
        let copy = play.roll(&["spies.copy", spies, writer, &day], self.die).needing(self.copied_on.into());
        let guarded = play.books[play.side_of(victim).index()].marks.has(POLICE);
        let search =
            guarded.then(|| play.roll(&["spies.caught", spies, writer, &day], self.die).needing(self.caught_on.into()));
        let (copied, caught) = (copy.passed(), search.as_ref().is_some_and(|search| search.passed()));
        let details = search
            .map(|search| say!(secret_police_search = "The secret police search for them").on(search))
            .into_iter()
            .collect();
        let line = say!(spies_try = "Spies for {} try to copy a letter from {}", master, victim).on(copy);
        play.tell(Event::new("spies.copy", line, Audience::Umpire).of_kind(Kind::Notice).with_details(details));
        if caught {
            let network = watching(play.theatre, victim);
            play.side_marks(master).set(network.clone(), 0);
            for seat in play.theatre.seats_of(master) {
                play.knowledge_mut(seat).books.marks.set(network.clone(), 0);
            }
            let line = say!(
                Notable: secret_police_catch = "The secret police of {} catch spies in the pay of {}, whose network is gone",
                victim,
                master
            );
            let both: Audience = play.theatre.seats_of(master).chain([victim]).collect();
            play.tell(Event::new("spies.caught", line, both).of_kind(Kind::Notice));
        } else if copied {
            let line = say!(copied_spies = "Copied by spies: a letter from {} to {}", victim, to);
            play.tell(Event::new("spies.copy", line, play.seats_of(master)).of_kind(Kind::Letter).with_body(text));
        }
    }
}

pub static LISTING: Listing = Listing::of::<Spies>("economy.spies")
    .needs(&[provision::MONEY, provision::LETTERS])
    .verbs(&[&SPY, &HIRE_POLICE])
    .cues(&[Cue::Answered, Cue::Posted]);

impl Mechanic for Spies {
    fn offer(&self, view: &View, offers: &mut Offers) {
        let marks = &view.knowledge.books.marks;
        if offers.wants(&SPY) && view.can_afford(self.price.into()) {
            let foreign = view.other_seats().filter(|&seat| Some(view.theatre.seat(seat).side) != view.side());
            let unwatched = foreign.filter(|&seat| !marks.has(watching(view.theatre, seat)));
            offers
                .push(Offer::new(&SPY, None, [Choices::one_of(unwatched.map(Value::Seat))]).costing(self.price.into()));
        }
        if view.can_afford(self.police_price.into()) && !marks.has(POLICE) {
            offers.push(Offer::new(&HIRE_POLICE, None, []).costing(self.police_price.into()));
        }
    }

    fn vet(&self, view: &View, order: &Order) -> Result<(), Refusal> {
        view.afford_if(order, &SPY, self.price)?;
        view.afford_if(order, &HIRE_POLICE, self.police_price)
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        match *moment {
            Moment::Answered(Stage::Rest) => {
                for (seat, order) in play.orders(&SPY) {
                    let (side, target) = (play.side_of(seat), order.seat());
                    let network = watching(play.theatre, target);
                    play.side_marks(side).set(network, 1);
                    let line = say!(spies_now = "Spies for {} now watch {}", side, target);
                    play.buy("spies.copy", side, order.cost, line);
                }
                for (seat, order) in play.orders(&HIRE_POLICE) {
                    let side = play.side_of(seat);
                    play.side_marks(side).set(POLICE, 1);
                    let line = say!(secret_police_now = "Secret police now guard the mail of {}", side);
                    play.buy("spies.caught", side, order.cost, line);
                }
            }
            Moment::Posted { from, to, ref text } => {
                let network = watching(play.theatre, from);
                for master in play.theatre.side_ids() {
                    if play.books[master.index()].marks.has(&network) && !play.out.contains(&master) {
                        self.attempt(play, master, (from, to, text));
                    }
                }
            }
            _ => {}
        }
    }

    fn change_secrets(&self, world: &mut World, Setup { theatre, .. }: &Setup, seat: SeatId) {
        for side in theatre.side_ids().filter(|&side| side != theatre.seat(seat).side) {
            for mark in [watching(theatre, seat), POLICE] {
                let marks = &mut world.books[side.index()].marks;
                marks.set(mark.clone(), (!marks.has(&mark)).into());
            }
        }
    }
}
