//! The umpire's desk: the true map, who owes orders, the battles, the mail, and the button that runs the turn.

use axum::response::{IntoResponse, Response};
use galloper_atlas::Medium;
use galloper_club::tabletop::typed_dice::{self, TypedDice};
use galloper_club::wording::{self, maps};
use galloper_club::{Campaign, LoggedStep, Result, Viewer};
use galloper_engine::{Command, Wait};
use galloper_view::{Offer, PlaceId, Topic, Value, View, prose};
use maud::{Markup, html};

use super::{clock, organiser};
use crate::parts::{Frame, OfferForms, board, dispatches, forms, preview};
use crate::{Visit, go_to};

/// The makings of the forms for the umpire's own orders.
pub struct UmpireForms<'a> {
    pub forms: OfferForms<'a>,
    campaign: &'a Campaign<'a>,
    offers: Vec<Offer>,
}

impl<'a> UmpireForms<'a> {
    pub fn of(campaign: &'a Campaign, view: &'a View, visit: &'a Visit) -> Self {
        let forms = OfferForms { view, visit, stamp: campaign.record.umpire_step.to_string(), amending: false };
        Self { forms, campaign, offers: campaign.game.umpire_offers() }
    }

    pub fn on(&self, topic: Topic) -> impl Iterator<Item = &Offer> {
        self.offers.iter().filter(move |offer| self.campaign.game.rules().topic(offer.verb) == topic)
    }

    /// Those of them that apply to one letter, battle or the like.
    pub fn about(&self, topic: Topic, subject: &Value) -> Vec<Offer> {
        self.on(topic).filter_map(|offer| forms::narrowed(offer, subject)).collect()
    }
}

pub fn page(campaign: &Campaign, visit: &Visit) -> Result<Response> {
    if campaign.viewer == Viewer::Organiser {
        return organiser::page(campaign, visit);
    }
    let (game, truth) = (&campaign.game, campaign.game.truth());
    let view = game.view_of(&truth);
    let powers = UmpireForms::of(campaign, &view, visit);

    let body = html! {
        div.split {
            div.top { (running(campaign, visit, &dispatches::unanswered(campaign, |_| true)?)) (clock::alerts(campaign, visit)?) (crate::parts::battle_board::board(&view, None)) }
            (board::map(&maps::true_map(game, Medium::Page), Some(&format!("{}/map.png", visit.path))))
            div.papers {
                (petitions(campaign, &powers))
                (seats(campaign, visit)) (board::affairs(&view))
                (latest(campaign, visit)?)
                section.card #mail {
                    h2 { "Mail in transit" }
                    (mail(campaign, &powers))
                }
                @let others: Vec<&Offer> = powers.on(Topic::Orders).chain(powers.on(Topic::Sightings)).collect();
                @if !others.is_empty() { section.card #powers { h2 { "What else you can do" } (powers.forms.list(others)) } }
                section.card {
                    h2 { "The field" }
                    (board::forces(&view, view.forces().map(|(_, force)| force)))
                    (board::as_list(&view))
                }
            }
        }
    };
    Ok(Frame::umpire(campaign, "The umpire's desk").following(campaign).respond(visit, &body))
}

