//! The tests are one program, so that they are linked once.

mod blind_play;
mod browser;
mod cases;
mod command_line;
mod docs;
mod fog;
mod orders;
mod quick_battle;
mod random_play;
mod scenario_files;
mod squares;
mod support;
mod umpire;
mod web;
