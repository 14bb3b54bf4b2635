//! The balance report: one scenario, or several forms of it played on the same seeds.

use galloper_engine::{Game, Scenario, Seed, Setting};
use galloper_mechanics::house::When;
use galloper_scenario::draft::{Draft, Edit, Segment, index_of, items, name_of};
use galloper_view::{PlaceId, Refusal, SideId, names, prose, refuse};
use maud::Markup;
use serde_json::Value;

use super::{CAUSES, Player, Tally, simulate};
use crate::bundled;
use crate::error::Result;

pub const CAVEAT: &str = "This measures computer play under the quick battle. Your players and your table will do otherwise, so take it as a warning of a lopsided scenario, and not as a forecast.";
const MOST_FORMS: usize = 8;
const HOT_SPOTS: usize = 5;

/// One form of a scenario, and what came of playing it.
pub struct Trial {
    /// Such as "falls_on = 4". It is empty where nothing is varied.
    pub label: String,
    pub scenario: Scenario,
    pub tally: Tally,
}

/// A part of the report. Each row has a label, and a cell for each trial.
pub struct Section {
    pub heading: &'static str,
    pub rows: Vec<(String, Vec<String>)>,
}

/// There are far too many settings to list.
fn unknown(asked: &str, settings: &[Setting], house_rules: &[Value]) -> Refusal {
    // People write the last word of a path, so that is what a slip is set against.
    let last_words = settings.iter().filter_map(|it| it.path.rsplit('.').next());
    let hint = match names::nearest(asked, last_words.chain(house_rules.iter().map(name_of))) {
        Some(near) => format!("did you mean {near}?"),
        None => {
            "the editor has them under Rules and House rules, and `galloper mechanics` leads to each mechanic's.".into()
        }
    };
    Refusal(format!("This scenario has no setting or house rule called \"{asked}\"; {hint}"))
}

/// The edit that gives a setting, or a house rule, the value that is written.
fn edit(draft: &Draft, scenario: &Scenario, asked: &str, written: &str) -> Result<Option<Edit>> {
    let rules = &draft.value()["house_rules"];
    if let Some(index) = index_of(rules, asked) {
        let is_on = names::find("state of a house rule", written, [(true, "on"), (false, "off")])?;
        return Ok((!is_on).then(|| Edit::Set(vec!["house_rules".into(), index.into()], Value::Null)));
    }
    let settings = scenario.setup.rules.settings(&scenario.setup.theatre);
    let spaced: Vec<String> = settings.iter().map(|it| it.path.replace('.', " ")).collect();
    let known = spaced.iter().map(String::as_str).chain(items(rules).iter().map(name_of));
    let found = names::find("setting or house rule", asked, known.clone().enumerate()).map_err(|refusal| {
        let is_part_of_one = known.clone().any(|name| names::fold(name).contains(&names::fold(asked)));
        if is_part_of_one { refusal } else { unknown(asked, &settings, items(rules)) }
    });
    let Some(setting) = settings.get(found?) else {
        refuse!("Write the whole name of the house rule that \"{asked}\" stands for.")
    };
    let steps = setting.path.split('.').map(|step| step.parse().map_or(step.into(), Segment::Index));
    let value = serde_json::from_str(written).ok().filter(|_| !setting.value.is_string());
    Ok(Some(Edit::Set(["rules".into()].into_iter().chain(steps).collect(), value.unwrap_or(written.into()))))
}

/// The trials that `vary`, written as `SETTING=A,B,C`, asks for, not yet played. `load` reads a scenario's text.
pub fn trials(text: &str, vary: Option<&str>, load: impl Fn(&str) -> Result<Scenario>) -> Result<Vec<Trial>> {
    let (scenario, trial) = (load(text)?, |label, scenario| Trial { label, scenario, tally: Tally::default() });
    let Some(vary) = vary else { return Ok(vec![trial(String::new(), scenario)]) };
    let Some((asked, values)) = vary.split_once('=').filter(|(_, values)| values.split(',').count() <= MOST_FORMS)
    else {
        refuse!(
            "Write what is to vary like falls_on=4,5,6, or for a house rule Weather=on,off, with at most {MOST_FORMS} values."
        )
    };
    let varied = |written: &str| {
        let (mut draft, label) = (Draft::parse(text)?, format!("{} = {written}", asked.trim()));
        if let Some(edit) = edit(&draft, &scenario, asked.trim(), written)? {
            draft.spell_out(&edit, bundled::RULEBOOKS).and_then(|()| draft.apply(&edit))?;
        }
        match load(&draft.to_string()) {
            Ok(scenario) => Ok(trial(label, scenario)),
            Err(crate::error::Error::Faults(faults)) => {
                refuse!("The scenario does not load with {label}. {}", faults.0[0].message)
            }
            Err(error) => Err(error),
        }
    };
    values.split(',').map(str::trim).map(varied).collect()
}

/// What each trial shows, in sentences.
pub fn findings(trials: &[Trial]) -> Vec<String> {
    let of_trial = |it: &Trial| match it.label.as_str() {
        "" => it.findings(),
        label => vec![format!("With {label}: {}", it.findings().join(" "))],
    };
    trials.iter().flat_map(of_trial).collect()
}

/// The caveat, and what more there is to say of this scenario.
pub fn caveats(scenario: &Scenario) -> String {
    let rules =
        scenario.setup.rules.mechanic::<galloper_mechanics::house::House>().into_iter().flat_map(|house| &house.rules);
    match prose::and(rules.filter(|rule| rule.when == When::Ordered && rule.computer.is_none()).map(|rule| &*rule.name))
    {
        names if names.is_empty() => CAVEAT.into(),
        names => format!(
            "{CAVEAT} The staff gives an order of your own invention only if its rule says when to, so it makes no use of {names}."
        ),
    }
}

