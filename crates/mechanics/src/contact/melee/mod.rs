mod rounds;

use galloper_view::battle_board::{BattleLine, Melee, Stand};

use crate::common::stands::*;
use crate::prelude::*;

/// A melee is fought on the battle board, a stand against a stand, and its loser sends half of his to rally.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BattleBoard {
    /// A stand drops one after each round, and its value with it.
    #[schemars(title = "Boxes on the board", transform = counts("boxes"))]
    boxes: std::num::NonZeroU8,
    /// Added to the value of each stand that does.
    #[schemars(title = "Defending a fortress", transform = counts("points of value"))]
    if_fortress: u8,
    /// Each point of difference moves this much of the chance from the weaker stand to the stronger.
    #[schemars(title = "Worth of a point of value", transform = percent())]
    percent_a_point: u8,
    /// What he adds to his side's stand in one round.
    #[schemars(title = "A general's help", transform = counts("points of value"))]
    general_adds: u8,
    /// How long it lasts if one side is then ahead.
    #[schemars(title = "Length of a melee", transform = counts("rounds"))]
    rounds: std::num::NonZeroU8,
    /// How long it lasts if neither is.
    #[schemars(title = "Length of a level melee", transform = counts("rounds"))]
    rounds_if_level: u8,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Board {
    /// The one being fought, or just over.
    melee: Option<Melee>,
    /// Whether that is still to be finished.
    is_open: bool,
    /// A prompt is out, and no choice has come of it.
    unanswered: bool,
    /// The sides that Galloper is choosing for, each with whether that is for good.
    excused: Vec<(SideId, bool)>,
}

#[typetag::serde(name = "contact.melee")]
impl Part for Board {}

const NAMING: Term = term!(naming_a_stand = "naming a stand");
const LOSING: Term = term!(sending_stands_to_rally = "sending stands to rally");
const HELPED: Term = term!(with_a_general = "with a general");
const HELP: &[Term] = &[term!(alone = "alone"), HELPED];
const FOR_GOOD: Term = term!(every_melee = "every melee");
const SPANS: &[Term] = &[term!(this_melee = "this melee"), FOR_GOOD];
const STAND: Slot = Slot::new("Stand", SlotKind::Number);

const NAME: Verb = Verb {
    key: "name-stand",
    label: "Fight",
    phrases: &["fight with stand # #?", "name stand # #?"],
    slots: &[STAND, Slot::new("Fighting", SlotKind::Choice(HELP))],
    effect: Effect::Move,
    when: "when it is your turn to name a stand in a melee",
    help: "Stands go by their numbers on the battle board. Each general can help in one round.",
};

const SEND: Verb = Verb {
    key: "send-to-rally",
    label: "Send to rally",
    phrases: &["send stand # to the? rally zone?"],
    slots: &[STAND],
    when: "when you have lost a melee",
    help: "",
    ..NAME
};

const EXCUSE: Verb = Verb {
    key: "fight-for-me",
    label: "Fight it for me",
    phrases: &["fight # for me", "fight it for me #?"],
    slots: &[Slot::new("For", SlotKind::Choice(SPANS))],
    when: "when you have a choice to make in a melee",
    help: "Your best stand is named each round, and your weakest are sent to rally.",
    ..NAME
};

const RESUME: Verb = Verb {
    key: "fight-myself",
    label: "Fight my own melees again",
    phrases: &["fight my own melees again?"],
    slots: &[],
    effect: Effect::AtOnce,
    when: "while every melee is being fought for you",
    help: "",
};

const EXCUSED: Label = mark!(melees_fought_for_you = "melees fought for you");

/// How many more stands the loser has to send to rally.
fn still_to_send(line: &BattleLine) -> usize {
    line.stands.len().div_ceil(2) - line.stands.iter().filter(|stand| stand.is_sent_to_rally).count()
}

fn left_in(line: &BattleLine) -> impl Iterator<Item = (usize, &Stand)> + Clone {
    line.stands.iter().enumerate().filter(|(_, stand)| !stand.is_sent_to_rally)
}

