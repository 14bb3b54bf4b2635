//! The stored format changes only on purpose, and has keys where a reader has words. `format.txt` is its snapshot.

use std::collections::{BTreeMap, BTreeSet};

use galloper_engine::Listing;
use galloper_view::{Parts, SlotKind, Term, Verb};
use rayon::prelude::*;
use serde_json::Value;

use super::documents::{self, PLAYED};
use super::shape::{self, Field, IfMissing, Sample};
use crate::support::in_repository;
use crate::support::program::{Program, assert_has};
use crate::support::rehearsal::scenarios;

const SNAPSHOT: &str = "tests/it/saves/format.txt";

const HEADING: &str = "\
# The stored format. To renew this: GALLOPER_RENEW=1 cargo test --test it saves::format
# A field is OWNER.KEY, with [] for each list that its value is inside, and ? if it need not be there.
";

const ADVICE: &str = "\
A term, verb, part, mechanic, choice or ?-field that is only added (+) needs no migration, and nor does a field that play
had not met before. Anything else needs a step in crates/club/src/store/migrations, or campaigns that people have stored
will not open. Write that first, and then renew the snapshot:
    GALLOPER_RENEW=1 cargo test --test it saves::format";

fn schema(program: &Program) -> Vec<String> {
    let db = rusqlite::Connection::open(program.file("data/galloper.sqlite")).unwrap();
    let mut query = db.prepare("SELECT sql FROM sqlite_schema WHERE sql IS NOT NULL").unwrap();
    let line = |sql: String| {
        let words = sql.lines().flat_map(|line| line.split("--").next().unwrap().split_whitespace());
        format!("sql {}", Vec::from_iter(words).join(" "))
    };
    query.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).map(line).collect()
}

fn slot(kind: &SlotKind) -> String {
    match kind {
        SlotKind::Choice(terms) => Vec::from_iter(terms.iter().map(|term| term.0.key)).join("|"),
        SlotKind::List(kind) => format!("[{}]", slot(kind)),
        other => format!("{other:?}"),
    }
}

/// With the umpire's own, and house rules.
fn listings() -> Vec<&'static Listing> {
    let mut listings: Vec<_> = Listing::all().collect();
    for (_, scenario) in scenarios() {
        listings.extend(scenario.setup.rules.in_force().iter().map(|it| it.listing));
    }
    listings
}

/// All that is stored by name.
fn names() -> Vec<String> {
    let listings = listings();
    let verb = |verb: &&Verb| {
        format!("verb {}({})", verb.key, Vec::from_iter(verb.slots.iter().map(|it| slot(&it.kind))).join(", "))
    };
    let no_such_part = serde_json::from_str::<Parts>(r#"[{ "?": null }]"#).unwrap_err().to_string();
    let parts = no_such_part.split('`').skip(3).step_by(2).map(|name| format!("part {name}"));
    let terms = Term::all().map(|term| format!("term {}: {} blanks", term.0.key, term.words().matches("{}").count()));
    let mechanics = listings.iter().map(|it| format!("mechanic {}", it.name));
    let verbs = listings.iter().flat_map(|it| it.verbs.iter().chain(it.umpire_verbs)).map(verb);
    parts.chain(terms).chain(mechanics).chain(verbs).collect()
}

fn field_lines((field, sample): (&Field, &Sample)) -> Vec<String> {
    let name = format!("field {}.{}{}", field.owner, field.key, "[]".repeat(field.depth));
    let is_needed = field.depth == 0 && sample.if_missing() == IfMissing::Refuses;
    let own = format!("{name}{}: {}", if is_needed || field.depth > 0 { "" } else { "?" }, field.kind);
    // Parts and mechanics have lines of their own.
    let choices = if ["parts", "mechanics"].contains(&field.key) { Vec::new() } else { sample.choices() };
    let choices = (!choices.is_empty()).then(|| format!("choice {}", choices.join(" | ")));
    [own].into_iter().chain(choices).collect()
}

fn format_now() -> (u64, BTreeSet<String>) {
    let program = documents::gone_back();
    let export = documents::export(&program, "test");
    let others: Vec<_> = documents::thawed().into_iter().chain(documents::clubs_own(&export)).collect();
    let fields: Vec<_> = shape::samples(PLAYED.iter().chain(&others)).par_iter().flat_map(field_lines).collect();
    (export["version"].as_u64().unwrap(), schema(&program).into_iter().chain(names()).chain(fields).collect())
}

/// Other dice meet other things. So a field is missed only if it has to be there and its owner was met without it, and a
/// list of choices only if one that was met has taken over most of them.
fn is_missed(line: &str, now: &BTreeSet<String>) -> bool {
    let any_begins = |start: &str| now.iter().any(|own| own.starts_with(start));
    match line.split_once(' ') {
        Some(("field", _)) => {
            let name = line.split_once(": ").unwrap().0;
            let owner = name.rsplit_once('.').unwrap().0;
            !name.ends_with(['?', ']']) && any_begins(&format!("{owner}.")) && !any_begins(&format!("{name}:"))
        }
        Some(("choice", choices)) => now.iter().filter_map(|own| own.strip_prefix("choice ")).any(|own| {
            let (kept, gone): (Vec<_>, Vec<_>) =
                choices.split(" | ").partition(|choice| own.split(" | ").any(|it| it == *choice));
            kept.len() > gone.len()
        }),
        _ => true,
    }
}

#[test]
fn the_stored_format_is_that_of_the_snapshot() {
    let (version, now) = format_now();
    let text = std::fs::read_to_string(in_repository(SNAPSHOT)).unwrap_or_default();
    let (title, lines) = (format!("format {version}"), text.lines().filter(|line| !line.starts_with('#')));
    let then: BTreeSet<String> = lines.clone().skip(1).map(Into::into).collect();
    let (missed, unmet): (Vec<_>, Vec<_>) = then.difference(&now).partition(|line| is_missed(line, &now));
    let added = now.difference(&then).map(|line| format!("+ {line}\n"));
    let changes: String = missed.iter().map(|line| format!("- {line}\n")).chain(added).collect();
    let is_same_version = lines.take(1).eq([&title]);
    if std::env::var_os("GALLOPER_RENEW").is_some() {
        let kept = unmet.into_iter().filter(|_| is_same_version);
        let lines: String =
            BTreeSet::from_iter(now.iter().chain(kept)).into_iter().map(|it| format!("{it}\n")).collect();
        return std::fs::write(in_repository(SNAPSHOT), format!("{HEADING}{title}\n{lines}")).unwrap();
    }
    assert!(is_same_version && changes.is_empty(), "{SNAPSHOT} is not this {title}.\n\n{changes}\n{ADVICE}");
}

#[test]
fn no_two_wordings_share_a_key() {
    let mut by_key = BTreeMap::new();
    for term in Term::all() {
        let wording = (term.words(), term.0.is_mark);
        assert_eq!(*by_key.entry(term.0.key).or_insert(wording), wording, "two terms have the key {}", term.0.key);
    }
}

fn texts<'a>(value: &'a Value, found: &mut BTreeSet<&'a str>) {
    match value {
        Value::String(text) => drop(found.insert(text)),
        Value::Array(items) => items.iter().for_each(|item| texts(item, found)),
        Value::Object(fields) => fields.values().for_each(|item| texts(item, found)),
        _ => {}
    }
}

