//! The form for a battle's result. Who won and what was lost are in sight, and the rest is folded away.

use galloper_club::tabletop::result_sheet::{read_margin, read_officers};
use galloper_club::tabletop::unit_result::{self, UnitResult};
use galloper_engine::Game;
use galloper_engine::world::{BattleResult, Decision, Margin, OfficerChange};
use galloper_view::{Brief, BriefParty, BriefUnit, Fate, PlaceId, Post, Refusal, Role, Theatre, refuse};
use maud::{Markup, html};

use crate::Visit;

const DECISIONS: [(&str, Decision); 4] = [
    ("attacker", Decision::Won(Role::Attacker)),
    ("defender", Decision::Won(Role::Defender)),
    ("draw", Decision::Drawn),
    ("tomorrow", Decision::GoesOn),
];

fn unit_field(what: &str, entry: &BriefUnit) -> String {
    format!("{what}/{}/{}", entry.force_name, entry.unit.name)
}

fn score_field(role: Role) -> String {
    format!("score/{}", role.word())
}

fn units(brief: &Brief) -> impl Iterator<Item = &BriefUnit> {
    brief.parties.iter().flat_map(|party| &party.units)
}

/// Nothing that has been filled in is left out of sight, where it would be sent unknowingly.
fn fold(heading: &str, fields: &[&str], draft: &Visit, inside: &Markup) -> Markup {
    let is_filled =
        |(name, value): &(String, String)| !value.is_empty() && fields.iter().any(|it| name.starts_with(it));
    html! { details data-fold=(fields[0]) open[draft.fields.iter().any(is_filled)] { summary { (heading) } (inside) } }
}

pub fn fields(game: &Game, brief: &Brief, draft: &Visit) -> Markup {
    let theatre = game.theatre();
    let name = |role: Role| &*theatre.side(brief.parties[role.index()].side).name;
    let is_possible = |(_, decision): &(_, Decision)| *decision != Decision::GoesOn || game.rules().has_second_days();
    let scores = html! { div.fields.pair { @for role in Role::BOTH {
        @let field = score_field(role);
        label { "Score of " (name(role)) input type="number" inputmode="numeric" min="0" name=(field) value=(draft.field(&field)); }
    } }
    };
    let score = html! {
        (scores)
        label { "The victory was"
            select name="margin" {
                option value="" { "not measured" }
                @for word in Margin::ALL.map(Margin::word) { option selected[draft.field("margin") == word] { (word) } }
            }
        }
    };
    let has_officers = brief.parties.iter().any(|party| !party.officers.is_empty());
    html! {
        fieldset.ticks.endings {
            legend { "How it ended" }
            @for (value, decision) in DECISIONS.into_iter().filter(is_possible) {
                label {
                    input type="radio" name="winner" value=(value) checked[draft.field("winner") == value] required;
                    @match decision { Decision::Won(role) => { "Won by " (name(role)) }, Decision::GoesOn if theatre.keeps_hours() => "It goes on next turn", Decision::GoesOn => "It goes on tomorrow", _ => "Drawn" }
                }
            }
        }
        @if brief.challenge.is_some() { (scores) (in_a_game(theatre, brief, draft)) } @else {
            (losses(game, brief, draft))
            (fold("The score and the margin", &["score/", "margin"], draft, &score))
            (fold("Kills, and units that took no part", &["kills/", "out/"], draft, &deeds(theatre, brief, draft)))
            @if has_officers { (fold("Commanders", &["commander/"], draft, &html! { @for party in &brief.parties { (officers(party, draft)) } })) }
            (fold("The retreat", &["retreat"], draft, &retreat(theatre, brief, draft)))
        }
    }
}

/// A table for each side, with a row for each unit.
fn by_unit(theatre: &Theatre, brief: &Brief, headings: &[&str], cells: impl Fn(&BriefUnit) -> Markup) -> Markup {
    html! {
        div.parties { @for party in &brief.parties {
            table.party { @for force in party.units.chunk_by(|a, b| a.force_name == b.force_name) {
                tbody {
                    tr {
                        th scope="col" { (galloper_atlas::badge(theatre, party.side)) (&*force[0].force_name) }
                        @for heading in headings { th.figure.quiet scope="col" { (heading) } }
                    }
                    @for entry in force { tr { td { (&*entry.unit.name) " " span.quiet { (theatre.in_models(&entry.unit)) } } (cells(entry)) } }
                }
            } }
        } }
    }
}