impl BattleBoard {
    fn next_melee(&self, play: &Play) -> Option<Melee> {
        let (theatre, mover) = (play.theatre, play.mover());
        let contested =
            |place| Some((place, play.foe_at(mover, place)?)).filter(|_| play.stands(mover, place).next().is_some());
        let (place, foe) = theatre.map.named().filter(|&place| theatre.is_on_the_field(place)).find_map(contested)?;
        let line = |side, bonus| {
            let stand = |unit: &Unit| Stand {
                name: unit.name.clone(),
                kind: unit.kind,
                full_value: theatre.unit_type(unit.kind).value,
                dropped: 0,
                is_sent_to_rally: false,
            };
            let mut stands: Vec<Stand> = play.stands(side, place).map(stand).collect();
            stands.sort_by_key(|stand| std::cmp::Reverse(stand.full_value));
            BattleLine {
                side,
                generals: (play.pieces(side, Some(place)).count() - stands.len()).min(9) as u8,
                stands,
                bonus,
                named: None,
            }
        };
        let lines = [line(mover, 0), line(foe, u8::from(theatre.map.is_town(place)) * self.if_fortress)];
        Some(Melee {
            place,
            lines,
            boxes: self.boxes.get(),
            percent_a_point: self.percent_a_point,
            general_adds: self.general_adds,
            rounds: Vec::new(),
            winner: None,
        })
    }

    /// Plays on until a side has a choice to make, or every melee has been fought.
    fn fight(&self, board: &mut Board, play: &mut Play) {
        loop {
            if !board.is_open {
                let Some(melee) = self.next_melee(play) else { return };
                let line = say!(Notable: attacks_at = "{} attacks {} at {}", melee.lines[0].side, melee.lines[1].side, melee.place);
                play.announce("melee.joined", line);
                (board.melee, board.is_open) = (Some(melee), true);
            }
            let Some(mut melee) = board.melee.take() else { return };
            let asking = self.step(board, play, &mut melee);
            board.melee = Some(melee);
            if let Some((side, phase, ask)) = asking {
                board.unanswered = true;
                return play.ask_at_table(side, phase, ask, say!(tap_one = "Tap one on the battle board."));
            }
        }
    }

    /// Takes a melee one step on, or else says what must be asked first.
    fn step(&self, board: &mut Board, play: &mut Play, melee: &mut Melee) -> Option<(SideId, Term, Line)> {
        let has_passed = std::mem::take(&mut board.unanswered);
        let is_asked = |side| !has_passed && board.excused.iter().all(|&(excused, _)| excused != side);

        match (melee.to_name(), melee.winner.map(Role::other)) {
            (Some(role), _) if is_asked(melee.line(role).side) => {
                let ask =
                    say!(name_stand = "Name a stand for round {} at {}", melee.rounds.len() as i64 + 1, melee.place);
                return Some((melee.line(role).side, NAMING, ask));
            }
            (Some(role), _) => {
                let best =
                    (0..melee.line(role).stands.len()).rev().max_by_key(|&stand| melee.value(role, (stand, false)));
                melee.lines[role.index()].named = best.map(|stand| (stand, melee.line(role).generals > 0));
            }
            (None, None) => self.round(play, melee),
            (None, Some(loser)) => {
                let line = &mut melee.lines[loser.index()];
                let has_a_choice =
                    left_in(line).any(|(_, stand)| left_in(line).any(|(_, other)| other.kind != stand.kind));
                match still_to_send(line) {
                    0 => close(board, play, melee, loser),
                    count if has_a_choice && is_asked(line.side) => {
                        let ask = say!(
                            you_beaten = "You are beaten at {}: send {} to rally",
                            melee.place,
                            count!(count as i64, stands = "stand|stands")
                        );
                        return Some((line.side, LOSING, ask));
                    }
                    _ => line
                        .stands
                        .iter_mut()
                        .rfind(|stand| !stand.is_sent_to_rally)
                        .into_iter()
                        .for_each(|weakest| weakest.is_sent_to_rally = true),
                }
            }
        }
        None
    }
}

fn close(board: &mut Board, play: &mut Play, melee: &Melee, loser: Role) {
    let (line, place) = (melee.line(loser), melee.place);
    let sent: Vec<&Name> = line.stands.iter().filter(|stand| stand.is_sent_to_rally).map(|stand| &stand.name).collect();
    play.announce(
        "melee.loser",
        say!(sends_rally = "{} sends {} to the rally zone", line.side, Arg::list(sent.clone())),
    );
    sent.into_iter().for_each(|name| play.shift(line.side, name, None, &[]));
    let mut rest: Vec<_> = play.pieces(line.side, Some(place)).collect();
    rest.sort_by_key(|unit| !play.theatre.is_stand(unit));
    let rest: Vec<Name> = rest.into_iter().map(|unit| unit.name.clone()).collect();
    play.fall_back(line.side, place, &rest);
    play.occupy(melee.line(loser.other()).side, place);
    board.is_open = false;
    board.excused.retain(|&(_, for_good)| for_good);
}