/// Wilson's interval at 95%, in percent.
pub fn interval(count: u64, of: u64) -> [f64; 2] {
    const Z: f64 = 1.96;
    let (count, of) = (count as f64, of as f64);
    let (middle, spread) = (count + Z * Z / 2.0, Z * (count * (of - count) / of + Z * Z / 4.0).sqrt());
    [middle - spread, middle + spread].map(|bound| (100.0 * bound / (of + Z * Z)).clamp(0.0, 100.0))
}

impl Trial {
    pub fn play(
        &mut self,
        games: u64,
        seed: Seed,
        player: impl Fn(SideId) -> Player + Sync,
        finished: impl Fn() + Sync,
    ) -> Result<()> {
        if self.scenario.setup.theatre.rivals().count() < 2 {
            galloper_view::refuse!("The computer needs two sides to play each other; add them to the scenario.");
        }
        self.tally = simulate(&self.scenario, 0..games, seed, player, finished)?;
        Ok(())
    }

    pub(super) fn opening(&self) -> Game {
        Game::begin(&self.scenario, Seed::predictable(0)).0
    }

    pub fn per_game(&self, total: u64) -> f64 {
        total as f64 / self.tally.games as f64
    }

    fn share(&self, count: u64) -> String {
        let [least, most] = interval(count, self.tally.games);
        format!("{:.0}% ({least:.0} to {most:.0})", 100.0 * self.per_game(count))
    }

    /// What a side loses to each cause in a campaign, in percent of the strength that it starts with.
    pub fn losses(&self, side: SideId) -> Vec<(&'static str, f64)> {
        let start = self.opening().world().strength_of(side).0.max(1) as f64;
        let share = |cause| 100.0 * self.per_game(self.tally.lost_to(side, cause).0.max(0) as u64) / start;
        CAUSES.iter().map(|&(cause, _)| (cause, share(cause))).collect()
    }

    /// Each place with the battles fought there in all the games, the busiest first.
    pub fn battlefields(&self) -> Vec<(PlaceId, u64)> {
        let mut places: Vec<_> = self.tally.battles.clone().into_iter().collect();
        places.sort_by_key(|&(_, battles)| std::cmp::Reverse(battles));
        places
    }

    pub fn heat_map(&self) -> Markup {
        galloper_atlas::heat_map(&self.opening().public_view(), &self.battlefields())
    }
}

pub fn report(trials: &[Trial]) -> [Section; 4] {
    let theatre = &trials[0].scenario.setup.theatre;
    let row = |label: &str, cell: &dyn Fn(&Trial) -> String| (label.to_owned(), trials.iter().map(cell).collect());
    let by_side = |cell: &dyn Fn(&Trial, SideId) -> String| {
        theatre.rivals().map(|side| row(&theatre.side(side).name, &|it| cell(it, side))).collect::<Vec<_>>()
    };
    let losses = |it: &Trial, side| {
        let felt = it.losses(side).into_iter().filter(|&(_, percent)| percent >= 0.5);
        let words: Vec<String> = felt.map(|(cause, percent)| format!("{cause} {percent:.0}%")).collect();
        if words.is_empty() { "none".into() } else { words.join(", ") }
    };
    // Side by side, such lists would be too wide to read.
    let by_cause = |side: SideId| {
        let losses: Vec<_> = trials.iter().map(|it| it.losses(side)).collect();
        let of_cause = move |cause: usize| {
            let percents = losses.iter().map(|all| all[cause].1);
            let label = format!("{}, {}", theatre.side(side).name, CAUSES[cause].0);
            let is_felt = percents.clone().any(|percent| percent >= 0.5);
            is_felt.then(|| (label, percents.map(|percent| format!("{percent:.0}%")).collect()))
        };
        (0..CAUSES.len()).filter_map(of_cause)
    };
    let busiest = |rank: usize| {
        row(&prose::ordinal(rank as u32 + 1), &|it| {
            it.battlefields().get(rank).map_or("".into(), |&(place, battles)| {
                format!("{}, {:.2}", theatre.place_name(place), it.per_game(battles))
            })
        })
    };
    let mut wins = by_side(&|it, side| it.share(it.tally.won_by(side)));
    wins.push(row("Drawn", &|it| it.share(it.tally.draws)));
    // A column of noughts would say less than the findings do.
    wins.retain(|_| trials.iter().any(|it| !it.tally.wins.is_empty()));
    let length = vec![
        row("Turns", &|it| format!("{:.1}", it.per_game(it.tally.turns))),
        row("Battles", &|it| format!("{:.1}", it.per_game(it.tally.battles.values().sum()))),
    ];
    let places = trials.iter().map(|it| it.tally.battles.len()).max().unwrap_or(0).min(HOT_SPOTS);
    [
        Section { heading: "Wins, and the range in which the true share very likely lies (95%)", rows: wins },
        Section {
            heading: if !trials[0].scenario.setup.rules.has_games() {
                "An average game"
            } else {
                "An average campaign, in which each battle is an evening at the table"
            },
            rows: length,
        },
        Section {
            heading: "Losses before any recovery, as a share of the side's starting strength",
            rows: if trials.len() > 1 { theatre.rivals().flat_map(by_cause).collect() } else { by_side(&losses) },
        },
        Section {
            heading: "Where the fighting falls, in battles a campaign",
            rows: (0..places).map(busiest).collect(),
        },
    ]
}
