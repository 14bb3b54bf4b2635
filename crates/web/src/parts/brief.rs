//! The parts of a battle's brief, for the umpire and for the commanders in it.

use galloper_club::wording;
use galloper_club::wording::order_of_battle::{self, Rung};
use galloper_view::{Brief, BriefParty, BriefUnit, Fate, Post, View};
use maud::{Markup, html};

use super::board;
use crate::Visit;

/// The name of the field for a unit's loss.
pub fn loss_field(entry: &BriefUnit) -> String {
    format!("lost/{}/{}", entry.force_name, entry.unit.name)
}

pub fn prisoners_field(entry: &BriefUnit) -> String {
    loss_field(entry).replacen("lost", "taken", 1)
}

/// What has been typed into the result form, and whether that takes prisoners.
pub type Draft<'a> = (&'a Visit, bool);

pub fn situation(view: &View, brief: &Brief) -> Markup {
    html! {
        p { (brief.occasion.sentence(view.theatre)) }
        dl.facts {
            dt { "The ground" }
            dd { (wording::battleground(view, brief)) }
            dt { "On the table" }
            dd { (wording::tabletop(brief)) "." }
        }
    }
}

/// One side's units. With a `draft` of the result form, each has a box for its loss.
pub fn party(view: &View, brief: &Brief, party: &BriefParty, draft: Option<Draft>) -> Markup {
    let theatre = view.theatre;
    html! {
        section.party {
            h3 { (galloper_atlas::badge(theatre, party.side)) (wording::party(theatre, party)) }
            @if party.hidden {
                @for line in wording::known_enemy(view, brief, party) { p { (line) } }
            } @else {
                table.roster {
                    thead { tr { th { "Unit" } th { "On the table" } th.figure { (theatre.measure) } @if let Some((_, takes_prisoners)) = draft { th.figure { "lost" } @if takes_prisoners { th.figure { "captured" } } } } }
                    @for force in party.units.chunk_by(|a, b| a.force_name == b.force_name) {
                        tbody {
                            tr { th.force colspan="5" scope="rowgroup" { (order_of_battle::force(&force[0].force_name, &party.officers)) } }
                            @for (rung, entry) in order_of_battle::ladder(&force[0].force_name, force.iter().map(|entry| &entry.unit), &party.officers).iter().zip(force) {
                                (board::formations(rung))
                                (unit(view, party, entry, rung, draft))
                            }
                        }
                    }
                    tfoot { tr { th { "In all" } td colspan="4" { (theatre.tally(party.units.iter().map(|entry| &entry.unit))) } } }
                }
            }
            @if let Some((draft, _)) = draft { (officers(party, draft)) }
            @for note in wording::party_notes(view.theatre, party) { p.modifier { (note) } }
        }
    }
}

fn unit(view: &View, party: &BriefParty, entry: &BriefUnit, rung: &Rung, draft: Option<Draft>) -> Markup {
    let (unit, kind) = (&entry.unit, view.theatre.unit_type(entry.unit.kind));
    let worth = kind
        .models
        .first()
        .filter(|model| model.worth.get() > 1 && unit.card.as_ref().is_none_or(|card| card.scale.is_none()))
        .map(|model| format!(", {} {} to a model", model.worth, view.theatre.measure));
    html! {
        tr {
            td data-depth=(rung.depth) { (&*unit.name) br; span.quiet { (kind.name) (worth.unwrap_or_default()) @for remark in &rung.remarks { "; " (remark) } } }
            td { (view.theatre.in_models(unit)) @if let Some(modifiers) = wording::unit_modifiers(party, entry) { br; span.burden { (modifiers) } } }
            td.figure { (unit.strength) }
            @if let Some((draft, takes_prisoners)) = draft {
                @for (field, label) in [(loss_field(entry), "Lost by "), (prisoners_field(entry), "Prisoners from ")].into_iter().take(1 + usize::from(takes_prisoners && kind.apart.is_none())) {
                    td.figure {
                        input type="number" name=(field) value=(draft.field(&field)) min="0" max=(unit.strength.rounded_up())
                        aria-label={ (label) (&*unit.name) " of " (&*entry.force_name) };
                    }
                }
            }
        }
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
