//! Briefs.

use galloper_view::tabletop::{Plan, feet};
use galloper_view::{Brief, BriefParty, BriefUnit, PlaceId, Role, Theatre, View, prose};

use super::{contact, force, ground, order_of_battle};

/// Such as "Attacker: Whites, coming from Gura".
pub fn party(theatre: &Theatre, party: &BriefParty) -> String {
    let from = party.from.map(|place| format!(", coming from {}", theatre.place_name(place))).unwrap_or_default();
    format!("{}: {}{from}", prose::capitalised(party.role.word()), theatre.side(party.side).name)
}

/// A party's modifiers and other notes, a sentence each.
pub fn party_notes(theatre: &Theatre, party: &BriefParty) -> Vec<String> {
    let modifiers = party.modifiers.iter().map(|modifier| format!("{:+} {}.", modifier.value, modifier.why));
    let total = (party.modifiers.len() > 1).then(|| format!("{:+} in all.", party.modifier()));
    modifiers.chain(total).chain(party.notes.iter().map(|note| note.sentence(theatre))).collect()
}

/// A unit's modifiers as one figure and then one by one, if there are any.
pub fn unit_modifiers(party: &BriefParty, entry: &BriefUnit) -> Option<String> {
    let each: Vec<String> =
        party.modifiers.iter().chain(&entry.modifiers).map(|it| format!("{:+} {}", it.value, it.why)).collect();
    (!entry.modifiers.is_empty()).then(|| format!("fights at {:+} ({})", party.modifier_of(entry), each.join(", ")))
}

/// What the reader of a brief already knew of the enemy in it.
pub fn known_enemy(view: &View, brief: &Brief, party: &BriefParty) -> Vec<String> {
    let is_near = |at: PlaceId| at == brief.place || Some(at) == party.from;
    let forces = view
        .forces()
        .map(|(_, it)| it)
        .filter(|it| it.side == party.side && it.at.is_some_and(is_near) && !view.has_left(it));
    let mut known: Vec<String> = forces.map(|it| format!("{} was {}.", it.name, force(view, it))).collect();
    known.extend(view.contacts().filter(|it| is_near(it.at)).map(|it| contact(view, it) + "."));
    known.extend(known.is_empty().then(|| "You know nothing of his strength.".into()));
    known
}

/// Who holds the battle's place and what it has. A commander may be out of date about that.
pub fn battleground(view: &View, brief: &Brief) -> String {
    if let Some(ground) = &brief.ground {
        return ground.sentence(view.theatre);
    }
    let Some(place) = brief.stake() else { return "Any that you like, since no place is at stake.".into() };
    let ground = ground(view, place);
    let state = if view.seat.is_some() && brief.challenge.is_none() {
        format!("As you last knew it: {ground}")
    } else {
        prose::capitalised(&ground)
    };
    format!("{} {state}.", view.theatre.map.place(brief.place).notes).trim_start().into()
}

pub fn tabletop(brief: &Brief) -> String {
    match (&brief.scenario, brief.challenge) {
        (Some(mission), Some(_)) => format!("{}; the mission is: {mission}", prose::capitalised(&brief.tabletop)),
        (None, Some(_)) => format!("{}, with any mission that you agree on", prose::capitalised(&brief.tabletop)),
        (scenario, None) => format!("{}; {}", brief.tabletop, scenario.as_deref().unwrap_or("no scenario is named")),
    }
}

/// What is on a table, and what has yet to go on it.
pub fn features(plan: &Plan) -> Vec<String> {
    let unplaced =
        plan.unplaced.iter().map(|rolled| format!("Still to place, number {}: {}.", rolled.number, rolled.described()));
    let posts = plan
        .posts
        .iter()
        .map(|(name, _, [east, south])| format!("{name} stands at {east}\" east and {south}\" south."));
    let set_up = if plan.unplaced.is_empty() { plan.cropped() } else { plan.pieces.clone() };
    set_up.iter().map(|piece| prose::capitalised(&piece.described()) + ".").chain(unplaced).chain(posts).collect()
}

/// The table's size, where the sides set up, and who is placing terrain.
pub fn deployment(theatre: &Theatre, brief: &Brief, plan: &Plan) -> String {
    let (size, name) =
        (plan.in_use().size.map(feet), |role: Role| &theatre.side(brief.parties[role.index()].side).name);
    let crop = plan.crop.map(|crop| {
        format!(", from {}\" east and {}\" south of the whole field's corner", crop.corner[0], crop.corner[1])
    });
    let zones = plan.entries.first().map(|edge| {
        let [near, far] = plan.depths.map(feet);
        format!(
            " {} sets up within {near} of the {} edge, and {} at least {far} from it.",
            name(Role::Attacker),
            edge.word(),
            name(Role::Defender)
        )
    });
    let placer = plan
        .placer
        .map(|(role, left)| format!(" {} is to place {}.", name(role), prose::count(left, "feature", "features")));
    format!(
        "{} by {}{}.{}{}",
        size[0],
        size[1],
        crop.unwrap_or_default(),
        zones.unwrap_or_default(),
        placer.unwrap_or_default()
    )
}

/// A brief as plain text.
pub fn brief(view: &View, brief: &Brief) -> String {
    let theatre = view.theatre;
    let mut lines = vec![
        format!("{}, {}", prose::capitalised(&brief.title(theatre)), theatre.date(brief.turn).label),
        brief.occasion.sentence(theatre),
        format!("The ground: {}", battleground(view, brief)),
        format!("On the table: {}.", tabletop(brief)),
    ];
    if let Some(plan) = &brief.plan {
        lines.push(format!("The table: {}", deployment(theatre, brief, plan)));
        lines.extend(features(plan).into_iter().map(|feature| format!("  {feature}")));
    }
    for side in Role::BOTH.map(|role| &brief.parties[role.index()]) {
        if side.hidden {
            lines.push(format!("\n{}\n  {}", party(theatre, side), known_enemy(view, brief, side).join("\n  ")));
            continue;
        }
        lines.push(format!(
            "\n{} ({})",
            party(theatre, side),
            theatre.tally(side.units.iter().map(|entry| &entry.unit))
        ));
        for force in side.units.chunk_by(|a, b| a.force_name == b.force_name) {
            let name = &force[0].force_name;
            lines.push(format!("  {}", order_of_battle::force(name, &side.officers)));
            for (rung, entry) in
                order_of_battle::ladder(view, name, force.iter().map(|entry| &entry.unit), &side.officers)
                    .iter()
                    .zip(force)
            {
                let (unit, kind) = (rung.unit, &theatre.unit_type(rung.unit.kind).name);
                let models = Some(theatre.in_models(unit)).filter(|models| *models != theatre.tally([unit]));
                let rest = Vec::from_iter(models.into_iter().chain(unit_modifiers(side, entry))).join("; ");
                let line = format!("{} ({kind}, {}): {rest}", unit.name, theatre.tally([unit]));
                lines.extend(rung.lines(4, line.trim_end_matches([':', ' ']).into()));
            }
        }
        lines.extend(party_notes(theatre, side).into_iter().map(|note| format!("  {note}")));
    }
    lines.join("\n")
}
