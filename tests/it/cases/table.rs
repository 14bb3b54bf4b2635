//! Plays one case. A `?` among the dice splits the game into one for each face, which is how odds are enumerated.

use std::error::Error;

use galloper_club::tabletop::result_sheet::{ResultSheet, find_battle};
use galloper_club::{bundled, wording};
use galloper_engine::world::Patience;
use galloper_engine::{Audience, Command, Event, Game, Outcome, Seed};
use galloper_view::{Dispatch, Refusal};

use super::expect;
use crate::support::scenario_text;

pub type Verdict<T = ()> = Result<T, Box<dyn Error>>;

/// One way in which the dice can have fallen.
#[derive(Clone)]
pub struct Branch {
    pub game: Game,
    pub log: Vec<Dispatch>,
    pub released: Vec<(Audience, Dispatch)>,
    dice: Vec<u8>,
    /// The face for every roll after those in `dice`.
    filler: Option<u8>,
}

pub fn play(steps: &[(usize, String)]) -> Result<(), String> {
    let mut branches = vec![begin(steps).map_err(|why| format!("{}: {why}", steps[0].0))?];
    for (number, line) in steps {
        if let Err(why) = step(&mut branches, line) {
            let log = branches[0].log.iter().rev().take(14).rev().map(|entry| format!("\n    {}", entry.text));
            return Err(format!("{number}: {line}\n  {why}\n  The log ends:{}", log.collect::<String>()));
        }
    }
    Ok(())
}

fn begin(steps: &[(usize, String)]) -> Verdict<Branch> {
    let after = |prefix| steps.iter().filter_map(move |(_, line)| line.strip_prefix(prefix));
    let name = after("scenario ").next().ok_or("the case names no scenario")?;
    let has_a_heading = scenario_text(name).contains("\n[rules]\n");
    let heading = after("rules ").next().filter(|_| !has_a_heading).map(|_| "[rules]");
    let rules = Vec::from_iter(heading.into_iter().chain(after("rules "))).join("\n");
    let mut scenario = bundled::load_with(
        name,
        format!(
            "{}\n{rules}\n{}",
            scenario_text(name),
            after("recipe ")
                .map(crate::house_rules::recipe)
                .chain(after("toml ").map(|line| format!("{line}\n")))
                .collect::<String>()
        )
        .as_bytes(),
        &after("variant ").collect::<Vec<_>>(),
    )?;
    if let Some(sides) = after("sides ").next() {
        let sides: Result<Vec<_>, _> = sides.split(',').map(|side| scenario.setup.theatre.find_side(side)).collect();
        scenario = scenario.with_sides(&sides?)?;
    }
    let (game, outcome) = Game::begin(&scenario, Seed::predictable(1));
    let mut branch = Branch { game, log: Vec::new(), released: Vec::new(), dice: Vec::new(), filler: None };
    branch.note(&outcome);
    Ok(branch)
}

fn step(branches: &mut Vec<Branch>, line: &str) -> Verdict {
    match line.split_once(' ').unwrap_or((line, "")) {
        ("scenario" | "recipe" | "toml" | "rules" | "variant" | "sides", _) => Ok(()),
        ("dice", faces) => faces.split_whitespace().try_for_each(|word| add_dice(branches, word)),
        ("expect", claim) => expect::check(branches, claim),
        ("refuse", rest) => branches.iter_mut().try_for_each(|branch| branch.refuses(rest)),
        ("forget", "") => {
            for branch in branches {
                branch.log.clear();
                branch.released.clear();
            }
            Ok(())
        }
        _ => branches.iter_mut().try_for_each(|branch| branch.act(line)),
    }
}

fn add_dice(branches: &mut Vec<Branch>, word: &str) -> Verdict {
    if let Some(face) = word.strip_suffix("...") {
        let face = face.parse()?;
        branches.iter_mut().for_each(|branch| branch.filler = Some(face));
        return Ok(());
    }
    let (face, times) = word.split_once('x').unwrap_or((word, "1"));
    let faces = match face.strip_prefix('?') {
        Some("") => 1..=6,
        Some(sides) => 1..=sides.parse()?,
        None => face.parse()?..=face.parse()?,
    };
    for _ in 0..times.parse()? {
        let with = |branch: &Branch, face| Branch { dice: [&branch.dice[..], &[face]].concat(), ..branch.clone() };
        *branches = branches.iter().flat_map(|branch| faces.clone().map(|face| with(branch, face))).collect();
    }
    Ok(())
}

impl Branch {
    fn note(&mut self, outcome: &Outcome) {
        self.log.extend(outcome.events.iter().map(|event| wording::dispatch(&self.game, event)));
        self.released
            .extend(outcome.released.iter().map(|event| (event.audience, wording::dispatch(&self.game, event))));
    }