/// States, checkpoints and the journal are all that the audit reads. Fewer than three words may well be a name, and the
/// words of a verb or a choice may be in an order that a report quotes.
#[test]
fn no_state_or_journal_holds_the_words_of_a_report_so_rewording_changes_no_save_and_no_audit() {
    let mut stored = BTreeSet::new();
    PLAYED.iter().filter(|it| it.kind != "setup").for_each(|it| texts(&it.value, &mut stored));
    assert!(Term::all().filter(|term| stored.contains(term.0.key)).count() > 100, "too little was reported");
    let slots = listings().into_iter().flat_map(|it| it.verbs).flat_map(|verb| verb.slots);
    let choices: Vec<Term> =
        slots.flat_map(|slot| if let SlotKind::Choice(terms) = slot.kind { terms } else { &[] }).copied().collect();
    let sentences = Term::all().filter(|term| !choices.contains(term));
    let phrases = sentences.flat_map(|term| term.words().split("{}")).filter(|it| it.split_whitespace().count() > 2);
    let verbs = listings().into_iter().flat_map(|it| it.verbs.iter().chain(it.umpire_verbs));
    let as_written = |word: &'static str| word.split(['|', '?']).next().unwrap();
    let read_backs: Vec<_> =
        verbs.map(|verb| Vec::from_iter(verb.phrases[0].split(' ').map(as_written)).join(" ")).collect();
    let phrases = phrases.filter(|phrase| !read_backs.iter().any(|order| order.contains(phrase)));
    let found = |phrase| stored.iter().find(|text| text.contains(phrase)).map(|text| (phrase, text));
    assert_eq!(Vec::from_iter(phrases.filter_map(found)), []);
}

/// A setup is left aside, since its types are also those of the files that people write.
#[test]
fn a_field_that_is_missing_from_a_state_or_the_journal_is_never_made_up() {
    let samples = shape::samples(PLAYED.iter().filter(|it| it.kind != "setup"));
    let fields = samples.par_iter().filter(|(field, _)| field.depth == 0);
    let outcomes: Vec<_> = fields.map(|(field, sample)| (field.owner, field.key, sample.if_missing())).collect();
    assert!(outcomes.contains(&("world", "forces", IfMissing::Refuses)));
    let made_up: Vec<_> = outcomes.iter().filter(|(.., outcome)| matches!(outcome, IfMissing::MakesUp(_))).collect();
    assert!(made_up.is_empty(), "{made_up:?}");
}

#[test]
fn an_export_with_a_field_missing_is_refused_by_its_name() {
    let program = documents::gone_back();
    let whole = documents::export(&program, "test");
    for (table, column, owner, key) in [
        ("states", "state", "/world/forces/0/condition", "marks"),
        ("seats", "player", "", "standing_orders"),
        ("seats", "player", "/contact", "email"),
        ("clocks", "arrangements", "", "host_plays"),
        ("clocks", "timing", "", "is_paused"),
        ("clocks", "timing", "/round", "is_held"),
    ] {
        let mut export = whole.clone();
        export["checksum"] = Value::Null;
        let cell = &mut export["tables"][table][0][column];
        let mut document: Value = cell.as_str().unwrap().parse().unwrap();
        document.pointer_mut(owner).unwrap().as_object_mut().unwrap().remove(key).unwrap();
        *cell = document.to_string().into();
        program.put("edited.json", export.to_string());
        assert_has(&program.refused(&["import", "edited.json", "--name", "edited"]), &format!("missing field `{key}`"));
    }
}