fn running(campaign: &Campaign, visit: &Visit, written: &Markup) -> Markup {
    let (game, theatre) = (&campaign.game, campaign.game.theatre());
    let owing = campaign.awaited();
    let due = theatre.seat_ids().find_map(|seat| game.view(seat).knowledge.prompt.as_ref()?.due.clone());
    let run = forms::form(visit, "run", |draft| {
        html! {
            (forms::hidden("stamp", campaign.record.umpire_step))
            (forms::folded("run", "Your own dice, and quick battles", &html! {
                (forms::dice(draft))
                label.tick { input type="checkbox" name="quick" checked[draft.filled("quick").is_some()]; "Settle any battles by the quick battle" }
            }))
            @if game.rules().provides(galloper_mechanics::provision::PLANS) {
                label.tick { input type="checkbox" name="onward" checked[draft.filled("onward").is_some()]; "Go on until somebody has something to decide" }
            }
            div.buttons { button name="then" value="preview" { "Preview" } button.primary name="then" value="run" { @if game.rules().has_rounds() { "End the round now" } @else { "Run the turn" } } }
        }
    });
    html! {
        section.card.wanted {
            p.eyebrow { (game.public_view().date().label) }
            h2 { (wording::status(game).trim_end_matches('.')) }
            (dispatches::due(campaign.due(), campaign.game.rules()))
            @match game.wait() {
                Wait::Orders(galloper_view::Stage::Table) => {
                    @if game.rules().has_no_secrets() { p { "This game needs no umpire: it goes on as the players play. " a href={ (visit.path) "/table" } { "Play it at this screen" } "." } }
                    @else { p { "Play goes on as soon as he has chosen." } }
                    (forms::folded("default", "Make the choice that he would have by default", &run))
                },
                Wait::Orders(_) => {
                    p {
                        @if game.rules().has_rounds() { (state_of_the_round(campaign)) }
                        @else if owing.is_empty() { strong.good { "Everyone has answered." } }
                        @else { "Still to hear from " (prose::and(owing.iter().map(|&seat| campaign.seat_name(seat)))) ". If you run the turn now, they get their standing orders, or else the default." }
                        @if let Some(note) = wording::rulings_wanted(game) { " " a href="#rulings" { (note) } }
                    }
                    @if let Some(due) = due { p.hint { "The players are told: “" (due.sentence(theatre)) "”" } }
                    (run)
                },
                Wait::Battles => {},
                Wait::Results => (forms::form(visit, "run", |_| html! {
                    (forms::hidden("stamp", campaign.record.umpire_step))
                    p { "You can write the " a href={ (visit.path) "/gazette?turn=" (game.world().clock.turn.0) } { "gazette" } " meanwhile." }
                    button name="then" value="run" { "Publish them now" }
                })),
                Wait::Over => (board::standings(&game.public_view())),
            }
            (battles(campaign, visit))
            (written)
        }
    }
}

/// What ending it would do, and anything that wants the organiser first.
fn state_of_the_round(campaign: &Campaign) -> Markup {
    let (world, theatre) = (campaign.game.world(), campaign.game.theatre());
    let disputes = world.open_games().filter(|game| game.is_disputed()).map(|game| game.title(theatre));
    let disputes = prose::and(disputes);
    html! {
        "The players challenge, play and report by themselves. When the round ends, unanswered challenges are yielded."
        @if world.clock.turn.index() + 1 == theatre.dates.len() { " " strong { "It is the last, so games that are not played then lapse, and the league is over." } }
        @if campaign.has_later_turns_kept() { " " strong { "You have gone back. End the round again, and what the players did in the next is given again." } }
        @if !disputes.is_empty() { " " strong { "In dispute: " (disputes) "." } }
    }
}

fn battles(campaign: &Campaign, visit: &Visit) -> Markup {
    let (world, theatre, battles) = (campaign.game.world(), campaign.game.theatre(), campaign.fixtures(None));
    html! {
        @for battle in &battles {
            p {
                @if let Some(it) = world.battle_by_id(battle.id) { (it.occasion.sentence(theatre)) }
                @for words in campaign.dates_in_words(battle, None) { " " (words) }
                @if !battle.claims.is_empty() { " " strong { (campaign.how_it_stands(battle)) } }
            }
            p { a.button.primary[campaign.game.wait() == Wait::Battles] href={ (visit.path) (battle.path()) } { "Brief and result: " (battle.place.map_or("the friendly", |place| theatre.place_name(place))) } }
        }
        @if !battles.is_empty() { p { a href={ (visit.path) "/games" } { "The list for club night" } } }
    }
}

fn petitions(campaign: &Campaign, powers: &UmpireForms) -> Markup {
    let petitions = &campaign.game.world().mail.petitions;
    html! {
        @if !petitions.is_empty() {
            section.card #rulings {
                h2 { "For your ruling" }
                @for petition in petitions {
                    h3 { "From " (campaign.petitioner(petition)) }
                    blockquote { (petition.text) }
                    @for offer in powers.about(Topic::Umpire, &Value::Number(petition.number.into())) { (powers.forms.form(&offer)) (forms::help(&offer)) }
                }
            }
        }
    }
}

fn seats(campaign: &Campaign, visit: &Visit) -> Markup {
    let (game, theatre) = (&campaign.game, campaign.game.theatre());
    let mut seats: Vec<_> = theatre.seat_ids().collect();
    seats.sort_by_key(|&seat| game.world().desk(seat).received.unwrap_or(u32::MAX));
    html! {
        section.card #seats {
            h2 { "Commanders" }
            p.hint { "In the order in which their orders came. Open one to see as he does, or to change his orders." }
            ul.seats {
                @for seat in seats {
                    @let (view, side) = (game.view(seat), theatre.seat(seat).side);
                    li {
                        div.row {
                            a href={ (visit.path) "/seats/" (seat.0) } { (galloper_atlas::badge(theatre, side)) (campaign.seat_name(seat)) }
                            span.tag.good[!view.orders.is_empty()] { (campaign.seat_state(seat)) }
                        }
                        @for order in view.orders { p { (game.rules().read_back(&view, order)) "." } }
                        @for (_, force) in view.own_forces().filter(|_| view.orders.is_empty() && view.knowledge.battles.is_empty()) {
                            @if let Some(plan) = wording::plan(&view, game.rules(), force) { p.hint { (&*force.name) ". " (plan) } }
                        }
                        @let books = &game.world().books[side.index()];
                        @if books.money != 0 || !books.marks.is_empty() { p.hint { (wording::books(theatre, books).unwrap_or_default()) } }
                    }
                }
            }
        }
    }
}

