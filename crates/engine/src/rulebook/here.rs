//! What a clause can say of the scenario that it is played in: its places, its measures and its calendar.

use galloper_view::{Date, FeatureKind, LinkKind, Shape, Site, Theatre, prose};
use serde_json::{Value, json};

/// Such as "Winter", if the turns are named for seasons.
fn season(date: Option<&Date>) -> Option<&str> {
    date.and_then(|date| date.label.strip_suffix(&format!(" {}", date.year)).filter(|name| !name.contains(',')))
}

fn calendar(dates: &[Date]) -> Value {
    let rest = dates.iter().position(|date| date.rest);
    let near_rest = |step: isize| season(dates.get(rest?.checked_add_signed(step)?));
    let is_by_days = dates.iter().all(|date| date.ends_day || date.rest);
    json!({
        "first_turn": dates.first().map(|date| &date.label),
        "last_turn": dates.last().map(|date| &date.label),
        "length": prose::count(dates.len() as i64, "turn", "turns"),
        "turn": if is_by_days { "day" } else { "turn" },
        "nights": dates.iter().any(|date| date.night),
        "rests": rest.is_some(),
        "rest": near_rest(0).unwrap_or("the turn of rest"),
        "before_rest": near_rest(-1).unwrap_or("the season"),
        "after_rest": near_rest(1).unwrap_or("each new season"),
    })
}

fn ground(theatre: &Theatre) -> Value {
    let map = &theatre.map;
    let named = |kind| map.scenery.iter().filter(move |it| it.kind == kind).filter_map(|it| it.name.as_deref());
    let the = |name: &str| if name.to_lowercase().starts_with("the ") { name.into() } else { format!("the {name}") };
    let great_river = map.links.iter().any(|link| link.is_river());
    let shape = map.grid.as_ref().map(|grid| grid.lattice.shape);
    let [square, squares] = match shape {
        None => ["place", "places"],
        Some(Shape::Hexes) => ["hex", "hexes"],
        Some(_) => ["square", "squares"],
    };
    let example = map.ids().find(|&place| map.place(place).site == Site::Square && map.province(place).is_some());
    let base = |side| format!("{} for {}", theatre.place_name(theatre.side(side).base), theatre.side(side).name);
    json!({
        "grid": shape.is_some(),
        "hexes": shape == Some(Shape::Hexes),
        "squared": square == "square",
        "oblongs": map.grid.as_ref().is_some_and(|grid| grid.oblong.is_some()),
    "square": square,
        "squares": squares,
        "square_in_a_province": example.map(|place| theatre.place_name(place)),
        "bases": theatre.rivals().map(base).collect::<Vec<_>>(),
        "great_river": great_river.then(|| named(FeatureKind::GreatRiver).next().map_or("the great river".into(), the)),
        "rivers": named(FeatureKind::River).map(the).collect::<Vec<_>>(),
        "railways": map.links.iter().any(|link| link.kind == LinkKind::Rail),
        "edges": map.named().any(|place| map.place(place).site == Site::Edge),
    })
}

fn troops(theatre: &Theatre) -> Value {
    let types = || theatre.unit_types.iter();
    let on_the_table = types().filter(|kind| !kind.models.is_empty()).map(|kind| {
        format!(
            "{} is {} {}, or {}",
            kind.name,
            kind.strength,
            kind.apart.as_ref().unwrap_or(&theatre.measure),
            kind.in_models(kind.full())
        )
    });
    let values = types().filter(|kind| kind.value > 0).map(|kind| format!("{} for {}", kind.value, kind.name));
    json!({
        "measure": theatre.measure,
        "currency": theatre.currency.as_deref().unwrap_or("points"),
        "full_units": on_the_table.collect::<Vec<_>>().join("; "),
        "values": values.collect::<Vec<_>>(),
        "fewest": types().filter_map(|kind| kind.fewest).min(),
    })
}

pub fn facts(theatre: &Theatre) -> Value {
    let parts = [calendar(&theatre.dates), ground(theatre), troops(theatre)];
    parts.iter().filter_map(Value::as_object).flatten().map(|(key, fact)| (key, fact.clone())).collect()
}
