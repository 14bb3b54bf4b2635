//! Sentences that the command line and the pages both use.

use galloper_engine::world::Letter;
use galloper_engine::{Event, Game, Outcome, Rulebook, Wait};
use galloper_view::{
    Books, Brief, BriefParty, BriefUnit, Candidate, Contact, Crossing, Dispatch, ForceKind, LinkKind, Marks, Offer,
    Pin, PlaceId, Pontoons, Role, SeatId, Sighting, Stage, Takes, Theatre, Turn, View, prose,
};

use crate::service::{Audit, Campaign};
use crate::store::Record;

pub fn dispatch(game: &Game, event: &Event) -> Dispatch {
    event.report.dispatch(game.theatre(), game.rules().clause(&event.report.rule))
}

/// What the campaign is waiting for, as the umpire knows it.
pub fn status(game: &Game) -> String {
    let theatre = game.theatre();
    match game.wait() {
        Wait::Orders(Stage::Deployment) => "Waiting for the commanders to deploy.".into(),
        Wait::Orders(Stage::Orders) => "Waiting for orders.".into(),
        Wait::Orders(Stage::Rest) => "Waiting for winter orders.".into(),
        Wait::Battles => {
            let places = prose::and(game.world().battles.iter().map(|battle| theatre.place_name(battle.place)));
            format!(
                "Waiting for the {} of {places}.",
                if game.world().battles.len() > 1 { "battles" } else { "battle" }
            )
        }
        Wait::Over => verdict(&game.public_view()).unwrap_or_default(),
    }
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

/// What is wanted of a seat. It reads the same whatever the umpire is waiting for.
pub fn wanted(view: &View) -> String {
    match &view.knowledge.prompt {
        Some(prompt) if prompt.pressing => format!("{}.", prompt.ask),
        Some(_) => "Nothing needs deciding, but you can change your orders.".into(),
        None if !view.knowledge.battles.is_empty() => {
            "You are in battle. Write to the umpire with any orders for it.".into()
        }
        None if view.is_playing() && view.knowledge.command.obeys => {
            "This seat has no player, and does as its superior orders.".into()
        }
        None if view.is_playing() => "Nothing is wanted of you now. The results are not yet out.".into(),
        None => verdict(view).unwrap_or("You have nothing left to command, and are out of the campaign.".into()),
    }
}

/// Such as "shaken" and "chests of gold: 2".
pub fn marks(marks: &Marks) -> Vec<String> {
    marks.iter().map(|(name, count)| if count == 1 { name.into() } else { format!("{name}: {count}") }).collect()
}

/// Who holds a place, and what it has.
pub fn ground(view: &View, place: PlaceId) -> String {
    let state = view.place(place);
    let holder = state.holder.map_or("neutral".into(), |side| format!("held by {}", view.theatre.side(side).name));
    let is_base = view.theatre.sides.iter().any(|side| side.base == place);
    let (own, works) = (view.theatre.map.place(place), state.works);
    let traits = [
        is_base.then(|| "a base".into()),
        (own.worth > 0).then(|| format!("a town worth {}", own.worth)),
        (works > 0).then(|| if own.forage.is_some() { format!("works of level {works}") } else { "fortified".into() }),
        own.forage.map(|value| format!("forage {value}")),
    ];
    traits.into_iter().flatten().fold(holder, |words, what: String| format!("{words}, {what}"))
}

/// Every way out of a place, with what is known of any river or damage on it.
pub fn exits(view: &View, place: PlaceId) -> String {
    let exit = |(to, id)| {
        let (link, state) = (view.theatre.map.link(id), view.link(id));
        let how = match (link.crossing, state.pontoons) {
            _ if link.is_water() => " (by boat)",
            (None, _) => "",
            (_, Pontoons::Laid) => " (by pontoons)",
            (Some(Crossing::Unbridged), _) => " (no crossing)",
            _ if state.crossing_down => " (crossing destroyed)",
            (Some(Crossing::Bridge), _) => " (by a bridge)",
            (Some(Crossing::Ferry), _) => " (by a ferry)",
        };
        format!(
            "{}{how}{}",
            view.theatre.place_name(to),
            if state.rails_up && link.kind == LinkKind::Rail { " (rails torn up)" } else { "" }
        )
    };
    prose::and(view.theatre.map.exits(place).map(exit))
}

/// Such as "Attacker: Whites, coming from Gura".
pub fn party(theatre: &Theatre, party: &BriefParty) -> String {
    let from = party.from.map(|place| format!(", coming from {}", theatre.place_name(place))).unwrap_or_default();
    format!("{}: {}{from}", prose::capitalised(party.role.word()), theatre.side(party.side).name)
}

/// A party's modifiers and other notes, a sentence each.
pub fn party_notes(party: &BriefParty) -> Vec<String> {
    let modifiers = party.modifiers.iter().map(|modifier| format!("{:+} {}.", modifier.value, modifier.why));
    let total = (party.modifiers.len() > 1).then(|| format!("{:+} in all.", party.modifier()));
    modifiers.chain(total).chain(party.notes.iter().cloned()).collect()
}

pub fn tabletop(brief: &Brief) -> String {
    format!("{}; {}", brief.tabletop, brief.scenario.as_deref().unwrap_or("the umpire has named no scenario yet"))
}

/// A brief as plain text.
pub fn brief(view: &View, brief: &Brief) -> String {
    let (theatre, place) = (view.theatre, view.theatre.map.place(brief.place));
    let mut lines = vec![
        format!("The battle of {}, {}", place.name, view.date().label),
        brief.occasion.clone(),
        format!("Ground: {}. {}", ground(view, brief.place), place.notes).trim_end().into(),
        format!("On the table: {}.", tabletop(brief)),
    ];
    for side in Role::BOTH.map(|role| &brief.parties[role.index()]) {
        if side.hidden {
            lines.push(format!("\n{}\n  {}", party(theatre, side), known_enemy(view, brief, side).join("\n  ")));
            continue;
        }
        lines.push(format!("\n{} ({} {})", party(theatre, side), side.strength(), theatre.measure));
        for entry in &side.units {
            let (unit, kind) = (&entry.unit, theatre.unit_type(entry.unit.kind));
            let (strength, models) = (unit.strength, kind.in_models(unit.strength));
            let models = unit_modifiers(side, entry)
                .into_iter()
                .fold(models, |models, modifiers| format!("{models}; {modifiers}"));
            lines.push(format!(
                "  {}, {} ({}, {strength} {}): {models}",
                entry.force_name, unit.name, kind.name, theatre.measure
            ));
        }
        lines.extend(party_notes(side).into_iter().map(|note| format!("  {note}")));
    }
    lines.join("\n")
}

/// Such as "28 places, 7 sides, Winter 1917 to Autumn 1920".
pub fn outline(theatre: &Theatre) -> String {
    let [first, last] = [theatre.dates.first(), theatre.dates.last()].map(|date| date.map_or("", |date| &date.label));
    format!("{} places, {} sides, {first} to {last}", theatre.map.places.len(), theatre.sides.len())
}

pub fn dice(record: &Record) -> String {
    let caution = if record.predictable { " It was chosen by hand, so the dice can be foreseen." } else { "" };
    format!("The dice come from a seed whose SHA-256 is {}.{caution}", record.fingerprint)
}

pub fn clean_audit(audit: &Audit) -> String {
    let (dice, steps) =
        (prose::count(audit.seeded_dice as i64, "die", "dice"), prose::count(audit.steps as i64, "step", "steps"));
    format!("All is in order: {dice} checked against the seed, and {steps} played again to the same end.")
}

/// Such as "besieging Gura, 84 SP, shaken".
pub fn force(view: &View, force: &Sighting) -> String {
    let with = force.with.as_ref().map(|other| format!("with {other}"));
    let strength = (force.kind != ForceKind::General).then(|| format!("{} {}", force.strength, view.theatre.measure));
    let words = [Some(prose::whereabouts(view, force)), with, strength]
        .into_iter()
        .flatten()
        .chain(marks(&force.marks))
        .collect::<Vec<_>>()
        .join(", ");
    match (view.is_in_sight(force), view.has_left(force)) {
        (true, _) => words,
        (_, left) => format!(
            "{words} ({}{})",
            prose::provenance(view.theatre, force.seen, &force.source).join(", "),
            if left { "; since gone" } else { "" }
        ),
    }
}

pub fn contact(view: &View, contact: &Contact) -> String {
    let size = contact.size.map(|size| format!(", perhaps {size} {}", view.theatre.measure)).unwrap_or_default();
    let provenance = prose::provenance(view.theatre, contact.seen, &contact.source).join(", ");
    format!("Unknown enemy at {}{size} ({provenance})", view.theatre.place_name(contact.at))
}

pub fn pin(view: &View, pin: &Pin) -> String {
    format!(
        "{} at {}. {}",
        if pin.is_guess { "A guessed enemy" } else { "A note" },
        view.theatre.place_name(pin.at),
        pin.text
    )
    .trim_end()
    .into()
}

/// What a force has still to do of its earlier orders.
pub fn plan(view: &View, rules: &Rulebook, force: &Sighting) -> Option<String> {
    let steps: Vec<String> =
        force.plan.iter().filter_map(|order| Some(prose::planned(view, rules.verb(&order.verb)?, order))).collect();
    (!steps.is_empty()).then(|| format!("Its orders: {}.", steps.join(". Then ")))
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

/// A side's money and counters, if it has any to speak of.
pub fn books(theatre: &Theatre, books: &Books) -> Option<String> {
    let money = theatre.currency.is_some().then(|| theatre.money(books.money));
    let items: Vec<String> = money.into_iter().chain(marks(&books.marks)).collect();
    (!items.is_empty()).then(|| format!("In hand: {}.", items.join("; ")))
}

/// A choice with its price and any warning.
pub fn candidate(view: &View, candidate: &Candidate) -> String {
    let price = (candidate.cost > 0).then(|| view.theatre.money(candidate.cost));
    let remarks = price.into_iter().chain(candidate.note.as_deref().map(Into::into));
    remarks.fold(prose::value(view, &candidate.value), |words, remark| format!("{words} ({remark})"))
}

/// How a seat stands with its orders, for the umpire.
pub fn seat_state(campaign: &Campaign, seat: SeatId) -> &'static str {
    let view = campaign.game.view(seat);
    match (view.orders.is_empty(), view.stage()) {
        _ if !view.is_playing() && !view.is_over() => "out of the campaign",
        _ if view.knowledge.command.obeys => "no player",
        (false, _) => "orders in",
        (true, None) => "nothing wanted",
        (true, Some(_)) if !crate::computer::owing(&campaign.game).contains(&seat) => "nothing to decide",
        (true, Some(_)) if campaign.record.seats[seat.index()].computer => "the computer orders when the turn is run",
        (true, Some(_)) => "owes orders",
    }
}

/// A letter in transit, for the umpire.
pub fn letter(game: &Game, letter: &Letter) -> String {
    let name = |seat| &game.theatre().seat(seat).name;
    let when = match letter.due.map(|due| due.saturating_sub(game.world().clock.day)) {
        _ if letter.held => "held by you".into(),
        _ if let Some(rider) = &letter.rider => {
            let [at, to] = [rider.at, rider.making_for].map(|place| game.theatre().place_name(place));
            format!("the courier is at {at}, making for {to}")
        }
        None if letter.is_report || game.theatre().dates.iter().any(|date| date.night) => {
            "waits for its courier".into()
        }
        None | Some(0) => "goes this evening".into(),
        Some(days) => format!("due in {}", prose::count(days, "day", "days")),
    };
    let kind = if letter.orders.is_some() {
        " (orders)"
    } else if letter.is_report {
        " (a report)"
    } else {
        ""
    };
    format!("Letter {}{kind}, from {} to {}: {when}.", letter.number, name(letter.from), name(letter.to))
}

pub fn rulings_wanted(game: &Game) -> Option<String> {
    let count = game.world().mail.petitions.len() as i64;
    (count > 0)
        .then(|| format!("{} for your ruling.", prose::count(count, "special order waits", "special orders wait")))
}

/// Such as "Letters today: 1".
pub fn marks_in_full(marks: &Marks) -> impl Iterator<Item = String> {
    marks.iter().map(|(name, count)| format!("{}: {count}.", prose::capitalised(name)))
}

pub fn published(game: &Game, outcome: &Outcome) -> Option<String> {
    let label = |(turn, _): &(Turn, _)| &game.theatre().date(*turn).label;
    Some(match &outcome.published[..] {
        [] => return None,
        [only] => format!("The results of {} are published.", label(only)),
        [first, .., last] => format!("The results from {} to {} are published.", label(first), label(last)),
    })
}

/// Who sits at a seat, for the umpire.
pub fn sitter<'a>(campaign: &'a Campaign, seat: SeatId) -> &'a str {
    match &campaign.record.seats[seat.index()] {
        _ if campaign.game.world().desk(seat).obeys => "no player",
        record if record.computer => "the computer",
        record => &record.player,
    }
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
