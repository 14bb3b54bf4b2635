//! The roster sheet: a side's units with their careers, to change on a phone or to print.

use axum::response::Response;
use galloper_club::{Campaign, Result, digest};
use galloper_mechanics::rosters::kept::{self, ADD, DESCRIBE, RENAME, REPRICE, RETIRE};
use galloper_mechanics::veterans::honours::{HONOUR, Honours};
use galloper_view::{
    Choices, Handle, Offer, Order, OrderBook, SideId, Topic, Unit, Value, Verb, View, parse, prose, refuse,
};
use maud::{Markup, html};

use super::army_list;
use crate::parts::{Frame, board, forms};
use crate::{Visit, go_to, with_query};

/// Changes with the names and points of a seat's units, so that a form is not taken twice or from an old page.
fn stamp(view: &View) -> String {
    let units = kept::units_of(view, view.side()).map(|unit| format!("{}:{}:", unit.name, kept::points(unit)));
    digest(&units.collect::<String>())[..12].into()
}

struct Sheet<'a> {
    view: View<'a>,
    visit: &'a Visit,
    honours: Option<&'a Honours>,
    offers: Vec<Offer>,
    stamp: String,
}

impl Sheet<'_> {
    fn offer(&self, verb: &Verb, force: Handle, unit: Option<&Unit>) -> Option<&Offer> {
        let has =
            |offer: &Offer, unit: &Unit| offer.choices[0].candidates().iter().any(|it| *it.value.unit() == unit.name);
        self.offers
            .iter()
            .find(|it| it.verb == verb && it.subject == Some(force) && unit.is_none_or(|unit| has(it, unit)))
    }

    fn form(&self, deed: &str, force: Handle, unit: &str, fields: impl FnOnce(&Visit) -> Markup) -> Markup {
        let force = &*self.view.force(force).name;
        forms::form(self.visit, &format!("{deed}/{force}/{unit}"), |draft| {
            html! { (forms::hidden("stamp", &self.stamp)) (forms::hidden("force", force)) (forms::hidden("unit", unit)) (fields(draft)) }
        })
    }

    fn points_field(&self, value: &str) -> Markup {
        html! { label.points { (prose::capitalised(&self.view.theatre.measure)) input type="number" name="points" value=(value) min="1" inputmode="numeric" required; } }
    }

    fn unit(&self, force: Handle, unit: &Unit) -> Markup {
        let (career, theatre) = (unit.career(), self.view.theatre);
        let next = self.honours.and_then(|honours| honours.next_rank(career));
        html! {
            li.unit {
                div.row {
                    h3 { (&*unit.name) @if let Some(rank) = career.ranks.last() { " " span.tag.good { (&**rank) } } }
                    strong.figure { @if unit.strength != unit.full { (unit.strength) " of " } (unit.full) }
                }
                @if !career.description.is_empty() { p { em { (career.description) } } }
                p.hint {
                    @if theatre.unit_types.len() > 1 { (prose::capitalised(&theatre.unit_type(unit.kind).name)) ". " }
                    @if self.honours.is_some() {
                        (career.experience) " experience" @if let Some(rank) = next { " (" (rank.name) " at " (rank.at) ")" }
                        @if career.games > 0 { ", " (prose::count(career.games, "game", "games")) ", " (prose::count(career.kills, "kill", "kills")) } "."
                    }
                    @for fact in self.view.facts(galloper_view::About::Unit(&self.view.force(force).name, unit)) { " " (prose::capitalised(&fact)) "." }
                }
                @for (kind, all) in [("Honour", &career.honours), ("Scar", &career.scars)] { @for it in all {
                    p class=(kind.to_lowercase()) { strong { (kind) ": " (it.name) "." } " " (prose::capitalised(&it.does)) }
                } }
                div.screen-only { (self.honour_form(force, unit)) (self.unit_forms(force, unit)) }
            }
        }
    }

    fn honour_form(&self, force: Handle, unit: &Unit) -> Markup {
        let Some((offer, honours)) = self.offer(&HONOUR, force, Some(unit)).zip(self.honours) else { return html! {} };
        let open = honours
            .table()
            .iter()
            .filter(|it| offer.choices[1].candidates().iter().any(|own| own.value.text() == it.name));
        self.form("honour", force, &unit.name, |draft| html! {
            fieldset.choices.due {
                legend { "Choose its honour" span.unseen { ": " (&*unit.name) } }
                @for it in open { label.tick { input type="radio" name="honour" value=(it.name) checked[draft.field("honour") == it.name]; span { strong { (it.name) "." } " " (prose::capitalised(&it.does)) } } }
                (forms::line(draft, "Or write your own", "own", "Its name: what it does"))
                button.primary { "Give the honour" }
            }
        })
    }

    fn unit_forms(&self, force: Handle, unit: &Unit) -> Markup {
        let (can, name) = (|verb| self.offer(verb, force, Some(unit)).is_some(), &*unit.name);
        let change = self.form("change", force, name, |draft| {
            let value = |field, usual: &str| if draft.refusal.is_some() { draft.field(field) } else { usual }.to_owned();
            html! {
                div.fields {
                    @if can(&RENAME) { label { "Name" input name="name" value=(value("name", name)) maxlength="80" required autocomplete="off"; } }
                    @if can(&REPRICE) { (self.points_field(&value("points", &kept::points(unit).to_string()))) }
                    label.wide { "Description" textarea name="description" rows="2" maxlength="500" { (value("description", &unit.career().description)) } }
                    button.primary { "Save" }
                }
            }
        });
        let retire =
            self.form("retire", force, name, |_| html! { p.hint { (RETIRE.help) } button { "Retire " (name) } });
        let inside =
            html! { (change) @if can(&RETIRE) { (forms::folded(&format!("retire/{name}"), "Retire it", &retire)) } };
        html! { @if can(&DESCRIBE) { (forms::folded(&format!("change/{name}"), html! { "Change" span.unseen { " " (name) } }, &inside)) } }
    }

    fn add_form(&self, force: Handle) -> Markup {
        let Some(Choices::OneOf(types)) = self.offer(&ADD, force, None).map(|offer| &offer.choices[2]) else {
            return html! {};
        };
        self.form("add", force, "", |draft| html! {
            h3 #add { "Add a unit" }
            div.fields {
                label { "Name" input name="name" value=(draft.field("name")) maxlength="80" required autocomplete="off"; }
                (self.points_field(draft.field("points")))
                @if types.len() > 1 { label { "Type" select name="type" { @for it in types.iter().map(|it| prose::value(&self.view, &it.value)) { option selected[draft.field("type") == it] { (it) } } } } }
                button.primary { "Add" }
            }
        })
    }

    fn forces(&self, side: SideId) -> Markup {
        let view = &self.view;
        let forces = view
            .forces()
            .filter(|(_, it)| it.side == side && it.kind.rear().is_none() && (it.at.is_none() || !it.units.is_empty()));
        html! { @for (handle, force) in forces {
            section.card {
                h2 { (&*force.name) @if force.at.is_some() { " " span.quiet { (prose::whereabouts(view, force)) } } }
                @if force.units.is_empty() { p.quiet { "It has no units yet." } }
                ul.units { @for unit in &force.units { (self.unit(handle, unit)) } }
                div.screen-only { (self.add_form(handle)) }
            }
        } }
    }
}

