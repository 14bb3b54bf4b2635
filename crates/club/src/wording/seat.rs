//! What is wanted of a seat, and what it can do about that.

use galloper_view::{Candidate, Offer, Takes, Topic, View, prose};

/// What is wanted of a seat. It reads the same whatever the umpire is waiting for.
pub fn wanted(view: &View) -> String {
    match &view.knowledge.prompt {
        Some(prompt) if prompt.pressing || view.rules.brings(galloper_engine::provision::ROUNDS.0) => {
            prompt.ask.sentence(view.theatre)
        }
        Some(_) => "Nothing needs deciding, but you can change your orders.".into(),
        None if is_in_battle(view) => "You are in battle. Write to the umpire with any orders for it.".into(),
        None if view.is_playing() && view.knowledge.command.obeys => {
            "This seat has no player, and does as its superior orders.".into()
        }

        None if view.is_playing() => view
            .shown()
            .on(Topic::Waiting)
            .next()
            .unwrap_or("Nothing is wanted of you now. The results are not yet out.")
            .into(),
        None => verdict(view).unwrap_or("You have nothing left to command, and are out of the campaign.".into()),
    }
}

/// A seat may be briefed for the battles of others on its side.
fn is_in_battle(view: &View) -> bool {
    let mut parties = view.knowledge.battles.iter().flat_map(|brief| &brief.parties);
    let is_his = |name: &str| view.commanded().any(|(_, force)| force.name == name);
    parties.any(|party| {
        party.units.iter().any(|it| is_his(&it.force_name)) || party.officers.iter().any(|it| is_his(&it.name))
    })
}

pub fn verdict(view: &View) -> Option<String> {
    let winners = &view.knowledge.verdict.as_ref()?.winners;
    let names = prose::and(winners.iter().map(|&side| &view.theatre.side(side).name));
    Some(match winners.len() {
        0 => "The campaign is over, and drawn.".into(),
        1 => format!("The campaign is over, and won by {names}."),
        _ => format!("The campaign is over, and the victory is shared by {names}."),
    })
}

/// A choice with its price and any warning.
pub fn candidate(view: &View, candidate: &Candidate) -> String {
    let price = (candidate.cost > 0).then(|| view.theatre.money(candidate.cost));
    let remarks = price.into_iter().chain(candidate.note.as_deref().map(Into::into));
    remarks.fold(prose::value(view, &candidate.value), |words, remark| format!("{words} ({remark})"))
}

/// The offers to put before a person. One for "then" is left out while it would do just what its twin for "now" does.
pub fn worth_showing<'a>(view: &'a View, offers: &'a [Offer]) -> impl Iterator<Item = &'a Offer> + Clone {
    let has_twin = |offer: &Offer| {
        offers.iter().any(|other| !other.then && other.verb.key == offer.verb.key && other.subject == offer.subject)
    };
    let has_plan = |offer: &Offer| {
        offer.subject.is_some_and(|force| view.plan(force).any(|order| order.takes != Some(Takes::NoTime)))
    };
    offers.iter().filter(move |offer| offer.can_be_taken() && (!offer.then || has_plan(offer) || !has_twin(offer)))
}
