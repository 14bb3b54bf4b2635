//! A scenario's faults for someone who sees only forms: in the words of the boxes, and each with the way to its own.

use galloper_club::wording;
use galloper_engine::Guide;
use galloper_engine::Listing;
use galloper_scenario::Fault;
use galloper_scenario::draft::{Segment, name_of};
use galloper_view::prose;
use serde_json::{Value, json};

/// The file's keys that its boxes call something else. Any other goes by its own words.
const BOXES: [(&str, &str); 16] = [
    ("at", "Starts at"),
    ("oblongs", "Squares to one table"),
    ("last_turn", "The last turn"),
    ("figure_scale", "Men to a figure"),
    ("scale", "Men to a figure"),
    ("short", "For short"),
    ("first_square", "The top left one's number"),
    ("on", "On a roll of"),
    ("roll", "Dice"),
    ("for", "For each"),
    ("text", "The words"),
    ("to", "Who is told"),
    ("value", "Its number"),
    ("start", "Starts at"),
    ("in", "Formations"),
    ("like", "Otherwise like"),
];

pub struct FormFault {
    /// In the file.
    pub path: Vec<Value>,
    /// What it is in, such as "Reds, 1st Corps".
    pub whose: String,
    pub words: String,
    /// The part of the editor that has its box.
    pub query: String,
}

fn text(step: &Segment) -> String {
    match step {
        Segment::Key(key) => key.clone(),
        Segment::Index(index) => index.to_string(),
    }
}

/// The label of a mechanic or a type of unit at the start of a path into the rules, and the guide to its settings.
fn owner(path: &[Segment]) -> Option<(String, Guide)> {
    let [rules, concern, kind, ..] = path else { return None };
    if *rules != "rules".into() {
        None
    } else if *concern == "units".into() {
        Some((prose::capitalised(&text(kind)), Guide::of_unit_type()))
    } else {
        Listing::named(&format!("{}.{}", text(concern), text(kind)))
            .map(|it| (wording::rules::mechanic(it), Guide::of_mechanic(it)))
    }
}

/// What the forms call something that a fault gives in the file's terms. The umpire's own words stay as they are.
fn label(code: &str, path: &[Segment]) -> String {
    let key = code.split(" = ").next().filter(|_| code.contains(" = [") || code.contains(" = \"")).unwrap_or(code);
    let guides = owner(path).into_iter().flat_map(|(_, own)| [own, Guide::of_unit_type()]);
    let setting = guides.filter_map(|guide| guide.schema["properties"][key]["title"].as_str()).next().map(String::from);
    let is_a_key = key.chars().all(|letter| letter.is_ascii_lowercase() || letter == '_');
    let in_a_formula =
        matches!(path.last(), Some(Segment::Key(last)) if ["if", "value", "text"].contains(&&**last) && last != key);
    let boxed = BOXES.iter().find(|(own, _)| *own == key).map(|(_, label)| label.to_string());
    let plain = (is_a_key && (key.contains('_') || key != code || path.last() == Some(&key.into())))
        .then(|| wording::rules::label(key));
    let known = setting.or(Listing::named(key).map(wording::rules::mechanic)).or(boxed).or(plain);
    format!("“{}”", known.filter(|_| !in_a_formula).unwrap_or(code.into()))
}

/// A fault gives its cause and then its mend, which is left off if it is a piece of the file to be copied.
fn in_plain_words(fault: &Fault) -> String {
    let message = fault
        .message
        .strip_prefix("In the rules, `")
        .and_then(|rest| rest.split_once("`: "))
        .map_or(&*fault.message, |it| it.1);
    // What a rule's own keys should say is a choice in a box.
    let message = &message.replace("make it for = ", "run it for each ").replace("make it when = ", "make its moment ");
    let outside_code = |mend: &str| mend.split('`').step_by(2).collect::<String>();
    let is_a_sample =
        |mend: &str| ["= \"", "= [", "= {", "[", "like this:"].iter().any(|mark| outside_code(mend).contains(mark));
    let message = match message.split_once("; ") {
        Some((cause, mend)) if is_a_sample(mend) => format!("{cause}."),
        _ => message.replace(", such as [80, 120], here", ", such as 80, 120").replace("words in quotes", "words"),
    };
    let piece = |(index, piece): (usize, &str)| if index % 2 == 0 { piece.into() } else { label(piece, &fault.path) };
    prose::capitalised(&message.split('`').enumerate().map(piece).collect::<String>())
}

fn whose(path: &[Segment], file: &Value) -> String {
    if let Some((name, guide)) = owner(path) {
        let setting = path.get(3).map(|key| guide.entry(&text(key), &Value::Null).label);
        return setting.into_iter().fold(name, |name, setting| format!("{name}, “{setting}”"));
    }
    let (mut here, mut names) = (file, Vec::new());
    for step in path {
        here = match step {
            Segment::Key(key) => &here[key],
            Segment::Index(index) => &here[index],
        };
        names.extend(here["name"].is_string().then(|| name_of(here)));
    }
    names.join(", ")
}

fn query(path: &[Segment]) -> String {
    let words: Vec<String> = path.iter().map(text).collect();
    match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["sides", side, "forces", force, ..] => format!("tab=armies&side={side}&force={force}"),
        ["sides", ..] => "tab=armies".into(),
        ["map", "places", place, ..] => format!("place={place}"),
        ["map", "links", link, ..] => format!("link={link}"),
        ["map", ..] => "tab=map".into(),
        ["house_rules", rule, ..] => format!("tab=house&rule={rule}"),
        ["house_rules" | "counters", ..] => "tab=house".into(),
        _ => "tab=rules".into(),
    }
}

pub fn of(faults: &[Fault], file: &Value) -> Vec<FormFault> {
    let form_fault = |fault: &Fault| FormFault {
        path: fault.path.iter().map(|step| json!(step)).collect(),
        whose: whose(&fault.path, file),
        words: in_plain_words(fault),
        query: query(&fault.path),
    };
    faults.iter().map(form_fault).collect()
}
