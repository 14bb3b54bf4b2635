//! Challenges and friendlies, from when they are made until they are played, yielded or lapse.

mod dicing;
mod offering;
mod outcome;

pub use offering::answers;

use crate::prelude::*;

/// A side challenges another for a place, or plays it in a friendly. The winner takes or keeps the place.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Challenges {
    /// One that is taken back is not counted.
    #[schemars(title = "Most in a round", transform = counts("challenges"))]
    most: u8,
    /// Without this, a side reaches only the places that adjoin its own.
    #[schemars(title = "Every side reaches anywhere")]
    anywhere: bool,
    /// How long a game stays open after the round in which it is accepted.
    #[schemars(title = "Time to play", transform = counts("rounds"))]
    stays_open: u8,
    /// Each side rolls these for a game that is not played on the table, and the higher wins.
    #[schemars(title = "Dice for the quick battle")]
    quick: Dice,
}

const SIDE: Slot = Slot::new("Side", SlotKind::Side);
const PLACE: Slot = Slot::new("Place", SlotKind::Place);

pub const CHALLENGE: Verb = Verb {
    key: "challenge",
    label: "Challenge",
    phrases: &["challenge # for #"],
    slots: &[SIDE, PLACE],
    effect: Effect::Immediate,
    when: "in a round, for a place within your reach",
    help: "The winner of the game takes or keeps the place.",
};

pub const ACCEPT: Verb = Verb {
    key: "challenge-accept",
    label: "Accept",
    phrases: &["accept the? challenge for|at #", "accept #"],
    slots: &[PLACE],
    effect: Effect::Immediate,
    when: "when you have been challenged, and have not yet accepted",
    help: "Play it when you can, and enter the result.",
};

const YIELD: Verb = Verb {
    key: "challenge-yield",
    label: "Yield",
    phrases: &["yield #"],
    slots: &[PLACE],
    effect: Effect::Immediate,
    when: "when you have been challenged, and the game has not been played",
    help: "The place goes to the challenger, and it is no game.",
};

const TAKE_BACK: Verb = Verb {
    key: "challenge-take-back",
    label: "Take it back",
    phrases: &["take back the|my? challenge for|at #"],
    slots: &[PLACE],
    effect: Effect::Immediate,
    when: "for a challenge of yours that is not yet accepted",
    help: "You can make another in its place.",
};

pub const FRIENDLY: Verb = Verb {
    key: "friendly",
    label: "Play a friendly",
    phrases: &["play a? friendly against|with #"],
    slots: &[Slot::new("Against", SlotKind::Side)],
    effect: Effect::Immediate,
    when: "in a round, against a side with which you have no friendly open",
    help: "No place is at stake.",
};

const CALL_OFF: Verb = Verb {
    key: "friendly-call-off",
    label: "Call it off",
    phrases: &["call off the? friendly against|with #"],
    slots: &[SIDE],
    effect: Effect::Immediate,
    when: "for a friendly of yours for which no result has been entered",
    help: "It is as if it had never been arranged.",
};

const STRIKE_OUT: Verb = Verb {
    key: "game-strike-out",
    label: "Strike out a game",
    phrases: &["strike out the? game #"],
    slots: &[Slot::new("Its id", SlotKind::Words)],
    effect: Effect::Amends,
    when: "while a game is open",
    help: "It is closed with no effect, whatever has been entered for it.",
};

/// How many a side has made this round.
const MADE: Label = mark!(Routine: challenges_made = "challenges made: #");

pub static LISTING: Listing = Listing::of::<Challenges>("league.challenges")
    .needs(&[provision::ROUNDS, provision::OPEN_SIGHT])
    .provides(&[provision::CHALLENGES, provision::GAMES])
    .verbs(&[&CHALLENGE, &ACCEPT, &YIELD, &TAKE_BACK, &FRIENDLY, &CALL_OFF])
    .umpire_verbs(&[&STRIKE_OUT])
    .cues(&[Cue::TurnStart, Cue::QuickBattle, Cue::Decided, Cue::StepEnd, Cue::Look])
    .topic(Topic::Battles);

