//! The rulebook that a scenario names, with the scenario's `[rules]` laid over it.

mod mixing;
mod scaling;

use galloper_engine::{Clause, InForce, Listing, Rulebook};
use galloper_view::{Theatre, UnitType, names};
pub use mixing::{BundledRulebook, laid_over};
use mixing::{GENERAL, lay_over};
use serde::de::DeserializeOwned;
use toml::Value;

use crate::draft::Segment;
use crate::node::{Table, unknown};

pub struct Rules {
    /// All but its house rules and its clauses, which speak of the map and the armies and so are added after them.
    pub book: Rulebook,
    pub clauses: Vec<Clause>,
    pub last_turn: Option<String>,
    pub variants: Vec<(String, String)>,
}

/// Gives the theatre its types of unit, its measure, its currency and the usual look of its map.
pub fn read(file: &Table, rulebooks: &[BundledRulebook], chosen: &[&str], theatre: &mut Theatre) -> Option<Rules> {
    let named = file.need("rulebook", &format!("rulebook = \"{}\"", rulebooks.first()?.0))?;
    let original: toml::Table =
        named.choice("rulebook", rulebooks)?.parse().map_err(|error| named.fault(&format!("{error}"))).ok()?;
    let changes = file.get("rules").and_then(|changes| {
        let advice = "`rules` needs tables of settings, such as [rules.supply.trace].";
        changes.decode::<toml::Table>().map_err(|_| changes.fault(advice)).ok()
    });
    let changes = changes.unwrap_or_default();
    let original = mixing::in_own_measure(original, &changes);
    let mut book = original.clone();
    lay_over(&mut book, changes);
    let variants = vary(file, &mut book, chosen);
    let loans = mixing::borrow(&mut book, &original, rulebooks);
    complete_units(file, &mut book);
    let mechanics = mechanics(file, &book);
    let words = |key: &str| setting::<String>(file, key, book.get(key)?);
    let units = book.get("units").and_then(Value::as_table).into_iter().flatten();
    let unit_type = |(name, kind): (&String, _)| {
        Some(UnitType { name: name.clone(), ..setting(file, &format!("units.{name}"), kind)? })
    };
    let unit_types: Vec<Option<UnitType>> = units.map(unit_type).collect();
    let unit_types: Vec<UnitType> = unit_types.into_iter().collect::<Option<_>>()?;
    let mut clauses: Vec<Clause> = setting(file, "clauses", book.get("clauses")?)?;
    let mut rulebook = Rulebook::new(words("title")?, words("credit")?, words("tabletop")?, mechanics?);
    for (mechanic, lender) in &loans {
        let (title, theirs): (String, Vec<Clause>) =
            (setting(file, "title", lender.get("title")?)?, setting(file, "clauses", lender.get("clauses")?)?);
        let borrowed = theirs.into_iter().filter(|clause| clause.of.as_deref() == Some(mechanic.name));
        clauses
            .extend(borrowed.map(|clause| Clause { section: format!("{}, from {title}", clause.section), ..clause }));
        rulebook.borrowed.push((mechanic.name.into(), Some(title)));
    }
    let added = rulebook.mix().filter(|it| mixing::settings(&original, it).is_none() && rulebook.is_its_own(it));
    let added: Vec<_> = added.map(|it| (it.name.into(), None)).collect();
    rulebook.borrowed.extend(added);
    rulebook.out_of_range(&unit_types).iter().for_each(|(path, message)| fault(file, path, message));

    rulebook.small_tabletop = words("small_tabletop");
    rulebook.changed = mixing::changes(&book, &original, &loans);
    let is_left_out =
        |it: &&Listing| mixing::settings(&original, it).is_some() && mixing::settings(&book, it).is_none();
    rulebook.left_out = Listing::all().filter(is_left_out).map(|it| it.name.into()).collect();
    (theatre.measure, theatre.currency, theatre.unit_types) = (words("measure")?, words("currency"), unit_types);
    theatre.look = book.get("map_look").and_then(|look| setting(file, "map_look", look)).unwrap_or_default();
    Some(Rules { book: rulebook, clauses, last_turn: words("last_turn"), variants })
}

/// Lays the `chosen` of the rulebook's variants over it, and returns them all, each with what it does.
fn vary(file: &Table, book: &mut toml::Table, chosen: &[&str]) -> Vec<(String, String)> {
    #[derive(serde::Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Variant {
        does: String,
        rules: toml::Table,
    }
    let mut variants: std::collections::BTreeMap<String, Variant> =
        book.remove("variants").and_then(|all| setting(file, "variants", &all)).unwrap_or_default();
    // The scenario's own are in the file by now.
    for (id, does) in crate::variants::listed(file) {
        variants.entry(id).or_insert(Variant { does, rules: toml::Table::new() });
    }
    for asked in chosen {
        match variants.iter().find(|(id, _)| names::fold(id) == names::fold(asked)) {
            Some((_, variant)) => lay_over(book, variant.rules.clone()),
            None if variants.is_empty() => file.fault("These rules have no variants; leave that out."),
            None => file.fault(&unknown("variant", asked, &variants.keys().map(String::as_str).collect::<Vec<_>>())),
        }
    }
    variants.into_iter().map(|(id, variant)| (id, variant.does)).collect()
}

