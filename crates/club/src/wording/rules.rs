//! The mix in force, the coalitions and the umpire's own counters.

use galloper_engine::Listing;
use galloper_engine::{Rulebook, Setting};
use galloper_view::{Theatre, View, prose};

/// A key of the file as a label, such as "Falls on".
pub fn label(key: &str) -> String {
    prose::capitalised(&key.replace(['_', '-'], " "))
}

/// Such as "Supply: train or forage".
pub fn mechanic(listing: &Listing) -> String {
    format!("{}: {}", label(listing.concern()), listing.kind().replace('-', " "))
}

/// Such as "falls on is 4", or "tank power is 200".
pub fn change(setting: &Setting) -> String {
    let skipped = if setting.path.starts_with("units.") { 1 } else { 2 };
    format!(
        "{} is {}",
        setting.path.split('.').skip(skipped).collect::<Vec<_>>().join(" ").replace('_', " "),
        setting.written()
    )
}

/// How the rules depart from their rulebook, apart from the mechanics in force.
pub fn departures(rules: &Rulebook, theatre: &Theatre) -> Vec<String> {
    let left_out = prose::and(
        rules
            .left_out
            .iter()
            .filter_map(|name| Listing::named(name))
            .map(|it| format!("{} ({})", it.kind().replace('-', " "), it.concern())),
    );
    let types =
        prose::and(rules.changes(theatre).iter().filter(|setting| setting.path.starts_with("units.")).map(change));
    [(format!("Left out of {}", rules.title), left_out), ("Among the types of unit".into(), types)]
        .into_iter()
        .filter(|(_, list)| !list.is_empty())
        .map(|(heading, list)| format!("{heading}: {list}."))
        .collect()
}

pub fn coalitions(view: &View) -> Vec<String> {
    let names = |members: &Vec<_>| prose::and(members.iter().map(|&side| &view.theatre.side(side).name));
    view.knowledge.coalitions.all().iter().map(|members| format!("{} are allies.", names(members))).collect()
}

/// Those, and the umpire's own counters that can be seen.
pub fn affairs(view: &View) -> Vec<String> {
    coalitions(view).into_iter().chain(view.shown().on(galloper_view::Topic::Counters).map(String::from)).collect()
}