fn number_box(what: &str, label: &str, entry: &BriefUnit, draft: &Visit) -> Markup {
    let field = unit_field(what, entry);
    html! {
        td.figure {
            input type="number" inputmode="numeric" min="0" name=(field) value=(draft.field(&field))
            aria-label={ (label) " " (&*entry.unit.name) " of " (&*entry.force_name) };
        }
    }
}

fn losses(game: &Game, brief: &Brief, draft: &Visit) -> Markup {
    let (theatre, keeps_prisoners) = (game.theatre(), game.rules().keeps_prisoners());
    let cells = |entry: &BriefUnit| {
        let can_be_taken = theatre.unit_type(entry.unit.kind).apart.is_none();
        html! {
            (number_box("lost", "Lost by", entry, draft))
            @if keeps_prisoners { @if can_be_taken { (number_box("taken", "Prisoners from", entry, draft)) } @else { td {} } }
        }
    };
    let in_measure = draft.field("counted") == "measure";
    html! {
        @if units(brief).any(|entry| unit_result::is_scaled(theatre, &entry.unit)) {
            fieldset.ticks {
                legend { "Losses, before any recovery, counted" }
                label { input type="radio" name="counted" value="models" checked[!in_measure]; "In models" }
                label { input type="radio" name="counted" value="measure" checked[in_measure]; "In " (theatre.measure) }
            }
        } @else { p.hint { "Losses in " (theatre.measure) ", before any recovery." } }
        (by_unit(theatre, brief, &["lost", "captured"][..1 + usize::from(keeps_prisoners)], cells))
        p.hint { "A unit left blank lost nothing." @if keeps_prisoners { " Prisoners are on top of the losses, and guns go by the gun." } }
    }
}

fn tick_box(what: &str, meaning: &str, entry: &BriefUnit, draft: &Visit) -> Markup {
    let field = unit_field(what, entry);
    html! {
        td.figure {
            input type="checkbox" name=(field) value="1" checked[draft.filled(&field).is_some()]
            aria-label={ (&*entry.unit.name) " of " (&*entry.force_name) " " (meaning) };
        }
    }
}

fn deeds(theatre: &Theatre, brief: &Brief, draft: &Visit) -> Markup {
    by_unit(theatre, brief, &["kills", "no part"], |entry| {
        html! { (number_box("kills", "Kills by", entry, draft)) (tick_box("out", "took no part", entry, draft)) }
    })
}

/// In a game between rosters any loss is a unit put out of action.
fn in_a_game(theatre: &Theatre, brief: &Brief, draft: &Visit) -> Markup {
    let cells = |entry: &BriefUnit| {
        html! {
            (number_box("kills", "Kills by", entry, draft))
            (tick_box("lost", "was put out of action", entry, draft))
            (tick_box("out", "took no part", entry, draft))
        }
    };
    html! {
        div.rostered { (by_unit(theatre, brief, &["kills", "out of action", "sat out"], cells)) }
        p.hint { "A unit left blank took part, had no kills, and came through." }
    }
}

fn officers(party: &BriefParty, draft: &Visit) -> Markup {
    let forces = party.units.chunk_by(|a, b| a.force_name == b.force_name);
    let posts: Vec<Post> = forces
        .flat_map(|force| {
            Post::all_in(&force[0].force_name, force.iter().map(|entry| entry.unit.formations().to_vec()))
        })
        .collect();
    html! {
        div.fields { @for officer in party.officers.iter().filter(|officer| officer.is_active()) {
            @let field = format!("commander/{}", officer.name);
            @let option = |what: &str, words: &str| {
                let value = format!("{}: {what}", officer.name);
                html! { option value=(value) selected[draft.field(&field) == value] { (words) } }
            };
            label { (&*officer.name)
                select name=(field) {
                    option value="" { "is as he was" }
                    @for fate in Fate::ALL.into_iter().filter(|&fate| fate != officer.fate) { (option(fate.word(), &format!("is {}", fate.word()))) }
                    @for post in posts.iter().filter(|&post| officer.post.as_ref() != Some(post)) { (option(&format!("to {post}"), &format!("takes over {post}"))) }
                }
            }
        } }
    }
}

