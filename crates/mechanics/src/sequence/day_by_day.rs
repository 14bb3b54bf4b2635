use crate::prelude::*;

/// Orders are written for a week, and the sides move in turn each day. Play stops within the week only for those in contact.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DayByDay {
    /// Each side hears what borders the sides before it will cross in the week, and only then writes its own orders.
    #[schemars(title = "Write orders in turn")]
    alternate_weeks: bool,
}

const CARRY_ON: Term = term!(army_carries = "An army carries on with its orders, and one with none stays where it is.");

fn players(play: &Play, test: impl Fn(SeatId) -> bool) -> Vec<SeatId> {
    play.playing().into_iter().filter(|&seat| !play.desk(seat).obeys && test(seat)).collect()
}

/// Announces the crossings that a side's orders will bring about this week, unless the enemy stops them.
fn foretell_crossings(play: &mut Play, side: SideId) {
    let (map, today) = (play.map, play.clock.turn.index());
    let days = play.theatre.dates[today..].iter().take_while(|date| date.midweek).count() + 1;
    let mut crossings = Vec::new();
    for view in play.theatre.seats_of(side).map(|seat| play.view(seat)) {
        for (handle, _, start) in view.fielded() {
            let stops = view.itinerary(handle);
            let steps = std::iter::once(start).chain(stops.iter().map(|&(place, _)| place)).zip(&stops);
            let crossing = |(from, &(to, day))| Some((day, &map.province(from)?.name, &map.province(to)?.name));
            crossings
                .extend(steps.filter_map(crossing).filter(|&(day, from, to)| from != to && usize::from(day) <= days));
        }
    }
    crossings.sort();
    for (day, from, to) in crossings {
        let line = say!(Notable: army_cross = "An army of {} will cross from {} into {} on day {}", side, from, to, i64::from(day));
        play.hold(Event::new("sequence.alternate", line, Audience::Public));
    }
}

impl DayByDay {
    fn ask(&self, play: &mut Play) {
        if !play.theatre.starts_week(play.clock.turn) {
            let is_in_contact = |seat| {
                play.view(seat)
                    .commanded()
                    .any(|(_, force)| force.marks.has(Sighting::IN_CONTACT) && !force.marks.has(Sighting::HELD))
            };
            let seats = players(play, is_in_contact);
            if !seats.is_empty() {
                let prompt = Prompt::new(
                    Stage::Orders,
                    say!(enemy_near = "The enemy is near: give today's orders"),
                    say!(CARRY_ON),
                );
                play.prompt(Prompt { only: Some(Sighting::IN_CONTACT), ..prompt }, seats.into_iter().collect());
            }
            return;
        }
        let rounds: Vec<Seats> = match self.alternate_weeks {
            true => play
                .theatre
                .side_ids()
                .map(|side| players(play, |seat| play.side_of(seat) == side).into_iter().collect())
                .collect(),
            false => vec![players(play, |_| true).into_iter().collect()],
        };
        rounds.into_iter().for_each(|seats| {
            play.ask(Stage::Orders, say!(give_weeks = "Give the week's orders"), say!(CARRY_ON), seats)
        });
    }
}

/// How many times orders have been handed in today.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Rounds(u8);

#[typetag::serde(name = "sequence.day-by-day")]
impl Part for Rounds {}

pub static LISTING: Listing = Listing::of::<DayByDay>("sequence.day-by-day")
    .needs(&[provision::WEEKS, provision::PLANS])
    .provides(&[provision::ORDERS])
    .cues(&[Cue::Turn, Cue::Answered, Cue::Moves]);

impl Mechanic for DayByDay {
    fn on(&self, play: &mut Play, moment: &Moment) {
        play.with_part(|rounds: &mut Rounds, play| match moment {
            Moment::Turn if play.date().rest => super::lay_out_turn(play, say!(CARRY_ON)),
            Moment::Turn => {
                rounds.0 = 0;
                self.ask(play);
                super::lay_out_moves(play);
            }
            Moment::Answered(Stage::Orders) if self.alternate_weeks && play.theatre.starts_week(play.clock.turn) => {
                rounds.0 += 1;
                if usize::from(rounds.0) < play.theatre.sides.len() {
                    foretell_crossings(play, SideId(rounds.0 - 1));
                }
            }
            Moment::Moves => {
                for side in play.theatre.side_ids() {
                    for force in play.forces_where(|force| force.side == side && force.at.is_some()) {
                        play.then(Moment::SetOut(force));
                        play.then(Moment::March([force][..].into()));
                    }
                    play.then(Moment::Contact);
                }
            }
            _ => {}
        });
    }
}
