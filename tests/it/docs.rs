//! The commands and files in the docs work as they are printed.

use galloper_club::bundled;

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
    let pages = [
        "umpiring",
        "by-the-clock",
        "hosting",
        "computer",
        "squares",
        "lines-of-communication",
        "qaam",
        "territories",
        "fleets",
    ];
    let manual = pages.map(|page| blocks(&format!("docs/{page}.md"), "sh")).concat();
    for line in [blocks("README.md", "sh"), manual].concat().concat().lines() {
        let mut is_quoted = false;
        let ends_a_word = |letter| {
            is_quoted ^= letter == '"';
            letter == ' ' && !is_quoted
        };
        let words: Vec<String> = line.split(ends_a_word).skip(1).map(|word| word.replace('"', "")).collect();
        program.ok(&words.iter().map(String::as_str).collect::<Vec<_>>());
    }
}

#[test]
fn the_scenarios_load() {
    for text in blocks("docs/scenarios.md", "toml") {
        bundled::load("docs/scenarios.md", text.as_bytes()).unwrap_or_else(|faults| panic!("{faults}"));
    }
}
