//! Sentences and maps that the command line and the pages both use.

mod battle;
pub mod battle_board;
mod desk;
mod field;
pub mod maps;
mod muster;
pub mod news;
pub mod order_of_battle;
mod papers;
mod results;
pub mod rules;
mod seat;

pub use battle::{
    battleground, brief, deployment, features, known_enemy, party, party_notes, tabletop, unit_modifiers,
};
pub use desk::{dice, dispatch, letter, outline, published, rulings_wanted, stage, status, what_is_due};
pub use field::{books, contact, exits, force, ground, marks, notable_places, place, plan, pool};
pub use muster::{Muster, MusterRow, musters};
pub use papers::{briefing, option, order_form, paragraphs, report, standing, usage};
pub use results::{RESULTS_ARE_SPARED, claim, ending, match_up, stake};
pub use seat::{candidate, verdict, wanted, worth_showing};
