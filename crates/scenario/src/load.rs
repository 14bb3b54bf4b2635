//! A whole scenario file, read part by part.

use galloper_engine::{InForce, Rulebook, Scenario, Setup};
use galloper_view::{Date, MapLook, Theatre, Turn, names};
use toml::de::DeTable;

use crate::node::{Node, Source, Table};
use crate::{Album, BundledRulebook, Faults, house, map, picture, rules, sides, text};

pub const KEYS: &[&str] = &[
    "title",
    "about",
    "rulebook",
    "last_turn",
    "figure_scale",
    "map",
    "sides",
    "rules",
    "counters",
    "house_rules",
    "variants",
];
const LARGEST_FILE: usize = 16 << 20;
const MOST_TURNS: u32 = 2_000;

/// Reads and checks a scenario, with these variants of its own or of its rulebook. `file` is what to call it in a fault.
pub fn load(
    file: &str,
    bytes: &[u8],
    rulebooks: &[BundledRulebook],
    variants: &[&str],
    album: Album,
) -> Result<Scenario, Faults> {
    let too_large = bytes.len() > LARGEST_FILE;
    let text = if too_large { String::new() } else { text::decode(bytes).text };
    let (mut document, errors) = DeTable::parse_recoverable(&text);
    crate::variants::lay_on(document.get_mut(), variants);
    let source = Source::new(file, &text, document.get_ref());
    errors.iter().for_each(|error| source.syntax_fault(error));
    if too_large {
        source.fault(0, format!("The file is larger than {} MB; is it the right one?", LARGEST_FILE >> 20));
    }
    let scenario =
        source.is_sound().then(|| read(&Table::root(&source, document.get_ref(), KEYS), rulebooks, variants, album));
    source.verdict(scenario.flatten())
}

fn read(file: &Table, rulebooks: &[BundledRulebook], variants: &[&str], album: Album) -> Option<Scenario> {
    let title = file.need("title", "title = \"Three Rivals\"").and_then(title).unwrap_or_default();
    let about = file.get("about").and_then(Node::text).unwrap_or_default();
    let mut theatre = Theatre { title: title.into(), about: about.trim().into(), ..Theatre::default() };
    let rules = rules::read(file, rulebooks, variants, &mut theatre);
    let ground = map::read(file)?;
    let pictured = file.get("map").and_then(|map| map.child("picture"));
    let (backdrop, picture) = pictured.and_then(|node| picture::read(node, &ground.map, album)).unzip();
    (theatre.map, theatre.backdrop) = (ground.map.clone(), backdrop);
    let look =
        file.get("map").and_then(|map| map.child("look")?.choice("look", &MapLook::ALL.map(|it| (it.word(), it))));
    theatre.look = if ground.map.grid.is_some() { MapLook::Dots } else { look.unwrap_or(theatre.look) };
    let armies = sides::read(file, &mut theatre, &ground, rules.as_ref().map(|rules| &rules.book));
    let mut rules = rules?;
    for fault in rules.book.faults(&theatre) {
        rules::fault(file, fault.mechanic, &fault.message);
    }
    theatre.dates = calendar(file, &rules.book, rules.last_turn.as_deref())?;
    rules.book.amend_calendar(&mut theatre.dates);
    rules.book.adopt(rules.clauses, &theatre);
    let house = house::read(file, &theatre, &rules.book, &armies);
    if !(house.counters.is_empty() && house.rules.is_empty()) {
        rules.book.add(InForce::new(&galloper_mechanics::house::LISTING, house));
    }
    Some(Scenario {
        setup: Setup { theatre, rules: rules.book }.into(),
        forces: armies.forces,
        officers: armies.officers,
        alliances: armies.alliances,
        picture: picture.map(|picture| picture.base64),
        money: armies.money,
        works: ground.works,
        variants: rules.variants,
    })
}

fn title(node: Node<'_>) -> Option<&str> {
    let title = node.text()?.trim();
    if title.is_empty() { node.refuse("The title is empty; give the scenario one.") } else { Some(title) }
}

/// Every turn up to the scenario's last, or else the rulebook's, or else until the calendar runs out.
fn calendar(file: &Table, rules: &Rulebook, usual_last: Option<&str>) -> Option<Vec<Date>> {
    let named = file.get("last_turn");
    let all = || (0..MOST_TURNS).map_while(|turn| rules.date(Turn(turn)));
    let Some(last) = named.map_or(Some(usual_last), |named| named.text().map(Some))? else {
        if rules.date(Turn(MOST_TURNS)).is_some() {
            file.fault(&format!("The calendar runs past {MOST_TURNS} turns; shorten it, or set `last_turn`."));
        }
        return Some(all().collect());
    };
    let wanted = names::fold(last);
    if let Some(end) = all().position(|date| names::fold(&date.label) == wanted) {
        return Some(all().take(end + 1).collect());
    }
    let first: Vec<String> = all().step_by(10).take(3).map(|date| format!("\"{}\"", date.label)).collect();
    if !first.is_empty() {
        let message = format!("The calendar has no turn \"{last}\"; write `last_turn` like {}.", first.join(" or "));
        named.map_or_else(|| file.fault(&message), |node| node.fault(&message));
    }
    None
}