pub fn page(campaign: &Campaign, visit: &Visit) -> Result<Response> {
    let (seat, rules) = (campaign.own_seat()?, campaign.game.rules());
    let (view, theatre) = (campaign.game.view(seat), campaign.game.theatre());
    let (own, bar) = (theatre.seat(seat).side, kept::check_between_games(&view).err());
    let side =
        visit.filled("of").and_then(|name| theatre.find_side(name).ok()).filter(|_| rules.is_open()).unwrap_or(own);
    let is_open = |verb: &Verb| rules.topic(verb) == Topic::Roster;
    let offers = if side == own { rules.offers_of(&view, &is_open) } else { Vec::new() };
    let sheet = Sheet { view, visit, honours: rules.mechanic(), offers, stamp: stamp(&view) };
    let points: i64 = kept::units_of(&view, Some(side)).map(kept::points).sum();
    let limit = campaign.points_and_limit(seat).filter(|_| side == own).map(|[_, limit]| limit);
    let others: Vec<_> =
        theatre.rivals().filter(|&it| it != side && rules.is_open() && !view.knowledge.out.contains(&it)).collect();
    let body = html! {
        div.sheet.roster-sheet {
            section.card.wanted {
                div.row { h2 { (board::side(theatre, side)) } strong.figure { (points) @if let Some(limit) = limit { " of " (limit) } " " (theatre.measure) } }
                @if let Some(limit) = limit { progress.screen-only value=(points) max=(limit.max(1)) aria-hidden="true" {} }
                p.hint { (view.date().label) ". " span.screen-only { "Print this page to take it to the table." } }
                @if let Some(bar) = bar.as_ref().filter(|_| side == own) { p.burden.screen-only { (bar.0) } }
            }
            @if army_list::is_being_read(visit) { (army_list::card(campaign, visit, &sheet.stamp)?) }
            (sheet.forces(side))
            @if !army_list::is_being_read(visit) && sheet.offers.iter().any(|it| it.verb == &RENAME || it.verb == &ADD) { (army_list::card(campaign, visit, &sheet.stamp)?) }
            @if !others.is_empty() {
                section.card.screen-only { h2 { "The other rosters" } ul.rows { @for other in others {
                    li { a href=(with_query(&visit.path, &[("of", &theatre.side(other).name)])) { (board::side(theatre, other)) } }
                } } }
            }
        }
    };
    Ok(Frame::of(campaign, "The roster").respond(visit, &body))
}

