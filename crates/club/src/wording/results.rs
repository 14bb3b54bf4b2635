//! How battles ended, or are said to have.

use galloper_engine::Game;
use galloper_engine::world::{Battle, Decision, GameRecord, OfficerChange};
use galloper_view::{Strength, Theatre, Unit, prose};

use crate::store::clocks::Claim;
use crate::tabletop::unit_result::is_scaled;

/// A host who plays is told this whether or not there is such a battle.
pub const RESULTS_ARE_SPARED: &str = "Any battle for which a player has entered a result still waits for his opponent.";

/// The name of a game's place, or what stands for that in a list.
pub fn stake<'a>(theatre: &'a Theatre, game: &GameRecord) -> &'a str {
    game.place.map_or("A friendly", |place| theatre.place_name(place))
}

/// Such as "Whites against Reds".
pub fn match_up(theatre: &Theatre, game: &GameRecord) -> String {
    game.sides.map(|side| &*theatre.side(side).name).join(" against ")
}

/// What follows "The battle", such as "was won by Reds, a clear victory, with the score Whites 55, Reds 70".
pub fn ending(theatre: &Theatre, game: &GameRecord) -> String {
    let names = game.sides.map(|side| &theatre.side(side).name);
    let decision = match game.decision {
        Some(Decision::Won(role)) => format!("was won by {}", names[role.index()]),
        Some(Decision::Drawn) => "was drawn".into(),
        Some(Decision::GoesOn) => "went on into the next day".into(),
        Some(Decision::CalledOff) => "was called off".into(),
        None => "is still to be fought".into(),
    };
    let margin = game.margin.map(|margin| format!(", a {} victory", margin.word()));
    let score =
        game.score.map(|score| format!(", with the score {} {}, {} {}", names[0], score[0], names[1], score[1]));
    [Some(decision), margin, score].into_iter().flatten().collect()
}

/// A sentence for each part of it, with nothing left out: it is what the opponent confirms.
pub fn claim(game: &Game, battle: &Battle, claim: &Claim) -> Vec<String> {
    let (theatre, world) = (game.theatre(), game.world());
    let by = &theatre.seat(claim.by).name;
    let Some(result) = &claim.result else { return vec![format!("{by} asks for the quick battle.")] };
    let losses = result.losses.iter().map(|loss| {
        let taken = if loss.captured.is_zero() { String::new() } else { format!(", and {} taken", loss.captured) };
        let force = world.force(loss.force);
        if battle.challenge.is_some() {
            return format!("{} of {} was put out of action.", loss.unit, force.name);
        }
        // The opponent checks it against what is left on the table.
        let unit = force.units.iter().find(|unit| unit.name == loss.unit).filter(|unit| is_scaled(theatre, unit));
        let left = unit.map(|unit| Unit {
            strength: (unit.strength - loss.lost - loss.captured).max(Strength::ZERO),
            ..unit.clone()
        });
        let left = left.map(|unit| format!(" That leaves {}.", theatre.in_models(&unit))).unwrap_or_default();
        format!("{} of {} loses {}{taken}.{left}", loss.unit, force.name, loss.lost)
    });
    let deeds = result.deeds.iter().map(|deeds| {
        let did = if deeds.took_part {
            format!("has {}", prose::count(deeds.kills, "kill", "kills"))
        } else {
            "took no part".into()
        };
        format!("{} of {} {did}.", deeds.unit, world.force(deeds.force).name)
    });
    let fates = result.officers.iter().map(|(name, what)| match what {
        OfficerChange::Fate(fate) => format!("{name} is {}.", fate.word()),
        OfficerChange::Transfer(post) => format!("{name} takes over {post}."),
    });
    let retreat = result.retreat_to.map(|to| format!("The loser goes to {}, if he can.", theatre.place_name(to)));
    let opening = format!(
        "As {by} reports it, the {} {}.",
        if battle.challenge.is_some() { "game" } else { "battle" },
        ending(theatre, &battle.record(Some(result)))
    );
    [opening].into_iter().chain(losses).chain(deeds).chain(fates).chain(retreat).collect()
}
