//! A battle's result as the umpire writes it down.

use std::sync::Arc;

use galloper_engine::Game;
use galloper_engine::world::{Battle, BattleResult, Decision, Margin, OfficerChange};
use galloper_view::{BattleId, Brief, Fate, Name, Post, Refusal, Role, names, prose, refuse};

use super::unit_result::UnitResult;

#[derive(Debug, Default, serde::Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ResultSheet {
    /// A side, a force, "attacker" or "defender". With none it is the side with the higher score, or else the battle is drawn.
    pub winner: Option<String>,
    /// It is drawn, whatever the score.
    pub draw: bool,
    /// With no winner, it is taken up again tomorrow.
    pub goes_on: bool,
    /// Each is "FORCE: UNIT 3, UNIT 2", or "FORCE: 3 0 2" with a number for every unit in the brief's order.
    pub losses: Vec<String>,
    /// Written as the losses are.
    pub prisoners: Vec<String>,
    /// The losses and prisoners are counted in the models that the brief shows.
    pub in_models: bool,
    /// Such as "Red 70, Blue 55".
    pub score: Option<String>,
    /// "narrow", "clear" or "crushing".
    pub margin: Option<String>,
    /// Written as the losses are.
    pub kills: Vec<String>,
    /// The units that took no part. Each is "FORCE: UNIT, UNIT".
    pub sat_out: Vec<String>,
    /// In a challenge or a friendly, written as those are. A unit with any loss is out of action too.
    pub out_of_action: Vec<String>,
    pub retreat_to: Option<String>,
    /// Each is "NAME: wounded", "NAME: killed", "NAME: captured" or "NAME: to FORMATION".
    pub commanders: Vec<String>,
}

/// The battle at the named place or with that id, or the only one that is waiting.
pub fn find_battle(game: &Game, at: Option<&str>) -> Result<BattleId, Refusal> {
    let all: Vec<_> = game.world().all_battles().collect();
    let places = || {
        prose::some(
            all.iter().map(|it| it.stake().map_or(it.id.to_string(), |at| game.theatre().place_name(at).into())),
        )
    };
    match (at, &all[..]) {
        (_, []) => refuse!("No battle is waiting for a result."),
        (None, [only]) => Ok(only.id),
        (None, _) => refuse!("Several battles are waiting; say whether you mean the one at {}.", places()),
        (Some(name), _) => {
            let place = game.theatre().find_place(name);
            let is_meant = |it: &&&Arc<Battle>| {
                it.id.to_string() == name || place.as_ref().is_ok_and(|&at| it.stake() == Some(at))
            };
            match all.iter().find(is_meant) {
                Some(battle) => Ok(battle.id),
                None => refuse!(
                    "No battle is waiting at {}; there is one at {}.",
                    game.theatre().place_name(place?),
                    places()
                ),
            }
        }
    }
}

/// The units of one force, each with its index among all those on the brief.
type Units<'a> = Vec<(usize, &'a str)>;

type Figure = fn(&mut UnitResult) -> &mut Option<u32>;

impl ResultSheet {
    pub fn read(&self, game: &Game, battle: BattleId) -> Result<BattleResult, Refusal> {
        let brief = game.brief(battle)?;
        let score = self.score.as_deref().map(|score| read_score(game, &brief, score)).transpose()?;
        let decision = match (self.winner.as_deref(), self.draw, self.goes_on, score) {
            (Some(_), true, ..) | (_, true, true, _) => refuse!("A battle is won, drawn or goes on; say just one."),
            (Some(name), ..) => Decision::Won(role(game, &brief, name)?),
            (_, _, true, _) => Decision::GoesOn,
            (_, false, _, Some([own, enemy])) if own != enemy => Decision::Won(Role::BOTH[usize::from(own < enemy)]),
            _ => Decision::Drawn,
        };
        let mut result = BattleResult {
            score,
            margin: self.margin.as_deref().map(read_margin).transpose()?,
            retreat_to: self.retreat_to.as_deref().map(|name| game.theatre().find_place(name)).transpose()?,
            officers: read_officers(game, self.commanders.iter().map(String::as_str))?,
            ..BattleResult::new(decision, Vec::new())
        };
        for (entry, unit) in brief.parties.iter().flat_map(|party| &party.units).zip(self.units(&brief)?) {
            unit.add_to(&mut result, game, battle, entry, self.in_models)?;
        }
        Ok(result)
    }

    /// One for each unit on the brief.
    fn units(&self, brief: &Brief) -> Result<Vec<UnitResult>, Refusal> {
        let entries: Vec<_> = brief.parties.iter().flat_map(|party| &party.units).collect();
        let mut all = vec![UnitResult::default(); entries.len()];
        let figures: [(_, Figure, _); 3] = [
            (&self.losses, |unit| &mut unit.lost, "its whole loss"),
            (&self.prisoners, |unit| &mut unit.taken, "all its prisoners"),
            (&self.kills, |unit| &mut unit.kills, "all its kills"),
        ];
        for (lines, figure, what) in figures {
            for line in lines {
                let (units, written) = read_force(brief, line)?;
                for (index, number) in read_numbers(&units, written)? {
                    if figure(&mut all[index]).replace(number).is_some() {
                        let (unit, force) = (&entries[index].unit.name, &entries[index].force_name);
                        refuse!("{unit} of {force} is in the result twice; give {what} once.");
                    }
                }
            }
        }
        let out_of_action = self.out_of_action.iter().map(|line| (line, true));
        for (line, is_out_of_action) in self.sat_out.iter().map(|line| (line, false)).chain(out_of_action) {
            let (units, written) = read_force(brief, line)?;
            for name in written.split(',') {
                let index = names::find("unit in this battle", name.trim(), units.clone())?;
                if is_out_of_action {
                    all[index].lost = Some(entries[index].unit.strength.rounded_up() as u32);
                } else {
                    all[index].sat_out = true;
                }
            }
        }
        Ok(all)
    }
}