fn retreat(theatre: &Theatre, brief: &Brief, draft: &Visit) -> Markup {
    let mut refuges: Vec<PlaceId> = theatre.map.neighbours(brief.place).chain(theatre.map.named()).collect();
    refuges.sort_unstable();
    refuges.dedup();
    refuges.retain(|&place| place != brief.place);
    html! {
        label {
            "The loser goes"
            select name="retreat" {
                option value="" { "where the rules send him" }
                @for (heading, is_next) in [("Next to the field", true), ("Further off, by the umpire's word alone", false)] {
                    optgroup label=(heading) {
                        @for name in refuges.iter().filter(|&&place| theatre.map.adjacent(place, brief.place) == is_next).map(|&place| theatre.place_name(place)) {
                            option value=(name) selected[draft.field("retreat") == name] { "to " (name) }
                        }
                    }
                }
            }
        }
    }
}

pub fn read(game: &Game, brief: &Brief, visit: &Visit) -> Result<BattleResult, Refusal> {
    let Some((_, decision)) = DECISIONS.into_iter().find(|&(value, _)| value == visit.field("winner")) else {
        refuse!("Say who won, or that the battle was drawn.")
    };
    let number = |field: String| visit.filled(&field).map(|_| visit.number(&field)).transpose();
    let score = match [number(score_field(Role::Attacker))?, number(score_field(Role::Defender))?] {
        [Some(attacker), Some(defender)] => Some([attacker, defender]),
        [None, None] => None,
        _ => refuse!("Give the scores of both sides, or of neither."),
    };
    let commanders = visit.fields.iter().filter(|(name, line)| name.starts_with("commander/") && !line.is_empty());
    let mut result = BattleResult {
        score,
        margin: visit.filled("margin").map(read_margin).transpose()?,
        retreat_to: visit.filled("retreat").map(|name| game.theatre().find_place(name)).transpose()?,
        officers: read_officers(game, commanders.map(|(_, line)| line.as_str()))?,
        ..BattleResult::new(decision, Vec::new())
    };
    let own = visit.fields.iter().filter(|(_, value)| !value.trim().is_empty());
    for (what, unit) in own.filter_map(|(field, _)| field.split_once('/')) {
        let is_on_the_brief = || units(brief).any(|entry| unit_field(what, entry) == format!("{what}/{unit}"));
        if ["lost", "taken", "kills", "out"].contains(&what) && !is_on_the_brief() {
            refuse!(
                "A unit has been renamed or retired since that page was drawn. Look the result over, and enter it again."
            );
        }
    }
    for entry in units(brief) {
        let [lost, taken, kills] = ["lost", "taken", "kills"].map(|what| number(unit_field(what, entry)));
        let unit = UnitResult {
            lost: lost?,
            taken: taken?,
            kills: kills?,
            sat_out: visit.filled(&unit_field("out", entry)).is_some(),
        };
        unit.add_to(&mut result, game, brief.id, entry, visit.field("counted") == "models")?;
    }
    Ok(result)
}

/// The form as it would be filled in for a result, so that one figure can be put right without typing the rest.
pub fn filled_in(game: &Game, brief: &Brief, result: &BattleResult) -> Visit {
    let winner =
        DECISIONS.into_iter().find(|&(_, decision)| decision == result.decision).map_or("", |(value, _)| value);
    let mut fields: Vec<(String, String)> =
        vec![("winner".into(), winner.into()), ("counted".into(), "measure".into())];
    fields.extend(
        Role::BOTH.into_iter().filter_map(|role| Some((score_field(role), result.score_of(role)?.to_string()))),
    );
    fields.extend(result.margin.map(|margin| ("margin".into(), margin.word().into())));
    fields.extend(result.retreat_to.map(|to| ("retreat".into(), game.theatre().place_name(to).into())));
    fields.extend(result.officers.iter().map(|(name, change)| {
        let line = match change {
            OfficerChange::Fate(fate) => format!("{name}: {}", fate.word()),
            OfficerChange::Transfer(post) => format!("{name}: to {post}"),
        };
        (format!("commander/{name}"), line)
    }));
    for entry in units(brief) {
        let (force, unit) = (unit_result::force_of(game, brief.id, entry), &entry.unit.name);
        let loss = result.losses.iter().find(|loss| loss.force == force && loss.unit == *unit);
        let [lost, taken] = loss.map_or([0; 2], |loss| [loss.lost, loss.captured].map(|it| it.rounded_up()));
        let (kills, out) = (result.kills(force, unit).into(), (!result.took_part(force, unit)).into());
        let figures = [("lost", lost), ("taken", taken), ("kills", kills), ("out", out)].into_iter();
        fields.extend(figures.filter(|&(_, it)| it > 0).map(|(what, it)| (unit_field(what, entry), it.to_string())));
    }
    Visit { fields, ..Visit::default() }
}
