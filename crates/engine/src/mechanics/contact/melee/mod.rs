mod rounds;

use galloper_view::{BattleLine, Melee, Name, Stand};

use crate::mechanics::prelude::*;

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

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Board {
    /// Whether the melee in the world is still to be finished.
    is_open: bool,
    /// A prompt is out, and no choice has come of it.
    unanswered: bool,
    /// The sides that Galloper is choosing for, each with whether that is for good.
    excused: Vec<(SideId, bool)>,
}

const NAMING: &str = "naming a stand";
const LOSING: &str = "sending stands to rally";
const HELP: &[&str] = &["alone", "with a general"];
const SPANS: &[&str] = &["this melee", "every melee"];
const STAND: Slot = Slot::new("Stand", SlotKind::Number);

const NAME: Verb = Verb {
    key: "name-stand",
    label: "Fight",
    phrases: &["fight with stand # #?", "name stand # #?"],
    slots: &[STAND, Slot::new("Fighting", SlotKind::Choice(HELP))],
    effect: Effect::Immediate,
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

const EXCUSED: &str = "melees fought for you";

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
            let stand = |unit: &galloper_view::Unit| Stand {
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
                play.announce(
                    "melee.joined",
                    say!("{} attacks {} at {}", melee.lines[0].side, melee.lines[1].side, melee.place),
                );
                (play.world.melee, board.is_open) = (Some(melee), true);
            }
            let Some(mut melee) = play.world.melee.take() else { return };
            let asking = self.step(board, play, &mut melee);
            play.world.melee = Some(melee);
            if let Some((side, phase, ask, default)) = asking {
                board.unanswered = true;
                return play.ask_at_table(side, phase, ask, default);
            }
        }
    }

    /// Takes a melee one step on, or else says what must be asked first.
    fn step(
        &self,
        board: &mut Board,
        play: &mut Play,
        melee: &mut Melee,
    ) -> Option<(SideId, &'static str, String, &'static str)> {
        let has_passed = std::mem::take(&mut board.unanswered);
        let is_asked = |side| !has_passed && board.excused.iter().all(|&(excused, _)| excused != side);
        let place = play.theatre.place_name(melee.place);
        match (melee.to_name(), melee.winner.map(Role::other)) {
            (Some(role), _) if is_asked(melee.line(role).side) => {
                let ask = format!("Name a stand for round {} at {place}", melee.rounds.len() + 1);
                return Some((melee.line(role).side, NAMING, ask, "Tap one on the battle board."));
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
                        return Some((
                            line.side,
                            LOSING,
                            format!(
                                "You are beaten at {place}: send {} to rally",
                                prose::count(count as i64, "stand", "stands")
                            ),
                            "Tap one on the battle board.",
                        ));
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
    play.announce("melee.loser", say!("{} sends {} to the rally zone", line.side, prose::and(&sent)));
    sent.into_iter().for_each(|name| play.shift(line.side, name, None, &[]));
    let mut rest: Vec<_> = play.pieces(line.side, Some(place)).collect();
    rest.sort_by_key(|unit| !play.theatre.is_stand(unit));
    let rest: Vec<Name> = rest.into_iter().map(|unit| unit.name.clone()).collect();
    play.fall_back(line.side, place, &rest);
    play.occupy(melee.line(loser.other()).side, place);
    board.is_open = false;
    board.excused.retain(|&(_, for_good)| for_good);
}

impl Mechanic for BattleBoard {
    type State = Board;
    const NEEDS: &[Provision] = &[Provision::Stacks];
    const PROVIDES: &[Provision] = &[Provision::Melees];
    const VERBS: &[&Verb] = &[&NAME, &SEND, &EXCUSE, &RESUME];
    const CUES: &[Cue] = &[Cue::Contact, Cue::Shooting, Cue::Look];

    fn offer(&self, view: &View, offers: &mut Offers) {
        offers.extend(view.knowledge.books.marks.has(EXCUSED).then(|| Offer::new(&RESUME, None, vec![])));
        let Some((melee, role)) =
            view.knowledge.melee.as_ref().and_then(|melee| Some((melee, melee.role_of(view.side()?)?)))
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
                .map(|(&word, worth)| Candidate { worth, ..Value::Choice(word.into()).into() });
            offers.push(Offer::new(
                &NAME,
                None,
                vec![Choices::one_of(left_in(line).map(stand)), Choices::one_of(help)],
            ));
        } else if view.is_in_phase(LOSING) {
            let stand = |(index, stand): (usize, &Stand)| Candidate {
                note: Some(stand.name.to_string().into()),
                worth: 20 - i32::from(stand.full_value),
                ..number(index).into()
            };
            offers.push(Offer::new(&SEND, None, vec![Choices::one_of(left_in(line).map(stand))]));
        } else {
            return;
        }
        offers.push(Offer::new(&EXCUSE, None, vec![Choices::words(SPANS)]));
    }

    fn received(&self, board: &mut Board, play: &mut Play, seat: SeatId, order: &Order) {
        let side = play.side_of(seat);
        let marks = &mut play.world.books[side.index()].marks;
        if order.is(&EXCUSE) {
            board.excused.push((side, order.values[0].choice() == SPANS[1]));
            marks.set(EXCUSED, (order.values[0].choice() == SPANS[1]).into());
        } else if order.is(&RESUME) {
            board.excused.retain(|&(excused, _)| excused != side);
            marks.set(EXCUSED, 0);
            play.theatre.seats_of(side).for_each(|seat| play.world.knowledge_mut(seat).books.marks.set(EXCUSED, 0));
        } else if let Some(line) = play
            .world
            .melee
            .iter_mut()
            .flat_map(|melee| &mut melee.lines)
            .find(|line| line.side == side)
            .filter(|_| order.is(&NAME) || order.is(&SEND))
        {
            let stand = order.values[0].number() as usize - 1;
            match order.values.get(1) {
                Some(help) => line.named = Some((stand, help.choice() == HELP[1])),
                None => line.stands[stand].is_sent_to_rally = true,
            }
            board.unanswered = false;
        }
    }

    fn on(&self, board: &mut Board, play: &mut Play, moment: &Moment) {
        match moment {
            Moment::Contact => self.fight(board, play),
            // The last melee stays on the board for its loser to see, until the next moves have been made.
            Moment::Shooting => play.world.melee = None,
            Moment::Look => {
                let world = &mut *play.world;
                world
                    .desks
                    .iter_mut()
                    .map(|desk| &mut desk.picture)
                    .chain([&mut world.public])
                    .for_each(|picture| picture.knowledge.melee.clone_from(&world.melee));
            }
            _ => {}
        }
    }
}
