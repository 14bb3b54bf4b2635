//! The commands and files in the docs work as they are printed.

use std::collections::BTreeMap;

use galloper_club::bundled;

use crate::support::http::get;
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

fn attributes<'a>(page: &'a str, name: &str) -> Vec<&'a str> {
    page.split(&format!(" {name}=\"")).skip(1).filter_map(|rest| rest.split('"').next()).collect()
}

#[test]
fn the_program_serves_all_of_the_manual_and_every_link_to_it_or_in_it_leads_somewhere() {
    let program = Program::with_three_rivals();
    let server = program.serve();
    let helps = galloper_web::paths().into_iter().filter_map(galloper_web::help_for_path);
    let mut links = Vec::from_iter(helps.map(|link| ("a screen".to_owned(), link.replace("/manual/", ""))));
    let mut files = BTreeMap::new();
    while let Some((from, link)) = links.pop() {
        let (name, anchor) = link.split_once('#').unwrap_or((&link, ""));
        let name = if name.is_empty() { &from } else { name };
        let page = files.entry(name.to_owned()).or_insert_with(|| {
            let (status, page) = get(&format!("{}/manual/{name}", server.origin));
            assert_eq!(status, 200, "{from} links to {link}");
            let onward = [attributes(&page, "href"), attributes(&page, "src")].concat();
            let own = onward.into_iter().filter(|link| !link.starts_with('/') && !link.contains("://"));
            links.extend(own.map(|link| (name.to_owned(), link.to_owned())));
            page
        });
        assert!(anchor.is_empty() || attributes(page, "id").contains(&anchor), "{from} links to {link}");
    }
    for folder in ["", "pictures/"] {
        for file in std::fs::read_dir(in_repository(&format!("docs/{folder}"))).unwrap().map(Result::unwrap) {
            let name = format!("{folder}{}", file.file_name().display());
            assert!(file.path().is_dir() || files.contains_key(&name), "nothing leads to {name}");
        }
    }
}
