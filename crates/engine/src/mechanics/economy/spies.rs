use crate::mechanics::prelude::*;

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

const POLICE: &str = "secret police";
const WATCHING: &str = "spies watching ";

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

fn watching(theatre: &Theatre, seat: SeatId) -> String {
    [WATCHING, &theatre.seat(seat).name].concat()
}

impl Spies {
    fn attempt(&self, play: &mut Play, master: SideId, (victim, to, text): (SeatId, SeatId, &str)) {
        let day = play.world.clock.day.to_string();
        let (spies, writer) = (&play.theatre.side(master).name, &play.theatre.seat(victim).name);
        let copy = play.roll(&["spies.copy", spies, writer, &day], self.die).needing(self.copied_on.into());
        let guarded = play.world.books[play.side_of(victim).index()].marks.has(POLICE);
        let search =
            guarded.then(|| play.roll(&["spies.caught", spies, writer, &day], self.die).needing(self.caught_on.into()));
        let (copied, caught) = (copy.passed(), search.as_ref().is_some_and(|search| search.passed()));
        let details = search.map(|search| say!("The secret police search for them").on(search)).into_iter().collect();
        let line = say!("Spies for {} try to copy a letter from {}", master, victim).on(copy);
        play.tell(Event::new("spies.copy", line, Audience::Umpire).of_kind(Kind::Notice).with_details(details));
        if caught {
            let network = watching(play.theatre, victim);
            play.world.books[master.index()].marks.set(network.clone(), 0);
            for seat in play.theatre.seats_of(master) {
                play.world.knowledge_mut(seat).books.marks.set(network.clone(), 0);
            }
            let line =
                say!("The secret police of {} catch spies in the pay of {}, whose network is gone", victim, master);
            let both: Audience = play.theatre.seats_of(master).chain([victim]).collect();
            play.tell(Event::new("spies.caught", line, both).of_kind(Kind::Notice));
        } else if copied {
            let line = say!("Copied by spies: a letter from {} to {}", victim, to);
            play.tell(Event::new("spies.copy", line, play.seats_of(master)).of_kind(Kind::Letter).with_body(text));
        }
    }
}

impl Mechanic for Spies {
    type State = ();
    const NEEDS: &[Provision] = &[Provision::Money, Provision::Letters];
    const VERBS: &[&Verb] = &[&SPY, &HIRE_POLICE];
    const CUES: &[Cue] = &[Cue::Answered, Cue::Posted];

    fn offer(&self, view: &View, offers: &mut Offers) {
        let marks = &view.knowledge.books.marks;
        if offers.wants(&SPY) && view.can_afford(self.price.into()) {
            let foreign = view.other_seats().filter(|&seat| Some(view.theatre.seat(seat).side) != view.side());
            let watched = marks.iter().filter_map(|(mark, _)| mark.strip_prefix(WATCHING));
            let is_watched = |seat| watched.clone().any(|name| *name == *view.theatre.seat(seat).name);
            let unwatched = foreign.filter(|&seat| !is_watched(seat));
            offers.push(
                Offer::new(&SPY, None, vec![Choices::one_of(unwatched.map(Value::Seat))]).costing(self.price.into()),
            );
        }
        if view.can_afford(self.police_price.into()) && !marks.has(POLICE) {
            offers.push(Offer::new(&HIRE_POLICE, None, vec![]).costing(self.police_price.into()));
        }
    }

    fn vet(&self, view: &View, order: &Order) -> Result<(), Refusal> {
        view.afford_if(order, &SPY, self.price)?;
        view.afford_if(order, &HIRE_POLICE, self.police_price)
    }

    fn on(&self, (): &mut (), play: &mut Play, moment: &Moment) {
        match *moment {
            Moment::Answered(Stage::Rest) => {
                for (seat, order) in play.orders(&SPY) {
                    let (side, target) = (play.side_of(seat), order.values[0].seat());
                    play.world.books[side.index()].marks.set(watching(play.theatre, target), 1);
                    play.buy("spies.copy", side, order.cost, say!("Spies for {} now watch {}", side, target));
                }
                for (seat, order) in play.orders(&HIRE_POLICE) {
                    let side = play.side_of(seat);
                    play.world.books[side.index()].marks.set(POLICE, 1);
                    play.buy("spies.caught", side, order.cost, say!("Secret police now guard the mail of {}", side));
                }
            }
            Moment::Posted { from, to, ref text } => {
                let network = watching(play.theatre, from);
                for master in play.theatre.side_ids() {
                    if play.world.books[master.index()].marks.has(&network) && !play.world.out.contains(&master) {
                        self.attempt(play, master, (from, to, text));
                    }
                }
            }
            _ => {}
        }
    }

    fn change_secrets(&self, (): &mut (), world: &mut World, Setup { theatre, .. }: &Setup, seat: SeatId) {
        for side in theatre.side_ids().filter(|&side| side != theatre.seat(seat).side) {
            for mark in [watching(theatre, seat), POLICE.into()] {
                let marks = &mut world.books[side.index()].marks;
                marks.set(mark.clone(), (!marks.has(&mark)).into());
            }
        }
    }
}