fn latest(campaign: &Campaign, visit: &Visit) -> Result<Markup> {
    let record = &campaign.record;
    let steps = campaign.rows.steps(record.umpire_step..=record.step)?;
    let is_umpires =
        |step: &&LoggedStep| !matches!(step.entry.command(), Some(Command::Order { .. } | Command::Withdraw { .. }));
    let events: Vec<_> = steps.iter().filter(is_umpires).flat_map(LoggedStep::dispatches).collect();
    Ok(html! {
        @if !events.is_empty() {
            section.card #latest {
                h2 { "What came of your last step" }
                div.scroll tabindex="0" { (dispatches::list(&events, &format!("{}/rules", visit.path))) }
            }
        }
    })
}

fn mail(campaign: &Campaign, powers: &UmpireForms) -> Markup {
    let game = &campaign.game;

    html! {
        @if game.world().mail.letters.is_empty() { p.quiet { "There is none." } }
        @for letter in &game.world().mail.letters {
            @let inside = html! { @if !letter.text.is_empty() { blockquote { (letter.text) } } (powers.forms.list(&powers.about(Topic::Mail, &Value::Number(letter.number.into())))) };
            (forms::folded(&format!("letter/{}", letter.number), wording::letter(game, letter), &inside))
        }
    }
}

pub fn act(campaign: &mut Campaign, visit: &Visit) -> Result<Response> {
    match (visit.field("form"), visit.field("then")) {
        ("clock", _) => clock::act(campaign, visit),
        _ if campaign.viewer == Viewer::Organiser => organiser::act(campaign, visit),
        ("run", "change") => page(campaign, visit),
        ("run", _) => {
            let TypedDice(dice) = visit.field("dice").parse()?;
            let command = Command::Advance { dice, quick_battles: visit.filled("quick").is_some() };
            preview::preview_or_run(campaign, visit, command, "Run the turn")
        }
        _ => obey(campaign, visit),
    }
}

/// Carries out one of the umpire's own orders, from its form or as typed.
pub fn obey(campaign: &mut Campaign, visit: &Visit) -> Result<Response> {
    campaign.check_sees_all()?;
    campaign.check_fresh(visit.number("stamp")?)?;
    let (reason, TypedDice(dice)) = (visit.filled("reason"), visit.field("dice").parse()?);
    let done = if visit.filled("verb").is_some() {
        let truth = campaign.game.truth();
        let order = forms::read_order(&campaign.game.view_of(&truth), &campaign.game.rules().umpire_verbs(), visit)?;
        vec![campaign.run_order(order, reason, dice)?]
    } else {
        campaign.run_written(visit.field("text"), reason, &dice)?
    };
    let unused = done.last().and_then(|(_, outcome)| typed_dice::left_over(&outcome.unused_dice));
    let words: Vec<&str> = done.iter().map(|(words, _)| words.trim_end_matches('.')).collect();
    let note = format!("Done: {}. {}", words.join("; "), unused.unwrap_or_default());
    // A battle that has been called off has no page to go back to.
    let battle_is_gone =
        visit.param("place").parse().is_ok_and(|place| campaign.game.world().battle(PlaceId(place)).is_none());
    Ok(if battle_is_gone { go_to(&campaign.desk(), &note) } else { visit.done(&note) })
}

pub fn stamp_of(campaign: &Campaign) -> String {
    if campaign.viewer == Viewer::Umpire { campaign.record.step.to_string() } else { organiser::stamp(campaign) }
}

pub fn stamp(campaign: &Campaign, _: &Visit) -> Result<Response> {
    Ok(stamp_of(campaign).into_response())
}

pub fn map(campaign: &Campaign, visit: &Visit) -> Result<Response> {
    let public = (campaign.viewer != Viewer::Umpire).then(|| campaign.game.public_view());
    board::picture(campaign.map_file(public.as_ref())?, visit.param("format"))
}
