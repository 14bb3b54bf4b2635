//! The battle board: each type of stand has a column of boxes, and a stand steps down one for each round that it fights.

use galloper_club::wording;
use galloper_view::battle_board::Melee;
use galloper_view::{Offer, Role, Theatre, Value, View, prose};
use maud::{Markup, html};

use super::board;
use super::forms::{self, OfferForms};

/// The offer whose first choice is a stand on the board.
pub fn is_choice_of_stand(offer: &Offer) -> bool {
    offer.verb.slots.first().is_some_and(|slot| slot.label == "Stand")
        && matches!(offer.choices[0].candidates()[0].value, Value::Number(_))
}

fn stand(melee: &Melee, role: Role, index: usize, choice: Option<&Offer>) -> Markup {
    let (line, own) = (melee.line(role), &melee.line(role).stands[index]);
    let has_stepped =
        melee.rounds.last().map(|round| round[role.index()]).is_some_and(|blow| blow.stand == index && blow.dropped)
            && melee.lines.iter().all(|line| line.named.is_none());
    let is_open = choice.is_some_and(|offer| {
        offer.choices[0].candidates().iter().any(|it| it.value == Value::Number(index as i64 + 1))
    });
    let named = line.named.filter(|&(named, _)| named == index);
    let odds =
        |is_helped| melee.chance_for(role, (index, is_helped)).filter(|_| is_open).map(|chance| format!("{chance}%"));
    html! {
        button.stand.named[named.is_some()].stepped[has_stepped].sent[own.is_sent_to_rally] name="slot0" value=(index + 1) disabled[!is_open] {
            span.spoken { "Stand " } small { (index + 1) } span.spoken { ", " (&*own.name) ", at " }
            b { (melee.value(role, named.unwrap_or((index, false)))) @if named.is_some_and(|(_, is_helped)| is_helped) { "★" } }
            @if let Some(alone) = odds(false) { span.alone { (alone) } span.helped { (odds(true).unwrap_or_default()) } }
        }
    }
}

fn half(theatre: &Theatre, melee: &Melee, role: Role, choice: Option<&Offer>) -> Markup {
    let line = melee.line(role);
    let mut kinds: Vec<_> = line.stands.iter().map(|stand| stand.kind).collect();
    kinds.dedup();
    html! {
        div.half {
            h3 { (board::side(theatre, line.side)) " " span.quiet { (role.word()) @if line.bonus > 0 { ", +" (line.bonus) " for the fortress" } } }
            table.boxes {
                thead { tr { @for &kind in &kinds { th { (theatre.unit_type(kind).name) } } } }
                tbody { @for dropped in 0..melee.boxes { tr { @for &kind in &kinds {
                    td { @for (index, _) in line.stands.iter().enumerate().filter(|(_, it)| (it.kind, it.dropped) == (kind, dropped)) { (stand(melee, role, index, choice)) } }
                } } } }
            }
            p.hint { (wording::battle_board::score(theatre, melee, role).rsplit(": ").next().unwrap_or_default()) "." @if line.generals > 0 { " " (prose::count(line.generals, "general", "generals")) " still to help." } }
        }
    }
}

fn rounds(theatre: &Theatre, melee: &Melee) -> Markup {
    html! {
        @if !melee.rounds.is_empty() {
            table.rounds {
                thead { tr { th { "Round" } @for line in &melee.lines { th { (&*theatre.side(line.side).name) } } } }
                tbody { @for (index, round) in melee.rounds.iter().enumerate().rev() { tr {
                    td { (index + 1) }
                    @for blow in round {
                        td { "At " (blow.value) ", " (blow.chance) "%: rolled " b.roll { (blow.roll) } ", " (prose::count(blow.markers, "marker", "markers")) }
                    }
                } } }
            }
        }
    }
}

/// With `play`, the seat's own stands are the buttons of its form.
pub fn board(view: &View, play: Option<(&OfferForms, &[Offer])>) -> Markup {
    let (theatre, Some(melee)) = (view.theatre, view.knowledge.parts.get::<Melee>()) else { return html! {} };
    let choice = play.and_then(|(with, offers)| Some((with, offers.iter().find(|offer| is_choice_of_stand(offer))?)));
    let halves = html! {
        div.halves { @for role in Role::BOTH { (half(theatre, melee, role, choice.map(|(_, offer)| offer).filter(|_| view.side() == Some(melee.line(role).side)))) } }
    };
    html! {
        section.card.melee #melee {
            h2 { (wording::battle_board::heading(theatre, melee)) }
            @if let Some((with, offer)) = choice {
                (forms::form(with.visit, "stand", |_| html! {
                    (forms::hidden("verb", offer.verb.key)) (forms::hidden("stamp", &with.stamp))
                    @if let Some([alone, rest @ ..]) = offer.choices.get(1).map(|help| help.candidates()) {
                        @for helped in rest { label.tick { input type="checkbox" name="slot1" value=(helped.value.choice().words()); "A general helps, for +" (melee.general_adds) } }
                        (forms::hidden("slot1", alone.value.choice().words()))
                    }
                    (halves)
                }))
            } @else { (halves) }
            (rounds(theatre, melee))
            p.hint { "A stand shows its number and, larger, its value, which drops a row for each round that it fights. A roll up to its percentage scores a marker, and one up to half of that scores two. Markers decide the melee, and are then spent to destroy stands." }
        }
    }
}

pub fn is_set_out(view: &View) -> bool {
    view.knowledge.parts.get::<Melee>().is_some()
}

/// How many of the latest reports to show beside it. It shows its own rounds, but not how the melee before it ended.
pub fn room_for_news(view: &View) -> usize {
    let open = view.knowledge.parts.get::<Melee>().filter(|melee| melee.winner.is_none());
    open.map_or(6, |melee| if melee.rounds.is_empty() { 4 } else { 0 })
}
