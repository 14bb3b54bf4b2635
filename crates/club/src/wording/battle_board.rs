//! The battle board in words.

use galloper_view::battle_board::Melee;
use galloper_view::{Role, Theatre, View, prose};

pub fn score(theatre: &Theatre, melee: &Melee, role: Role) -> String {
    let (line, markers) = (melee.line(role), prose::count(melee.markers(role), "marker", "markers"));
    format!(
        "{}: {markers} and {}, {} in all",
        theatre.side(line.side).name,
        prose::count(line.stands.len() as i64, "stand", "stands"),
        melee.score(role)
    )
}

pub fn heading(theatre: &Theatre, melee: &Melee) -> String {
    let place = theatre.place_name(melee.place);
    match melee.winner {
        Some(winner) => format!("The melee at {place} is won by {}", theatre.side(melee.line(winner).side).name),
        None => format!("The melee at {place}, round {}", melee.rounds.len() + 1),
    }
}

/// If there is one to be seen.
pub fn board(view: &View) -> Option<String> {
    let (theatre, melee) = (view.theatre, view.knowledge.parts.get::<Melee>()?);
    let mut lines = vec![heading(theatre, melee)];
    for (role, line) in Role::BOTH.into_iter().zip(&melee.lines) {
        lines.push(format!("  {}", score(theatre, melee, role)));
        for (index, stand) in line.stands.iter().enumerate() {
            let named = line
                .named
                .filter(|&(named, _)| named == index)
                .map(|(_, is_helped)| if is_helped { ", named with a general" } else { ", named" });
            let state = named.or(stand.is_sent_to_rally.then_some(", sent to rally")).unwrap_or_default();
            lines.push(format!("    {}. {} at {}{state}", index + 1, stand.name, melee.value(role, (index, false))));
        }
    }
    Some(lines.join("\n"))
}
