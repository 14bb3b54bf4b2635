use crate::prelude::*;

/// Orders fall due on one day of the week, and the days before it are for diplomacy.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Weekly {
    /// The real day of the week on which orders fall due.
    #[schemars(title = "Day of the deadline")]
    due_on: String,
    /// Real days from one deadline to the next.
    #[schemars(title = "Length of a turn", transform = counts("days"))]
    days_per_turn: u8,
    /// How long before its deadline a turn opens.
    #[schemars(title = "Time for diplomacy", transform = counts("days"))]
    diplomacy_days: u8,
    /// A move that is handed in before the last day is told to all the other commanders.
    #[schemars(title = "Proclaim early moves")]
    proclaim_early_moves: bool,
}

const NEW_DAY: Verb = Verb {
    key: "new-day",
    label: "Start a new day",
    phrases: &["start a|the? new|next day"],
    slots: &[],
    effect: Effect::AtOnce,
    when: "in a running campaign that has no deadline; while there is one, days pass by the clock",
    help: "The evening post goes out, and everyone may write again.",
};

const DIPLOMACY: Verb = Verb {
    key: "diplomacy",
    label: "Give days of diplomacy",
    phrases: &["give|allow # days of? diplomacy"],
    slots: &[Slot::new("Days until orders are due", SlotKind::Number)],
    effect: Effect::AtOnce,
    when: "while orders are awaited and there is no deadline; while there is one, days pass by the clock, so move that",
    help: "Sets the deadline this many days from today.",
};

pub static LISTING: Listing = Listing::of::<Weekly>("schedule.weekly")
    .needs(&[provision::ORDERS])
    .provides(&[provision::REAL_DAYS])
    .umpire_verbs(&[&NEW_DAY, &DIPLOMACY])
    .overhears(true)
    .cues(&[Cue::Asked, Cue::Answered, Cue::Rescheduled, Cue::Morning]);

impl Mechanic for Weekly {
    fn received(&self, play: &mut Play, seat: SeatId, order: &Order) {
        let view = play.view(seat);
        if self.proclaim_early_moves && view.clock.day < view.clock.deadline && order.way().is_some() {
            let line = say!(
                handed_before = "Handed in before {}, and so proclaimed: {}",
                if play.by_the_clock {
                    term!(the_last_day = "the last day").into()
                } else {
                    Arg::Text(self.due_on.clone())
                },
                play.rules.read_back(&view, order)
            );
            play.tell(Event::new("schedule.early-move", line, Audience::Public).of_kind(Kind::Notice));
        }
    }

    fn offer_umpire(&self, world: &World, _: &Theatre, offers: &mut Offers) {
        if world.verdict.is_none() && !world.by_the_clock {
            offers.add(&NEW_DAY, None, []);
            if world.holding_up().next().is_none() {
                offers.add(&DIPLOMACY, None, [Choices::Between(0, 60)]);
            }
        }
    }

    fn obey_umpire(&self, play: &mut Play, order: &Order) -> Result<(), Refusal> {
        let today = play.clock.day;
        if order.is(&NEW_DAY) {
            pass_to(play, today + 1);
        } else {
            let days = order.number();
            play.affairs().clock.deadline = today + days as u32;
            self.post_deadline(play);
            let line = say!(
                umpire_gives_diplomacy = "The umpire gives {} of diplomacy before orders are due",
                count!(days, days = "day|days")
            );
            play.tell(Event::new("schedule.deadline", line, Audience::Public).of_kind(Kind::Notice));
        }
        Ok(())
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        let clock = play.clock;
        match *moment {
            Moment::Asked(_) | Moment::Answered(_) if play.by_the_clock => {}
            Moment::Rescheduled => self.post_deadline(play),
            Moment::Asked(_) => {
                let lead = u32::from(self.diplomacy_days);
                let week = if clock.day == 0 { 0 } else { u32::from(self.days_per_turn) };
                play.affairs().clock.deadline = (clock.deadline + week).max(clock.day + lead);
                match play.clock.deadline - lead {
                    opening if opening > clock.day => pass_to(play, opening),
                    _ => self.post_deadline(play),
                }
            }
            // The deadline is at midnight, so that evening's post has gone.
            Moment::Answered(_) => pass_to(play, clock.day + 1),
            Moment::Morning(day) => {
                play.affairs().clock.day = day;
                self.post_deadline(play);
            }
            _ => {}
        }
    }
}

fn pass_to(play: &mut Play, day: u32) {
    play.then(Moment::Evening);
    play.then(Moment::Morning(day));
}

impl Weekly {
    /// Writes on every prompt when it is due.
    fn post_deadline(&self, play: &mut Play) {
        let Some((_, stage)) = play.asked else { return };
        let left = i64::from(play.clock.deadline) - i64::from(play.clock.day);
        let warns = self.proclaim_early_moves && stage == Stage::Orders;
        let due = match left {
            // The clock itself says when.
            _ if play.by_the_clock => (left > 0 && warns)
                .then(|| say!(move_handed = "A move handed in before the last day is proclaimed to everyone.")),
            ..=0 => Some(say!(due_before = "Due before the turn is run.")),
            _ if warns => Some(say!(
                due_move = "Due in {}. A move handed in before that day is proclaimed to everyone.",
                count!(left, days = "day|days")
            )),
            _ => Some(say!(due_in = "Due in {}.", count!(left, days = "day|days"))),
        };
        play.all_knowledge().flat_map(|known| &mut known.prompt).for_each(|prompt| prompt.due.clone_from(&due));
    }
}