/// A unit type that is `like` another has whatever settings of that one's it does not give itself.
fn complete_units(file: &Table, book: &mut toml::Table) {
    let Some(Value::Table(units)) = book.get_mut("units") else { return };
    let models = units.clone();
    for (name, own) in units.iter_mut().filter_map(|(name, own)| Some((name, own.as_table_mut()?))) {
        let Some(like) = own.remove("like") else { continue };
        let known: Vec<&str> =
            models.iter().filter(|(_, model)| model.get("like").is_none()).map(|(name, _)| name.as_str()).collect();
        let like = like.as_str().unwrap_or_default();
        match models.get(like).filter(|_| known.contains(&like)).and_then(Value::as_table) {
            Some(model) => *own = model.clone().into_iter().chain(own.clone()).collect(),
            None => fault(file, &format!("units.{name}.like"), &unknown("unit type", like, &known)),
        }
    }
}

/// Notes a fault in the setting at a dotted path, on the line of the scenario that comes closest to it.
pub fn fault(file: &Table, path: &str, message: &str) {
    let message = format!("In the rules, `{path}`: {}.", message.trim_end_matches('.'));
    let mut node = file.get("rules").or(file.get("rulebook"));
    for key in path.split(['.', '[']) {
        node = node.map(|node| node.child(key).unwrap_or(node));
    }
    let keys = path.split(['.', '[', ']']).filter(|key| !key.is_empty());
    let steps = keys.map(|key| key.parse().map_or(key.into(), Segment::Index));
    file.fault_at(std::iter::once("rules".into()).chain(steps).collect(), node, message);
}

fn mechanics(file: &Table, book: &toml::Table) -> Option<Vec<InForce>> {
    let mut mechanics = Vec::new();
    for (concern, chosen) in book.iter().filter(|(key, _)| !GENERAL.contains(&key.as_str())) {
        let kinds: Vec<&str> = Listing::all().filter(|it| it.concern() == concern).map(Listing::kind).collect();
        let mut refuse = |path: &str, message: &str| {
            fault(file, path, message);
            mechanics.push(None);
        };
        match chosen.as_table() {
            _ if kinds.is_empty() => {
                refuse(concern, &unknown("concern", concern, &[Listing::concerns(), vec!["units"]].concat()));
            }
            None if chosen.as_str() == Some("none") => {}
            None => refuse(concern, &format!("write a table such as [rules.{concern}.{}], or \"none\"", kinds[0])),
            Some(chosen) if chosen.values().filter(|it| it.is_table()).count() > 1 && !Listing::is_a_list(concern) => {
                refuse(concern, "it takes one mechanic; remove the others");
            }
            Some(chosen) => {
                for (kind, settings) in chosen {
                    let name = format!("{concern}.{kind}");
                    if !kinds.contains(&kind.as_str()) {
                        fault(file, &name, &unknown("mechanic", kind, &kinds));
                        mechanics.push(None);
                    } else if settings.as_str() != Some("none") {
                        mechanics.push(setting(
                            file,
                            "",
                            &Value::Table([(name, settings.clone())].into_iter().collect()),
                        ));
                    }
                }
            }
        }
    }
    mechanics.into_iter().collect()
}

fn setting<T: DeserializeOwned>(file: &Table, path: &str, value: &Value) -> Option<T> {
    let explain = |error: serde_path_to_error::Error<toml::de::Error>| {
        fault(file, format!("{path}.{}", error.path()).trim_matches('.'), &in_plain_words(error.inner().message()));
    };
    serde_path_to_error::deserialize(value.clone()).map_err(explain).ok()
}

/// Serde speaks of Rust's types, which mean nothing to an umpire.
fn in_plain_words(message: &str) -> String {
    let phrases = [
        ("unknown field", "there is no setting"),
        ("unknown variant", "there is no choice"),
        ("missing field", "add the setting"),
        ("invalid type: ", "it cannot be the "),
        ("invalid value: ", "it cannot be the "),
        (", expected", "; use"),
        ("a nonzero u8", "a whole number from 1 to 255"),
        ("a nonzero u16", "a whole number above 0"),
        ("a nonzero u32", "a whole number above 0"),
        ("use u8", "use a whole number from 0 to 255"),
        ("use i8", "use a whole number from -128 to 127"),
        ("use u16", "use a whole number from 0 to 65535"),
        ("use i16", "use a whole number"),
        ("use u32", "use a whole number, 0 or more"),
        ("a boolean", "true or false"),
        ("a string", "words in quotes"),
    ];
    phrases.iter().fold(message.trim().into(), |message, (technical, plain)| message.replace(technical, plain))
}
