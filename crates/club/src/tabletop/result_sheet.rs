//! A battle's result as the umpire writes it down.

use galloper_engine::Game;
use galloper_engine::world::{BattleResult, Decision, Loss, OfficerChange};
use galloper_view::{Brief, BriefUnit, Fate, Name, PlaceId, Post, Refusal, Role, Strength, names, prose, refuse};

#[derive(Debug, Default, serde::Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ResultSheet {
    /// A side, a force, "attacker" or "defender". With none the battle is drawn.
    pub winner: Option<String>,
    /// With no winner, it is taken up again tomorrow.
    pub goes_on: bool,
    /// Each is "FORCE: UNIT 3, UNIT 2", or "FORCE: 3 0 2" with a number for every unit in the brief's order.
    pub losses: Vec<String>,
    /// Written as the losses are.
    pub prisoners: Vec<String>,
    pub retreat_to: Option<String>,
    /// Each is "NAME: wounded", "NAME: killed", "NAME: captured" or "NAME: to FORMATION".
    pub commanders: Vec<String>,
}

/// The battle at the named place, or the only one that is waiting.
pub fn find_battle(game: &Game, at: Option<&str>) -> Result<PlaceId, Refusal> {
    match (at, &game.world().battles[..]) {
        (Some(name), _) => game.theatre().find_place(name),
        (None, [only]) => Ok(only.place),
        (None, []) => refuse!("No battle is waiting for a result."),
        (None, several) => {
            let places = prose::some(several.iter().map(|battle| game.theatre().place_name(battle.place)));
            refuse!("Several battles are waiting; say whether you mean the one at {places}.")
        }
    }
}

impl ResultSheet {
    pub fn read(&self, game: &Game, place: PlaceId) -> Result<BattleResult, Refusal> {
        let brief = game.brief(place)?;
        let winner = self.winner.as_deref().map(|name| role(game, &brief, name)).transpose()?;
        let mut losses = Vec::new();
        for line in &self.losses {
            losses.extend(read_losses(&brief, line)?.into_iter().map(|(unit, lost)| loss(game, place, unit, lost)));
        }
        for line in &self.prisoners {
            read_losses(&brief, line)?
                .into_iter()
                .for_each(|(unit, taken)| add_prisoners(&mut losses, loss(game, place, unit, taken)));
        }
        let retreat_to = self.retreat_to.as_deref().map(|name| game.theatre().find_place(name)).transpose()?;
        Ok(BattleResult {
            retreat_to,
            officers: self.commanders.iter().map(|line| befalls(game, line)).collect::<Result<_, _>>()?,
            ..BattleResult::new(
                winner.map_or(if self.goes_on { Decision::GoesOn } else { Decision::Drawn }, Decision::Won),
                losses,
            )
        })
    }
}

fn role(game: &Game, brief: &Brief, asked: &str) -> Result<Role, Refusal> {
    let mut known = Vec::new();
    for party in &brief.parties {
        let battle = game.world().battle(brief.place).into_iter();
        let own_forces = battle.flat_map(|battle| &battle.party(party.role).forces);
        let mut names = vec![party.role.word(), &game.theatre().side(party.side).name];
        names.extend(own_forces.map(|&force| &*game.world().force(force).name));
        known.extend(names.into_iter().map(|name| (party.role, name)));
    }
    names::find("party to this battle", asked, known)
}

fn read_losses<'a>(brief: &'a Brief, line: &str) -> Result<Vec<(&'a BriefUnit, u32)>, Refusal> {
    let Some((force, written)) = line.split_once(':') else {
        refuse!("\"{line}\" names no force; write losses like \"White Guard: 1st Infantry 4, 1st Cavalry 3\".")
    };
    let all = || brief.parties.iter().flat_map(|party| &party.units);
    let mut forces: Vec<_> = all().map(|entry| (&entry.force_name, &*entry.force_name)).collect();
    forces.sort_unstable();
    forces.dedup();
    let force = names::find("force in this battle", force.trim(), forces)?;
    let units: Vec<&BriefUnit> = all().filter(|entry| entry.force_name == *force).collect();

    let numbers: Result<Vec<u32>, _> =
        written.split([' ', ',']).filter(|word| !word.is_empty()).map(str::parse).collect();
    match numbers {
        Ok(numbers) if numbers.len() == units.len() => Ok(units.into_iter().zip(numbers).collect()),
        Ok(numbers) => {
            let (given, names) = (numbers.len(), prose::and(units.iter().map(|entry| &entry.unit.name)));
            refuse!("That is {given} numbers for {} units; give one each for {names}, or name the units.", units.len())
        }
        Err(_) => written.split(',').map(|item| named_loss(&units, item.trim())).collect(),
    }
}

fn named_loss<'a>(units: &[&'a BriefUnit], item: &str) -> Result<(&'a BriefUnit, u32), Refusal> {
    let Some((name, Ok(lost))) = item.rsplit_once([' ', '=']).map(|(name, lost)| (name, lost.parse())) else {
        refuse!("\"{item}\" has no loss; write the unit and then a whole number, like \"1st Infantry 4\".")
    };
    let index = names::find("unit in this battle", name, units.iter().map(|entry| &*entry.unit.name).enumerate())?;
    Ok((units[index], lost))
}

/// Reads what has happened to a named commander.
pub fn befalls(game: &Game, line: &str) -> Result<(Name, OfficerChange), Refusal> {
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

/// Losses are written in whole numbers, so the last of them takes a unit's odd fraction too.
pub fn loss(game: &Game, place: PlaceId, of: &BriefUnit, lost: u32) -> Loss {
    let mut forces = game.world().battle(place).into_iter().flat_map(|battle| battle.forces()).map(|(_, force)| force);
    let force = forces.find(|&force| game.world().force(force).name == of.force_name).unwrap_or_default();
    let has = of.unit.strength;
    let lost = if i64::from(lost) == has.rounded_up() { has } else { Strength::whole(lost.into()) };
    Loss { force, unit: of.unit.name.clone(), lost, captured: Strength::ZERO }
}

/// Notes that as many of a unit as are in `taken` were captured.
pub fn add_prisoners(losses: &mut Vec<Loss>, taken: Loss) {
    match losses.iter_mut().find(|loss| (loss.force, &loss.unit) == (taken.force, &taken.unit)) {
        Some(loss) => loss.captured += taken.lost,
        None => losses.push(Loss { lost: Strength::ZERO, captured: taken.lost, ..taken }),
    }
}