    fn refuses(&mut self, written: &str) -> Verdict {
        let (line, reason) = written.split_once(" => ").ok_or("write `refuse STEP => words of the refusal`")?;
        let before = self.game.state().to_json()?;
        match self.act(line).map_err(|error| error.downcast::<Refusal>()) {
            Ok(()) => Err("it was accepted".into()),
            Err(Err(other)) => Err(other),
            Err(Ok(refusal)) if !refusal.0.contains(reason) => Err(format!("the refusal is: {refusal}").into()),
            Err(Ok(_)) if before != self.game.state().to_json()? => Err("the refusal changed the game".into()),
            Err(Ok(_)) => Ok(()),
        }
    }

    /// Every die that a step rolls must have been given, and every die given must be rolled.
    fn act(&mut self, line: &str) -> Verdict {
        match line.strip_prefix("advance until ") {
            Some(turn) => {
                while self.game.public_view().date().label != turn {
                    self.apply("advance")?;
                }
            }
            None => self.apply(line)?,
        }
        self.filler = None;
        if self.dice.is_empty() { Ok(()) } else { Err(format!("these dice were not rolled: {:?}", self.dice).into()) }
    }

    fn apply(&mut self, line: &str) -> Verdict {
        const PLENTY: usize = 2_000;
        let filler = self.filler.map(|face| vec![face; PLENTY]).unwrap_or_default();
        let command = self.command(line, [&self.dice[..], &filler].concat())?;
        let outcome = self.game.apply(&command)?;
        self.note(&outcome);
        let used = command.dice().len() - outcome.unused_dice.len();
        self.dice.drain(..used.min(self.dice.len()));
        let is_seeded = |event: &&Event| event.report.rolls().any(|roll| roll.faces.len() > roll.typed as usize);
        match outcome.events.iter().map(AsRef::as_ref).find(is_seeded) {
            Some(event) => Err(format!("no die was given for: {}", wording::dispatch(&self.game, event).text).into()),
            None => Ok(()),
        }
    }

    fn command(&self, line: &str, dice: Vec<u8>) -> Verdict<Command> {
        let game = &self.game;
        if let Some(quick_battles) =
            [("advance", false), ("advance quickly", true)].iter().find(|it| it.0 == line).map(|it| it.1)
        {
            return Ok(Command::Advance { dice, quick_battles });
        }
        if let Some(turns) = line.strip_prefix("the war goes on for ") {
            return Ok(Command::LetWait(Patience { turns: turns.parse()?, by_deadlines: false }));
        }
        let (who, words) = line.split_once(": ").ok_or("this is no step of a case")?;
        if let Some(at) = who.strip_prefix("arranged") {
            let (battle, has) = (find_battle(game, at.strip_prefix(" at "))?, |word| words.contains(word));
            let reported = [has("challenger reports"), has("defender reports")];
            return Ok(Command::Arranged { battle, is_accepted: has("a date"), is_late: has("late"), reported });
        }
        if let Some(at) = who.strip_prefix("result") {
            let battle = find_battle(game, at.strip_prefix(" at "))?;
            let mut result = (words != "quick").then(|| result_sheet(words).read(game, battle)).transpose()?;
            let margin = galloper_engine::world::Margin::ALL
                .into_iter()
                .find(|it| words.contains(&format!("margin {}", it.word())));
            result.iter_mut().for_each(|result| result.margin = margin);
            return Ok(Command::Settle { battle, result, dice });
        }
        if who == "umpire" {
            return Ok(Command::Umpire {
                order: game.read_umpire_order(words)?,
                reason: Some("For this case".into()),
                dice,
            });
        }
        let seat = game.theatre().find_seat(who).map_err(|refusal| refusal.0)?;
        Ok(match words {
            "withdraw" => Command::Withdraw { seat, index: None, reason: None },
            _ => {
                let orders = game.rules().read_orders(&game.view(seat), &words.replace(" | ", "\n"))?;
                match &orders[..] {
                    [order] if !dice.is_empty() => Command::Rolled { seat, order: order.clone(), dice },
                    _ => Command::Order { seat, orders, reason: None },
                }
            }
        })
    }
}

fn result_sheet(written: &str) -> ResultSheet {
    let mut sheet = ResultSheet { draw: written.starts_with("draw"), ..ResultSheet::default() };
    for part in written.split(';').map(str::trim).filter(|&part| part != "draw" && !part.starts_with("margin ")) {
        if part == "goes on" {
            sheet.goes_on = true;
            continue;
        }
        match (part.strip_suffix(" wins"), part.strip_prefix("loser to ")) {
            (Some(winner), _) => sheet.winner = Some(winner.into()),
            (_, Some(place)) => sheet.retreat_to = Some(place.into()),
            _ if part.starts_with("score ") => sheet.score = Some(part["score ".len()..].into()),
            _ if part.contains(" kills ") => sheet.kills.push(part.replacen(" kills ", ": ", 1)),
            _ if part.contains(" leaves out ") => sheet.sat_out.push(part.replacen(" leaves out ", ": ", 1)),
            _ if part.contains(" is ") => sheet.commanders.push(part.replacen(" is ", ": ", 1)),
            _ if part.contains(" gives up ") => sheet.prisoners.push(part.replacen(" gives up ", ": ", 1)),
            _ => sheet.losses.push(part.replacen(" loses ", ": ", 1)),
        }
    }
    sheet
}
