//! The commands and files in the docs work as they are printed.

use galloper::bundled;

use crate::support::in_repository;
use crate::support::program::Program;

/// What is in a page's code blocks of one language.
fn blocks(page: &str, language: &str) -> Vec<String> {
    let text = std::fs::read_to_string(in_repository(page)).unwrap();
    let blocks: Vec<String> =
        text.split("```").filter_map(|block| Some(block.strip_prefix(language)?.strip_prefix('\n')?.into())).collect();
    assert!(!blocks.is_empty(), "{page} has no {language}");
    blocks
}

#[test]
fn the_commands_run_one_after_another() {
    let program = Program::new();
    let pages = ["README.md", "docs/umpiring.md", "docs/squares.md", "docs/lines-of-communication.md", "docs/qaam.md"];
    for line in pages.map(|page| blocks(page, "sh").concat()).concat().lines() {
        let pieces = line.split('"').enumerate();
        let words: Vec<&str> = pieces
            .flat_map(|(index, piece)| if index % 2 == 1 { vec![piece] } else { piece.split_whitespace().collect() })
            .collect();
        program.ok(&words[1..]);
    }
}

#[test]
fn the_scenarios_load() {
    for text in blocks("docs/scenarios.md", "toml") {
        bundled::load("docs/scenarios.md", text.as_bytes()).unwrap_or_else(|faults| panic!("{faults}"));
    }
}