pub static LISTING: Listing = Listing::of::<BattleBoard>("contact.melee")
    .needs(&[provision::STACKS])
    .provides(&[provision::MELEES])
    .verbs(&[&NAME, &SEND, &EXCUSE, &RESUME])
    .cues(&[Cue::Contact, Cue::Shooting, Cue::Look]);

impl Mechanic for BattleBoard {
    fn offer(&self, view: &View, offers: &mut Offers) {
        offers.extend(view.knowledge.books.marks.has(EXCUSED).then(|| Offer::new(&RESUME, None, [])));
        let Some((melee, role)) =
            view.knowledge.parts.get::<Melee>().and_then(|melee| Some((melee, melee.role_of(view.side()?)?)))
        else {
            return;
        };
        let (line, number) = (melee.line(role), |index: usize| Value::Number(index as i64 + 1));
        if view.is_in_phase(NAMING) {
            let stand = |(index, stand): (usize, &Stand)| {
                let (value, odds) = (
                    melee.value(role, (index, false)),
                    melee.chance_for(role, (index, false)).map(|chance| format!(", {chance}%")),
                );
                Candidate {
                    note: Some(format!("{}, at {value}{}", stand.name, odds.unwrap_or_default()).into()),
                    worth: value.into(),
                    ..number(index).into()
                }
            };
            let help = HELP
                .iter()
                .zip(0..)
                .take(1 + usize::from(line.generals > 0))
                .map(|(&word, worth)| Candidate::rated(Value::Choice(word), worth));
            offers.add(&NAME, None, [Choices::one_of(left_in(line).map(stand)), Choices::one_of(help)]);
        } else if view.is_in_phase(LOSING) {
            let stand = |(index, stand): (usize, &Stand)| Candidate {
                note: Some(stand.name.to_string().into()),
                worth: 20 - i32::from(stand.full_value),
                ..number(index).into()
            };
            offers.add(&SEND, None, [Choices::one_of(left_in(line).map(stand))]);
        } else {
            return;
        }
        offers.add(&EXCUSE, None, [Choices::words(SPANS)]);
    }

    fn received(&self, play: &mut Play, seat: SeatId, order: &Order) {
        play.with_part(|board: &mut Board, play| {
            let side = play.side_of(seat);
            if order.is(&EXCUSE) {
                board.excused.push((side, order.says(FOR_GOOD)));
                play.side_marks(side).set(EXCUSED, order.says(FOR_GOOD).into());
            } else if order.is(&RESUME) {
                board.excused.retain(|&(excused, _)| excused != side);
                play.side_marks(side).set(EXCUSED, 0);
                play.theatre.seats_of(side).for_each(|seat| play.knowledge_mut(seat).books.marks.set(EXCUSED, 0));
            } else if let Some(line) =
                board.melee.iter_mut().flat_map(|melee| &mut melee.lines).find(|line| line.side == side)
            {
                let stand = order.number() as usize - 1;
                if order.is(&NAME) {
                    line.named = Some((stand, order.says(HELPED)));
                } else {
                    line.stands[stand].is_sent_to_rally = true;
                }
                board.unanswered = false;
            }
        });
    }

    fn show(&self, view: &View, shown: &mut Shown) {
        let open = view.knowledge.parts.get::<Melee>().filter(|melee| melee.winner.is_none());
        shown.signs.extend(open.map(|melee| Sign::new(melee.place, Figure::Swords)));
    }

    fn disclose(&self, world: &World, _: &Theatre, truth: &mut Knowledge) {
        truth.parts.set(world.parts.read::<Board>().melee.clone());
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        play.with_part(|board: &mut Board, play| {
            match moment {
                Moment::Contact => self.fight(board, play),
                // The last melee stays on the board for its loser to see, until the next moves have been made.
                Moment::Shooting => board.melee = None,
                Moment::Look => play.all_knowledge().for_each(|known| known.parts.set(board.melee.clone())),
                _ => {}
            }
        });
    }
}