pub fn read_margin(word: &str) -> Result<Margin, Refusal> {
    names::find("margin", word, Margin::ALL.map(|margin| (margin, margin.word())))
}

fn read_score(game: &Game, brief: &Brief, written: &str) -> Result<[u32; 2], Refusal> {
    let [first, second] = brief.parties.each_ref().map(|party| &game.theatre().side(party.side).name);
    let unread = || {
        Refusal(format!(
            "\"{written}\" is not a score; give each side once with a whole number, like \"{first} 70, {second} 55\"."
        ))
    };
    let mut score = [None; 2];
    for item in written.trim().trim_end_matches('.').replace(" - ", ",").replace(" – ", ",").split([',', ';']) {
        let (name, points) = item.trim().rsplit_once([' ', ':', '=']).ok_or_else(unread)?;
        let points = points.parse().map_err(|_| unread())?;
        if score[role(game, brief, name.trim_end_matches([' ', ':', '=']))?.index()].replace(points).is_some() {
            return Err(unread());
        }
    }
    score[0].zip(score[1]).map(Into::into).ok_or_else(unread)
}

/// The units of the force that a line begins with, and the rest of the line.
fn read_force<'a>(brief: &'a Brief, line: &'a str) -> Result<(Units<'a>, &'a str), Refusal> {
    let Some((force, written)) = line.split_once(':') else {
        refuse!("\"{line}\" names no force; write it like \"White Guard: 1st Infantry 4, 1st Cavalry 3\".")
    };
    let all = || brief.parties.iter().flat_map(|party| &party.units);
    let mut forces: Vec<_> = all().map(|entry| (&entry.force_name, &*entry.force_name)).collect();
    forces.sort_unstable();
    forces.dedup();
    let force = names::find("force in this battle", force.trim(), forces)?;
    let own = all().enumerate().filter(|(_, entry)| entry.force_name == *force);
    Ok((own.map(|(index, entry)| (index, &*entry.unit.name)).collect(), written))
}

fn read_numbers(units: &Units, written: &str) -> Result<Vec<(usize, u32)>, Refusal> {
    let named = |item: &str| {
        let Some((name, Ok(number))) = item.rsplit_once([' ', '=']).map(|(name, number)| (name, number.parse())) else {
            refuse!("\"{item}\" has no number; write the unit and then a whole number, like \"1st Infantry 4\".")
        };
        Ok((names::find("unit in this battle", name, units.clone())?, number))
    };
    let numbers: Result<Vec<u32>, _> =
        written.split([' ', ',']).filter(|word| !word.is_empty()).map(str::parse).collect();
    match numbers {
        Ok(numbers) if numbers.len() == units.len() => Ok(units.iter().map(|&(index, _)| index).zip(numbers).collect()),
        Ok(numbers) => {
            let (given, names) = (numbers.len(), prose::and(units.iter().map(|&(_, name)| name)));
            refuse!("That is {given} numbers for {} units; give one each for {names}, or name the units.", units.len())
        }
        Err(_) => written.split(',').map(|item| named(item.trim())).collect(),
    }
}

fn role(game: &Game, brief: &Brief, asked: &str) -> Result<Role, Refusal> {
    let mut known = Vec::new();
    for party in &brief.parties {
        let battle = game.world().battle_by_id(brief.id).into_iter();
        let own_forces = battle.flat_map(|battle| &battle.party(party.role).forces);
        let mut names = vec![party.role.word(), &game.theatre().side(party.side).name];
        names.extend(own_forces.map(|&force| &*game.world().force(force).name));
        known.extend(names.into_iter().map(|name| (party.role, name)));
    }
    names::find("party to this battle", asked, known)
}

/// Reads what has happened to named commanders.
pub fn read_officers<'a>(
    game: &Game,
    lines: impl Iterator<Item = &'a str>,
) -> Result<Vec<(Name, OfficerChange)>, Refusal> {
    lines.map(|line| befalls(game, line)).collect()
}

fn befalls(game: &Game, line: &str) -> Result<(Name, OfficerChange), Refusal> {
    let Some((name, what)) = line.split_once(':') else {
        refuse!("\"{line}\" is not what became of a commander; write it like \"Ney: wounded\" or \"Ney: to II Corps\".")
    };
    let world = game.world();
    let on_a_field =
        world.battles.iter().flat_map(|battle| Role::BOTH.map(|role| battle.commanders(world, role))).flatten();
    let all: Vec<_> = world.officers.iter().cloned().chain(on_a_field.filter(|it| it.post.is_none())).collect();
    let officer = names::find("named commander", name.trim(), all.iter().map(|officer| (officer, &*officer.name)))?;
    let what = match what.trim().strip_prefix("to ") {
        Some(post) => OfficerChange::Transfer(Post::find(post, &game.world().posts_of(officer.side))?),
        None => OfficerChange::Fate(Fate::named(what.trim())?),
    };
    Ok((officer.name.clone(), what))
}
