//! Whole papers in plain text, for mail, chat and the terminal.

use galloper_engine::Rulebook;
use galloper_view::{Choices, Dispatch, Effect, Offer, View, prose};

const TURNS_IN_A_BRIEFING: usize = 3;

/// Leaves out any that is empty.
pub fn paragraphs(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
}

/// Dispatches under their turns.
pub fn report(dispatches: &[&Dispatch]) -> String {
    let one = |it: &&Dispatch| {
        it.body.iter().flat_map(|body| body.lines()).fold(it.text.clone(), |text, line| format!("{text}\n    {line}"))
    };
    let turn =
        |alike: &[&Dispatch]| format!("{}\n{}", alike[0].turn, alike.iter().map(one).collect::<Vec<_>>().join("\n"));
    dispatches.chunk_by(|a, b| a.turn == b.turn).map(turn).collect::<Vec<_>>().join("\n\n")
}

/// A seat's forces, holdings and money.
pub fn standing(view: &View, rules: &Rulebook) -> String {
    let forces = view.commanded().map(|(_, force)| {
        format!(
            "{}: {}. {}",
            force.name,
            super::force(view, force),
            super::plan(view, rules, force).unwrap_or_default()
        )
        .trim_end()
        .to_owned()
    });
    let held = prose::and(view.held_places().map(|place| view.theatre.place_name(place)));
    let others = [
        (!held.is_empty()).then(|| format!("Your side holds {held}.")),
        super::books(view.theatre, &view.knowledge.books),
    ];
    forces.chain(others.into_iter().flatten()).chain(super::rules::affairs(view)).collect::<Vec<_>>().join("\n")
}

/// The story so far, for someone who takes a seat over. `results` are all that the seat has been told.
pub fn briefing(view: &View, rules: &Rulebook, results: &[&Dispatch]) -> String {
    let recent: usize = results.chunk_by(|a, b| a.turn == b.turn).rev().take(TURNS_IN_A_BRIEFING).map(<[_]>::len).sum();
    let (earlier, lately) = results.split_at(results.len() - recent);
    let is_great = |it: &&Dispatch| {
        it.clause.as_deref().is_some_and(|clause| {
            ["battle.won", "battle.drawn", "siege.roll", "contact.taking", "treaties.coalition"]
                .iter()
                .any(|rule| rules.clause(rule) == Some(clause))
        })
    };
    let story: Vec<&Dispatch> = earlier.iter().copied().filter(is_great).chain(lately.iter().copied()).collect();
    let now = format!("It is now {}.\n{}\n{}", view.date().label, standing(view, rules), super::wanted(view));
    paragraphs([view.theatre.about.clone(), report(&story), now])
}

pub fn usage(view: &View, offer: &Offer) -> String {
    let price = if offer.cost > 0 { format!(" ({})", view.theatre.money(offer.cost)) } else { String::new() };
    let own = offer.title.as_ref().map(|title| prose::usage_as(view, offer.verb, &title.name));
    own.unwrap_or_else(|| prose::usage(offer.verb)) + &price
}

/// An offer with its choices.
pub fn option(view: &View, offer: &Offer) -> String {
    let force = offer.subject.map_or("FORCE", |handle| &view.force(handle).name);
    let mut text =
        format!("{}{}", if offer.then { "then " } else { "" }, usage(view, offer).replacen("FORCE", force, 1));
    if let Some(title) = &offer.title {
        text = format!("{text}\n    {}", title.help).trim_end().into();
    }
    for (label, _, choices) in offer.slots() {
        let open: Vec<String> =
            choices.candidates().iter().map(|candidate| super::candidate(view, candidate)).collect();
        match choices {
            Choices::Given(_) if offer.title.is_some() => {}
            Choices::OneOf(_) | Choices::SomeOf(_) | Choices::Given(_) => {
                text += &format!("\n    {label}: {}", open.join("; "))
            }
            Choices::Open(_) if !open.is_empty() => {
                text += &format!("\n    {label}: for example {}", open[..open.len().min(3)].join(" or "))
            }
            Choices::Between(least, most) => text += &format!("\n    {label}: {least} to {most}"),
            Choices::Open(_) | Choices::Free | Choices::Optional => {}
        }
    }
    text
}

/// What can be ordered, with each line marked so that it counts for nothing until the player has written it out.
pub fn order_form(view: &View, rules: &Rulebook, heading: &str) -> String {
    let offers = rules.offers(view);
    let mut shown: Vec<&Offer> = super::worth_showing(view, &offers)
        .filter(|offer| rules.topic(offer.verb) != galloper_view::Topic::Pins)
        .collect();
    shown.sort_by_key(|offer| (offer.verb.effect == Effect::AtOnce, !offer.verb.is_action()));
    let options: Vec<String> = shown.into_iter().map(|offer| option(view, offer)).collect();
    let hints =
        ["Write your orders at the top of your reply, one on each line. Lines that begin with # are passed over."]
            .into_iter()
            .chain(options.iter().flat_map(|text| text.lines()));
    hints.fold(heading.into(), |form, hint| format!("{form}\n# {hint}"))
}
