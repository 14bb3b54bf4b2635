//! `simulate`, with its balance report as text or JSON, and `try`.

use std::collections::BTreeMap;

use clap::ValueEnum;
use galloper_club::Result;
use galloper_club::simulate::balance::{self, Trial};
use galloper_club::simulate::{Player, sample};
use galloper_engine::Seed;

use galloper_staff::Temperament;
use galloper_view::{Refusal, SideId, Theatre, names, prose, refuse};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};

use super::args::{Commander, Simulate};
use super::files;

fn player(commander: Commander, effort: u32) -> (Player, &'static str) {
    match commander {
        Commander::Staff | Commander::Steady => (Player::Staff(Temperament::Steady), "steady"),
        Commander::Cautious => (Player::Staff(Temperament::Cautious), "cautious"),
        Commander::Bold => (Player::Staff(Temperament::Bold), "bold"),
        Commander::Random => (Player::Random, "random"),
        Commander::General => (Player::General(effort), "general"),
    }
}

fn side_commander(theatre: &Theatre, asked: &str) -> Result<(SideId, Commander)> {
    let Some((side, commander)) = asked.rsplit_once('=') else {
        refuse!("\"{asked}\" names no commander; write it like \"{}=general\".", theatre.sides[0].name)
    };
    let all: Vec<_> =
        Commander::value_variants().iter().filter_map(|&it| Some((it, it.to_possible_value()?))).collect();
    Ok((
        theatre.find_side(side.trim())?,
        names::find("commander", commander.trim(), all.iter().map(|(it, word)| (*it, word.get_name())))?,
    ))
}

pub fn simulate(args: &Simulate) -> Result<String> {
    let text = files::scenario_text(&args.scenario)?;
    let mut trials =
        balance::trials(&text, args.vary.as_deref(), |text| files::read_scenario(&args.scenario, text, &args.variant))?;
    let theatre = &trials[0].scenario.setup.theatre;
    let own: Vec<_> = args.side_commander.iter().map(|asked| side_commander(theatre, asked)).collect::<Result<_>>()?;
    let who = |commander| player(commander, args.effort).1;
    let others: String = own
        .iter()
        .map(|&(side, commander)| format!(", with {} as {}", who(commander), theatre.side(side).name))
        .collect();
    let (usual, of_side) = (who(args.commander), BTreeMap::from_iter(own));
    let player = |side| player(*of_side.get(&side).unwrap_or(&args.commander), args.effort).0;
    args.output.as_deref().map(files::picture_format).transpose()?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(args.threads.map_or(0, usize::from)).build();
    let pool = pool.map_err(|error| Refusal(format!("The threads could not be started ({error}); ask for fewer.")))?;
    let style = ProgressStyle::with_template("{wide_bar} {pos} of {len} games, {eta} to go").expect("it is a template");
    let bar = ProgressBar::new(args.games.saturating_mul(trials.len() as u64)).with_style(style);
    pool.install(|| {
        trials.iter_mut().try_for_each(|it| it.play(args.games, Seed::predictable(args.seed), player, || bar.inc(1)))
    })?;
    bar.finish_and_clear();
    if let Some(path) = &args.output {
        let which = (trials.len() > 1).then(|| format!(" It shows the fighting with {}.", trials[0].label));
        eprintln!("{}{}", files::picture(trials[0].heat_map(), path)?, which.unwrap_or_default());
    }
    if args.json {
        let all = if args.vary.is_some() { trials.iter().map(as_json).collect() } else { as_json(&trials[0]) };
        return Ok(serde_json::to_string_pretty(&all)?);
    }
    let (title, tally) = (&trials[0].scenario.setup.theatre.title, &trials[0].tally);
    let games = prose::count(tally.games as i64, "game", "games");
    Ok(format!(
        "{title}: {games} between {usual} commanders{others}, {} finished.\n{}\n{}",
        tally.finished,
        as_text(&trials),
        balance::caveats(&trials[0].scenario)
    ))
}

pub fn try_rules(scenario: &str, asked: Option<&str>, seed: u64) -> Result<String> {
    let scenario = files::scenario(scenario, &[])?;
    let tried = |rule: &str| {
        let sample = sample::from_the_start(&scenario, rule, seed)?;
        let mut lines = vec![sample.reading, format!("  {}", sample.summary)];
        for turn in sample.turns {
            lines.push(format!("  {}", turn.label));
            lines.extend(turn.lines.iter().map(|(text, who)| format!("    {text} {who}").trim_end().into()));
        }
        Ok(lines.join("\n"))
    };
    let rules = asked.map_or_else(|| sample::rules_of(&scenario), |rule| Ok(vec![rule]))?;
    Ok(rules.into_iter().map(tried).collect::<Result<Vec<_>>>()?.join("\n\n"))
}

fn as_text(trials: &[Trial]) -> String {
    let mut text = format!("\n{}\n", balance::findings(trials).join("\n"));
    for section in balance::report(trials).into_iter().filter(|section| !section.rows.is_empty()) {
        let labels = (!trials[0].label.is_empty())
            .then(|| vec![String::new()].into_iter().chain(trials.iter().map(|it| it.label.clone())).collect());
        let rows: Vec<Vec<String>> = labels
            .into_iter()
            .chain(section.rows.into_iter().map(|(label, cells)| [vec![label], cells].concat()))
            .collect();
        let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        text += &format!("\n{}\n", section.heading);
        for row in &rows {
            let cells: String =
                row.iter().enumerate().map(|(column, cell)| format!("  {cell:<0$} ", width(column))).collect();
            text += &format!("{}\n", cells.trim_end());
        }
    }
    text
}

/// Scripts read it. Fields may be added, but none is ever renamed or removed.
fn as_json(trial: &Trial) -> Value {
    let (theatre, tally) = (&trial.scenario.setup.theatre, &trial.tally);
    let by_side = |of: &dyn Fn(SideId) -> Value| {
        theatre.side_ids().map(|side| (&*theatre.side(side).name, of(side))).collect::<Value>()
    };
    json!({
        "varied": Some(&trial.label).filter(|label| !label.is_empty()),
        "findings": trial.findings(),
    "games": tally.games,
        "finished": tally.finished,
        "orders": tally.orders,
        "draws": tally.draws,
        "wins": by_side(&|side| tally.won_by(side).into()),
        "win_percent_intervals": by_side(&|side| json!(balance::interval(tally.won_by(side), tally.games))),
        "turns": tally.turns,
        "battles": trial.battlefields().into_iter().map(|(place, count)| (theatre.place_name(place), count)).collect::<Value>(),
        "loss_percents": by_side(&|side| trial.losses(side).into_iter().collect()),
    })
}
