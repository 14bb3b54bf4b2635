//! The parts of a battle's brief, for the umpire and for the commanders in it.

use galloper_club::wording;
use galloper_club::wording::order_of_battle::{self, Rung};
use galloper_view::{Brief, BriefParty, BriefUnit, View};
use maud::{Markup, html};

use super::board;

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

/// One side's units.
pub fn party(view: &View, brief: &Brief, party: &BriefParty) -> Markup {
    let theatre = view.theatre;
    let has_models = party.units.iter().any(|it| !theatre.unit_type(it.unit.kind).models.is_empty());
    let notes = html! { @for note in wording::party_notes(theatre, party) { p.modifier { (note) } } };
    html! {
        section.party {
            h3 { (galloper_atlas::badge(theatre, party.side)) (wording::party(theatre, party)) }
            @if brief.challenge.is_some() { (notes) }
            @if party.hidden {
                @for line in wording::known_enemy(view, brief, party) { p { (line) } }
            } @else {
                table.roster {
                    thead { tr { th { "Unit" } th { @if has_models || party.units.iter().any(|it| !it.modifiers.is_empty()) { "On the table" } @else { span.unseen { "On the table" } } } th.figure { (theatre.measure) } } }
                    @for force in party.units.chunk_by(|a, b| a.force_name == b.force_name) {
                        tbody {
                            tr { th.force colspan="3" scope="rowgroup" { (order_of_battle::force(&force[0].force_name, &party.officers)) } }
                            @for (rung, entry) in order_of_battle::ladder(view, &force[0].force_name, force.iter().map(|entry| &entry.unit), &party.officers).iter().zip(force) {
                                (board::formations(rung))
                                (unit(view, party, entry, rung))
                            }
                        }
                    }
                    tfoot { tr { th { "In all" } td colspan="2" { (theatre.tally(party.units.iter().map(|entry| &entry.unit))) } } }
                }
            }
            @if brief.challenge.is_none() { (notes) }
        }
    }
}

fn unit(view: &View, party: &BriefParty, entry: &BriefUnit, rung: &Rung) -> Markup {
    let (unit, kind) = (&entry.unit, view.theatre.unit_type(entry.unit.kind));
    let worth = kind
        .models
        .first()
        .filter(|model| model.worth.get() > 1 && unit.card.as_ref().is_none_or(|card| card.scale.is_none()))
        .map(|model| format!(", {} {} to a model", model.worth, view.theatre.measure));
    html! {
        tr {
            td data-depth=(rung.depth) { (&*unit.name) br; span.quiet { (kind.name) (worth.unwrap_or_default()) @for remark in &rung.remarks { "; " (remark) } } }
            td { @if !kind.models.is_empty() || unit.card.as_ref().is_some_and(|card| card.scale.is_some()) { (view.theatre.in_models(unit)) } @if let Some(modifiers) = wording::unit_modifiers(party, entry) { br; span.burden { (modifiers) } } }
            td.figure { (unit.strength) }
        }
    }
}
