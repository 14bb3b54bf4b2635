use crate::common::lengths::{want_of_a_scale, within};
use crate::prelude::*;

/// News of a battle or a fallen town spreads outward from it at so much an hour, to friend and enemy alike.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Spreading {
    /// As the crow flies, by day and by night.
    #[schemars(title = "Speed of news", transform = counts("km an hour").within(1, 255))]
    km_an_hour: u8,
}

impl Default for Spreading {
    fn default() -> Self {
        Self { km_an_hour: 4 }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Word {
    at: PlaceId,
    when: Stamp,
    line: Line,
    /// Whom the town has fallen to, if that is what it says.
    holder: Option<SideId>,
    reach: Metres,
    /// The commanders who have yet to hear it.
    unaware: Vec<SeatId>,
}

/// Oldest first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Abroad(Vec<Word>);

#[typetag::serde(name = "news.spreading")]
impl Part for Abroad {}

const RULE: &str = "news.spreading";

/// Those who saw what `forces` did need no telling.
fn set_going(play: &mut Play, at: PlaceId, forces: &[ForceId], line: Line, holder: Option<SideId>) {
    let witnesses = play.witnesses(forces);
    let unaware = play.theatre.seat_ids().filter(|&seat| !witnesses.includes(seat)).collect();
    let word = Word { at, when: play.now(), line, holder, reach: Metres(0), unaware };
    play.with_part(|abroad: &mut Abroad, _| abroad.0.push(word));
}

impl Spreading {
    fn spread(&self, play: &mut Play, word: &mut Word) {
        // What happens in a turn sets out at its end.
        if word.when < Stamp(play.clock.turn, Tick::Moves) {
            let onward = Metres::km(u32::from(self.km_an_hour) * u32::from(play.date().hours.unwrap_or(0)));
            word.reach = [word.reach, onward].into_iter().sum();
        }
        let hears = |seat: &mut SeatId| play.posts(*seat).any(|post| within(play.map, word.reach, word.at, post));
        for seat in Vec::from_iter(word.unaware.extract_if(.., hears)) {
            if word.holder.is_some() {
                let known = play.view(seat).place(word.at);
                let fallen = PlaceState { holder: word.holder, seen: word.when, store: Food::default(), ..known };
                play.inform(seat.into(), &News::Place(word.at, fallen));
            }
            // One without a player does not write to his superior of what the whole country is saying.
            play.desk_mut(seat).roused = true;
            play.hold(Event::new(RULE, word.line.clone(), seat));
        }
    }
}

pub static LISTING: Listing = Listing::of::<Spreading>(RULE).needs(&[provision::HOURS, provision::ORDERS]).cues(&[
    Cue::Fought,
    Cue::Captured,
    Cue::TurnEnd,
]);

impl Mechanic for Spreading {
    fn faults(&self, theatre: &Theatre) -> Vec<String> {
        want_of_a_scale(theatre)
    }

    fn clauses(&self, theatre: &Theatre) -> Vec<Clause> {
        let text = format!(
            "News of a battle or a fallen town spreads {} an hour as the crow flies, by day and night, from the end of \
             its turn. It tells every commander whom it reaches which side won, and no more.",
            theatre.map.in_words(Metres::km(self.km_an_hour.into()))
        );
        LISTING.clause("What is known", text)
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        let date = play.date().label.clone();
        match *moment {
            Moment::Fought(place) => {
                let Some((battle, result)) = play.decided(place).filter(|(it, _)| it.kind.is_for_the_ground()) else {
                    return;
                };
                let line = match result.decision {
                    Decision::Won(role) => say!(
                        Great: word_of_a_victory = "Word comes of a battle at {} ({}), won by {}",
                        place, date, battle.party(role).side
                    ),
                    _ => {
                        say!(Great: word_of_a_battle = "Word comes of a battle at {} ({}), which neither side won", place, date)
                    }
                };
                set_going(play, place, &Vec::from_iter(battle.forces().map(|(_, force)| force)), line, None);
            }
            Moment::Captured { place, .. } if play.map.is_town(place) => {
                let Some(side) = play.holder(place) else { return };
                let line = say!(Great: word_of_a_fall = "Word comes that {} has fallen to {} ({})", place, side, date);
                set_going(play, place, &play.everyone_where(|force| force.place() == Some(place)), line, Some(side));
            }
            Moment::TurnEnd => play.with_part(|Abroad(words): &mut Abroad, play| {
                words.iter_mut().for_each(|word| self.spread(play, word));
                words.retain(|word| word.unaware.iter().any(|&seat| play.whereabouts(seat).is_some()));
            }),
            _ => {}
        }
    }

    fn change_secrets(&self, world: &mut World, _: &Setup, seat: SeatId) {
        let (line, when) = (say!(own_words = "{}", String::from("Not here yet")), world.now());
        let word = Word { at: PlaceId(0), when, line, holder: Some(SideId(0)), reach: Metres(0), unaware: vec![seat] };
        world.parts.set(Some(Abroad(vec![word])));
    }
}
