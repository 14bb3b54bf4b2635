//! How the computer's side fights a battle that its one opponent has put on the table.

use galloper_engine::{Dice, Game, Roller};
use galloper_view::{Brief, Role, prose};

const POSTS: [&str; 4] = ["On its left", "In its centre", "On its right", "In reserve"];
/// For each face of a die, where a unit stands.
const FOOT: [usize; 6] = [0, 1, 1, 1, 2, 3];
const HORSE: [usize; 6] = [0, 0, 2, 2, 3, 3];
/// From the most timid up.
const PLANS: [&str; 8] = [
    "holds the best ground near its own edge, and only shoots",
    "stands where it deploys, and uses its reserve to fill any gap",
    "stands until you are in range, and then counter-attacks with its stronger wing",
    "pins your centre, and holds both wings back until you commit yours",
    "refuses its left and attacks with its right",
    "refuses its right and attacks with its left",
    "attacks in the centre, with the reserve close behind",
    "goes round both your flanks, and attacks everywhere",
];

/// Its deployment, its plan and when it breaks off, a sentence each. The dice are the campaign's, so they fall only one way.
pub fn diced(game: &Game, brief: &Brief, enemy: Role) -> Vec<String> {
    let (theatre, mut roller) = (game.theatre(), Roller::new(game.seed().derive("the enemy at the table")));
    let mut roll = |what: &str| {
        roller
            .roll(game.world().clock.turn, &[theatre.place_name(brief.place), what], Dice::one(6), std::iter::empty())
            .natural()
    };
    let [own, other] = [enemy, enemy.other()].map(|role| &brief.parties[role.index()]);
    let mut posts = POSTS.map(|_| Vec::new());
    for entry in &own.units {
        let table =
            if theatre.unit_type(entry.unit.kind).symbol == galloper_view::Symbol::Cavalry { HORSE } else { FOOT };
        posts[table[roll(&entry.unit.name) as usize - 1]].push(&*entry.unit.name);
    }
    let mut lines: Vec<String> = POSTS
        .iter()
        .zip(&posts)
        .filter(|(_, units)| !units.is_empty())
        .map(|(post, units)| format!("{post}: {}.", prose::and(units)))
        .collect();
    let ([plan, nerve], is_stronger) = ([roll("plan"), roll("nerve")], own.strength() > other.strength());
    let remarks = [(enemy == Role::Attacker, ", +1 attacking"), (is_stronger, ", +1 the stronger")]
        .into_iter()
        .filter(|(is_so, _)| *is_so)
        .map(|(_, why)| why);
    lines.push(format!(
        "It {}: rolled {plan}{}.",
        PLANS[plan as usize - 1 + remarks.clone().count()],
        remarks.collect::<String>()
    ));
    lines.push(format!("It breaks off when it has lost {}% of its strength: rolled {nerve}.", 15 + 5 * nerve));
    lines
}