/// Those that a form asks for, to be given one after another.
fn orders(view: &View, visit: &Visit, deed: &str) -> Result<Vec<Order>> {
    let force = parse::force(view, visit.field("force"))?;
    let (order, text) =
        (|verb, values| Order::new(verb, Some(force), values), |name| Value::Text(visit.field(name).trim().into()));
    if deed == "add" {
        let kind = parse::value(view, None, ADD.slots[2].kind, visit.field("type"))?;
        return Ok(vec![order(&ADD, vec![text("name"), Value::Number(visit.number("points")?), kind])]);
    }
    let Some(unit) = view.force(force).units.iter().find(|unit| unit.name == visit.field("unit")) else {
        refuse!("That unit is no longer on the roster.")
    };
    let to_unit =
        |verb, value: Option<Value>| order(verb, [Value::Unit(unit.name.clone())].into_iter().chain(value).collect());
    Ok(match deed {
        "honour" => vec![to_unit(&HONOUR, Some(text(if visit.filled("own").is_some() { "own" } else { "honour" })))],
        "retire" => vec![to_unit(&RETIRE, None)],
        _ => {
            let points = visit.filled("points").map(|_| visit.number("points")).transpose()?;
            let changes = [
                (visit.field("description").trim() != unit.career().description)
                    .then(|| (&DESCRIBE, text("description"))),
                points.filter(|&points| points != kept::points(unit)).map(|points| (&REPRICE, Value::Number(points))),
                visit.filled("name").filter(|name| *name != unit.name).map(|_| (&RENAME, text("name"))),
            ];
            changes.into_iter().flatten().map(|(verb, value)| to_unit(verb, Some(value))).collect()
        }
    })
}

pub fn act(campaign: &mut Campaign, visit: &Visit) -> Result<Response> {
    let (seat, deed) = (campaign.own_seat()?, visit.field("form").split('/').next().unwrap_or_default());
    if army_list::is_being_read(visit) && visit.filled("take").is_none() {
        return page(campaign, visit);
    }
    if visit.field("stamp") != stamp(&campaign.game.view(seat)) {
        refuse!(
            "Your roster has changed since that page was drawn, so nothing more was done. Look it over, and try again."
        );
    }
    if army_list::is_being_read(visit) {
        campaign.take_army_list(seat, &army_list::pasted(visit))?;
        return Ok(visit.done("The list is on your roster."));
    }
    let mut said = vec![if deed == "add" { "Added." } else { "Saved." }.to_owned()];
    for order in orders(&campaign.game.view(seat), visit, deed)? {
        said.extend(campaign.give_orders(seat, vec![order], None)?.cautions);
    }
    Ok(go_to(&visit.path, &said.join(" ")))
}
