//! The tests are one program, so that they are linked once.

mod blind_play;
mod browser;
mod cases;
mod changes_in_play;
mod command_line;
mod dice;
mod docs;
mod fog;
mod house_rules;
mod large_maps;
mod mixes;
mod orders;
mod orders_of_battle;
mod own_maps;
mod quick_battle;
mod random_play;
mod scenario_files;
mod spreadsheets;
mod squares;
mod support;
mod umpire;
mod web;
