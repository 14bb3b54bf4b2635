//! The tests are one program, so that they are linked once.

mod access;
mod answering;
mod api;
mod army_lists;
mod backups;
mod balance;
mod blind_play;
mod browser;
mod by_post;
mod cases;
mod changes_in_play;
mod claims;
mod clock;
mod command_line;
mod dice;
mod docs;
mod editing;
mod faults;
mod fog;
mod games;
mod gazette;
mod going_back;
mod house_rules;
mod joining;
mod large_maps;
mod league;
mod mixes;
mod news;
mod notices;
mod orders;
mod orders_of_battle;
mod own_maps;
mod quick_battle;
mod random_play;
mod readers;
mod regions;
mod rule_forms;
mod saves;
mod scenario_files;
mod secrets;
mod sense;
mod shop_front;
mod solo;
mod spreadsheets;
mod squares;
mod staff;
mod stalls;
mod structure;
mod support;
mod times;
mod umpire;
mod web;
mod without_an_umpire;

/// As in the program itself.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;
