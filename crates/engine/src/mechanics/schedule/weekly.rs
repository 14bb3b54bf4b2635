use galloper_view::Text;

use crate::mechanics::prelude::*;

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

impl Mechanic for Weekly {
    type State = ();
    const NEEDS: &[Provision] = &[Provision::Orders];
    const PROVIDES: &[Provision] = &[Provision::RealDays];
    const UMPIRE_VERBS: &[&Verb] = &[&NEW_DAY, &DIPLOMACY];
    const OVERHEARS: bool = true;
    const CUES: &[Cue] = &[Cue::Asked, Cue::Answered, Cue::Rescheduled, Cue::Morning];

    fn received(&self, (): &mut (), play: &mut Play, seat: SeatId, order: &Order) {
        let view = play.world.view(play.theatre, seat);
        if self.proclaim_early_moves && view.clock.day < view.clock.deadline && order.route().is_some() {
            let line = say!(
                "Handed in before {}, and so proclaimed: {}",
                if play.world.by_the_clock { "the last day".into() } else { self.due_on.clone() },
                play.rules.read_back(&view, order)
            );
            play.tell(Event::new("schedule.early-move", line, Audience::Public).of_kind(Kind::Notice));
        }
    }

    fn offer_umpire(&self, world: &World, _: &Theatre, offers: &mut Vec<Offer>) {
        if world.verdict.is_none() && !world.by_the_clock {
            offers.push(Offer::new(&NEW_DAY, None, vec![]));
            if world.battles.is_empty() {
                offers.push(Offer::new(&DIPLOMACY, None, vec![Choices::Between(0, 60)]));
            }
        }
    }

    fn obey_umpire(&self, (): &mut (), play: &mut Play, order: &Order) -> Result<(), Refusal> {
        let today = play.world.clock.day;
        if order.is(&NEW_DAY) {
            pass_to(play, today + 1);
        } else {
            let days = order.values[0].number();
            play.world.clock.deadline = today + days as u32;
            self.post_deadline(play.world);
            let line =
                say!("The umpire gives {} of diplomacy before orders are due", prose::count(days, "day", "days"));
            play.tell(Event::new("schedule.deadline", line, Audience::Public).of_kind(Kind::Notice));
        }
        Ok(())
    }

    fn on(&self, (): &mut (), play: &mut Play, moment: &Moment) {
        let clock = play.world.clock;
        match *moment {
            Moment::Asked(_) | Moment::Answered(_) if play.world.by_the_clock => {}
            Moment::Rescheduled => self.post_deadline(play.world),
            Moment::Asked(_) => {
                let lead = u32::from(self.diplomacy_days);
                let week = if clock.day == 0 { 0 } else { u32::from(self.days_per_turn) };
                play.world.clock.deadline = (clock.deadline + week).max(clock.day + lead);
                match play.world.clock.deadline - lead {
                    opening if opening > clock.day => pass_to(play, opening),
                    _ => self.post_deadline(play.world),
                }
            }
            // The deadline is at midnight, so that evening's post has gone.
            Moment::Answered(_) => pass_to(play, clock.day + 1),
            Moment::Morning(day) => {
                play.world.clock.day = day;
                self.post_deadline(play.world);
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
    fn post_deadline(&self, world: &mut World) {
        let Some((_, stage)) = world.asked else { return };
        let mut prompts = world.desks.iter_mut().filter_map(|desk| desk.picture.knowledge.prompt.as_mut()).peekable();
        let (left, warns) = (
            i64::from(world.clock.deadline) - i64::from(world.clock.day),
            self.proclaim_early_moves && stage == Stage::Orders,
        );
        let due: Option<Text> = match left {
            _ if prompts.peek().is_none() => return,
            // The clock itself says when.
            _ if world.by_the_clock => {
                (left > 0 && warns).then(|| "A move handed in before the last day is proclaimed to everyone.".into())
            }
            ..=0 => Some("Due before the turn is run.".into()),
            _ => {
                let warning = if warns { " A move handed in before that day is proclaimed to everyone." } else { "" };
                Some(format!("Due in {}.{warning}", prose::count(left, "day", "days")).into())
            }
        };
        prompts.for_each(|prompt| prompt.due.clone_from(&due));
    }
}
