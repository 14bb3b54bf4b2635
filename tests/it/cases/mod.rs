//! Runs the plain-text cases in `cases/`, whose form is given in `cases/README.md`.

mod expect;
pub mod table;

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::support::in_repository;
use crate::support::rehearsal::every_mix;

pub struct Case {
    file: PathBuf,
    title: String,
    covers: Vec<String>,
    /// With their line numbers.
    steps: Vec<(usize, String)>,
}

fn cases() -> Vec<Case> {
    let folders = std::fs::read_dir(in_repository("cases")).unwrap().map(|entry| entry.unwrap().path());
    let files = folders.filter(|path| path.is_dir()).flat_map(|folder| std::fs::read_dir(folder).unwrap());
    let mut cases: Vec<Case> = Vec::new();
    for file in files.map(|entry| entry.unwrap().path()).collect::<BTreeSet<_>>() {
        let text = std::fs::read_to_string(&file).unwrap();
        let lines =
            (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
        for (number, line) in lines {
            if let Some(title) = line.strip_prefix("case ") {
                cases.push(Case { file: file.clone(), title: title.into(), covers: Vec::new(), steps: Vec::new() });
                continue;
            }
            let case = cases.last_mut().filter(|case| case.file == file).expect("a file begins with `case`");
            match line.strip_prefix("covers ") {
                Some(clauses) => case.covers.extend(clauses.split_whitespace().map(String::from)),
                None => case.steps.push((number, line.into())),
            }
        }
    }
    cases
}

#[test]
fn every_case_holds() {
    let (mut cases, wanted) = (cases(), std::env::var("GALLOPER_CASES").unwrap_or_default());
    cases.retain(|case| case.file.to_string_lossy().contains(&wanted));
    let failed = |case: &Case| {
        table::play(&case.steps).err().map(|why| format!("{}:{why}\n  in \"{}\"", case.file.display(), case.title))
    };
    let failures: Vec<String> = cases.iter().filter_map(failed).collect();
    assert!(failures.is_empty(), "{} of {} cases fail:\n\n{}", failures.len(), cases.len(), failures.join("\n\n"));
}

#[test]
fn every_clause_has_a_case_and_every_case_a_clause() {
    let cases = cases();
    let covered: BTreeSet<String> = cases.iter().flat_map(|case| case.covers.clone()).collect();
    let rulebooks = every_mix().map(|(_, scenario)| scenario);
    let clauses: BTreeSet<String> = rulebooks
        .flat_map(|it| it.setup.rules.clauses(&it.setup.theatre))
        .map(|clause| clause.id)
        .chain(["MIX".into()])
        .collect();
    assert_eq!(clauses.difference(&covered).collect::<Vec<_>>(), [""; 0], "clauses with no case");
    assert_eq!(covered.difference(&clauses).collect::<Vec<_>>(), [""; 0], "cases name clauses that no rulebook has");
    for case in cases {
        let checks = case.steps.iter().any(|(_, line)| line.starts_with("expect ") || line.starts_with("refuse "));
        assert!(checks && !case.covers.is_empty(), "\"{}\" must cover a clause and expect something", case.title);
    }
}
