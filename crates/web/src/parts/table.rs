//! Plans of the table on a page, and the tools for putting pieces on one by dragging.

use galloper_atlas::Staging;
use galloper_club::wording::{self, maps};
use galloper_view::tabletop::{Edge, Piece, Plan, Pool};
use galloper_view::{Brief, Choices, Offer, SlotKind, Strength, Value, View, prose};
use maud::{Markup, html};

use super::forms::{self, OfferForms};

pub fn is_layout(offer: &Offer) -> bool {
    offer.verb.slots.iter().any(|slot| slot.kind == SlotKind::Layout)
}

/// The offers that are about one place.
fn about(offers: &[Offer], place: galloper_view::PlaceId) -> impl Iterator<Item = &Offer> {
    offers.iter().filter(
        move |offer| matches!(offer.choices.first(), Some(Choices::Given(it)) if it.value == Value::Place(place)),
    )
}

/// A plan with its form. `tray` has a label for each of the plan's spare pieces, and their prices if they have any.
fn editor(svg: &Markup, tray: &[(String, Option<i64>)], most: usize, with: &OfferForms, offer: &Offer) -> Markup {
    html! {
        div.table data-most=(most) {
            div.tray hidden { @for (label, price) in tray { button.small type="button" data-price=[price] { (label) } } }
            (svg)
            div.handles hidden {
                @for (act, label) in [("left", "Turn left"), ("right", "Turn right"), ("shorter", "Shorter"), ("longer", "Longer"), ("remove", "Take off")] {
                    button.small type="button" data-act=(act) { (label) }
                }
                select aria-label="Its summit" { option value="" { "Summit in the middle" } @for edge in Edge::TERMS { option value=(edge) { "Summit to the " (edge) } } }
            }
            p.hint.guide aria-live="polite" { (offer.verb.help) }
            (with.form(offer))
        }
    }
}

/// A brief's table. A commander who is given `forms` can place his features on it.
pub fn battle(view: &View, brief: &Brief, forms: Option<(&OfferForms, &[Offer])>) -> Markup {
    let Some((plan, svg)) = brief.plan.as_ref().zip(maps::battle_plan(view, brief)) else { return html! {} };
    let offers =
        || forms.into_iter().flat_map(|(with, offers)| about(offers, brief.place).map(move |offer| (with, offer)));
    let tray = plan.unplaced.iter().flat_map(|rolled| {
        rolled.forms.iter().map(|&form| {
            (
                prose::capitalised(
                    &galloper_view::tabletop::Rolled { forms: vec![form], ..rolled.clone() }.described(),
                ),
                None,
            )
        })
    });
    html! {
        p { (wording::deployment(view.theatre, brief, plan)) }
        @match offers().find(|(_, offer)| is_layout(offer)) {
            Some((with, offer)) => (editor(&svg, &tray.collect::<Vec<_>>(), plan.placer.map_or(0, |(_, left)| left.into()), with, offer)),
            None => div.table { (svg) },
        }
        @for (with, offer) in offers().filter(|(_, offer)| !is_layout(offer)) { div.action { (with.form(offer)) (forms::help(offer)) } }
        (forms::folded(&format!("features/{}", brief.place.0), "The table as a list", &list(plan)))
    }
}

pub fn list(plan: &Plan) -> Markup {
    html! { ul.usages { @for feature in wording::features(plan) { li { (feature) } } } }
}

/// A side's towns and the squares that it has mapped, each with the tools to lay out its walls and terrain.
pub fn walls(with: &OfferForms, offers: &[Offer]) -> Markup {
    let (view, pool) = (with.view, with.view.knowledge.parts.read::<Pool>());
    let tray: Vec<_> =
        pool.wares.iter().map(|&(piece, price)| (prose::capitalised(piece.form.word()), Some(price))).collect();
    html! {
        @if let Some(left) = wording::pool(view) {
            section.card #walls data-spare=(Strength(pool.spare)) {
                h2 { "Your walls and tables" }
                p { (left) " Terrain is free, and a table that has any is not diced for." }
                @for (place, plan) in &pool.plans {
                    @let (name, built) = (view.theatre.place_name(*place), plan.pieces.iter().filter(|piece| piece.form.is_works()).count() as i64);
                    @let is_town = view.theatre.map.is_town(*place);
                    @let terrain = plan.pieces.iter().filter(|piece| pool.wares.iter().any(|(ware, _)| ware.form == piece.form));
                    @let terrain: String = terrain.map(|piece| format!("; {}", piece.written())).collect();
                    @let spares: Vec<(Option<u8>, Piece)> = pool.wares.iter().map(|&(piece, _)| (None, piece)).collect();
                    @let svg = galloper_atlas::table(plan, &Staging { title: name, sides: None, spares });
                    @let heading = html! { strong { (name) } " " span.quiet { @if built == 0 && !is_town { "no walls" } @else if built == 0 { "ready-made" } @else { (prose::count(built, "piece", "pieces")) } } };
                    @for offer in about(offers, *place).filter(|offer| is_layout(offer)) {
                        (forms::folded(&format!("walls/{name}"), &heading, &html! {
                            @if built == 0 && is_town { p.hint { "It gets ready-made walls unless you save some of your own." } }
                            (editor(&svg, &tray, 100, with, offer))
                            @for ready in offer.choices[1].candidates().iter().filter(|_| built == 0) {
                                (forms::form(with.visit, &format!("ready/{name}"), |_| html! {
                                    @for (field, value) in [("verb", offer.verb.key), ("stamp", &with.stamp), ("slot0", name), ("slot1", &[ready.value.text(), &terrain].concat())] { (forms::hidden(field, value)) }
                                    button.small { "Start from ready-made walls" }
                                }))
                            }
                        }))
                    }
                }
            }
        }
    }
}