impl Mechanic for Challenges {
    fn teach(&self, _: &Theatre, doctrine: &mut Doctrine) {
        doctrine.places_score = true;
        [&CHALLENGE, &ACCEPT].into_iter().for_each(|verb| doctrine.add(Purpose::Extra, verb));
    }

    fn offer(&self, view: &View, offers: &mut Offers) {
        self.offer_games(view, offers);
    }

    fn vet(&self, view: &View, order: &Order) -> Result<(), Refusal> {
        self.vet_game(view, order)
    }

    fn show(&self, view: &View, shown: &mut Shown) {
        let stakes = view.knowledge.league.challenges.iter().filter_map(|game| game.stake);
        shown.signs.extend(stakes.map(|at| Sign { legend: Some("at stake"), ..Sign::new(at, Figure::Swords) }));
        if view.is_playing() {
            let left = prose::count(self.left(view), "challenge", "challenges");
            shown.notes.push((Topic::Battles, format!("You have {left} left this round.")));
        }
    }

    fn facts(&self, view: &View, about: About, facts: &mut Vec<String>) {
        let About::Place(place) = about else { return };
        let names = |game: &Challenge| prose::and(game.sides.map(|side| &view.theatre.side(side).name));
        facts.extend(view.knowledge.league.game_for(place).map(|game| format!("at stake between {}", names(game))));
    }

    fn received(&self, play: &mut Play, seat: SeatId, order: &Order) {
        let side = play.side_of(seat);
        let other = || order.side().unwrap_or(side);
        if order.is(&CHALLENGE) {
            play.side_marks(side).add(MADE, 1);
            let line =
                say!(Notable: challenge_made = "A challenge for {}: {} against {}", order.place(), side, other());
            return play.open_challenge([side, other()], Some(order.place()), self.stays_open, line);
        }
        if order.is(&FRIENDLY) {
            let line = say!(friendly_made = "A friendly is arranged: {} against {}", side, other());
            return play.open_challenge([side, other()], None, self.stays_open, line);
        }
        let is_meant = |game: &Challenge| match game.stake {
            None => order.is(&CALL_OFF) && game.sides.contains(&side) && game.sides.contains(&other()),
            Some(place) => !order.is(&CALL_OFF) && place == order.place(),
        };
        let Some(game) = play.open_games().find(is_meant) else { return };
        match game.stake {
            _ if order.is(&ACCEPT) => play.accept_challenge(game.id),
            Some(place) if order.is(&YIELD) => {
                let line = say!(Great: place_yielded = "{} is yielded by {} to {}", place, side, game.sides[0]);
                outcome::give_up(play, &game, line);
            }
            Some(place) => {
                let is_of_this_round = game.made == play.clock.turn;
                play.side_marks(side).add(MADE, -i64::from(is_of_this_round));
                let line = say!(challenge_taken_back = "The challenge for {} is taken back by {}", place, side);
                play.drop_challenge(game.id, "league.taken-back", line);
            }
            None => {
                let line = say!(friendly_off = "The friendly against {} is called off by {}", other(), side);
                play.drop_challenge(game.id, "league.friendly", line);
            }
        }
    }

    fn offer_umpire(&self, world: &World, theatre: &Theatre, offers: &mut Offers) {
        let id = |game: Challenge| Candidate::from(Value::Text(game.id.to_string())).noting(game.title(theatre));
        offers.add(&STRIKE_OUT, None, [Choices::one_of(world.open_games().map(id))]);
    }

    fn obey_umpire(&self, play: &mut Play, order: &Order) -> Result<(), Refusal> {
        let Some(game) = play.open_games().find(|game| order.text().parse() == Ok(game.id)) else {
            refuse!("No game with that id is open.")
        };
        play.drop_challenge(game.id, "umpire", say!(struck_out = "The umpire strikes out {}", outcome::title(&game)));
        Ok(())
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        match *moment {
            Moment::TurnStart => play.theatre.side_ids().for_each(|side| play.side_marks(side).set(MADE, 0)),
            Moment::QuickBattle(place) => dicing::settle(play, place, self.quick),
            Moment::Decided(place) => outcome::award(play, place),
            Moment::StepEnd => outcome::end_round(play),
            Moment::Look => outcome::publish(play),
            _ => {}
        }
    }
}
