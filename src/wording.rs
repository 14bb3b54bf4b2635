//! Sentences that the command line and the pages both use.

use galloper_engine::world::Letter;
use galloper_engine::{Event, Game, Outcome, Wait};
use galloper_view::{
    Books, Brief, BriefParty, Candidate, Dispatch, Marks, PlaceId, Role, SeatId, Sighting, Stage, Theatre, Turn, View,
    prose,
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
            format!("Waiting for the battle of {places}.")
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
        Some(prompt) => format!("{}.", prompt.ask),
        None if view.is_playing() => "Nothing is wanted of you now. The results are not yet out.".into(),
        None => verdict(view).unwrap_or("You hold no city, and are out of the campaign.".into()),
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
    let traits = [(is_base, "a base"), (state.works > 0, "fortified")].into_iter().filter(|&(has, _)| has);
    traits.fold(holder, |words, (_, what)| format!("{words}, {what}"))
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
        lines.push(format!("\n{} ({} {})", party(theatre, side), side.strength(), theatre.measure));
        for entry in &side.units {
            let (unit, kind) = (&entry.unit, theatre.unit_type(entry.unit.kind));
            let (strength, models) = (unit.strength, kind.in_models(unit.strength));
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
    let basics = [prose::whereabouts(view, force), format!("{} {}", force.strength(), view.theatre.measure)];
    basics.into_iter().chain(marks(&force.marks)).collect::<Vec<_>>().join(", ")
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
        (false, _) => "orders in",
        (true, None) => "nothing wanted",
        (true, Some(_)) if campaign.record.seats[seat.index()].computer => "the computer orders when the turn is run",
        (true, Some(_)) => "owes orders",
    }
}

/// A letter in transit, for the umpire.
pub fn letter(game: &Game, letter: &Letter) -> String {
    let name = |seat| &game.theatre().seat(seat).name;
    let when = match letter.due.map(|due| due.saturating_sub(game.world().clock.day)) {
        _ if letter.held => "held by you".into(),
        None | Some(0) => "goes this evening".into(),
        Some(days) => format!("due in {}", prose::count(days, "day", "days")),
    };
    format!("Letter {}, from {} to {}: {when}.", letter.number, name(letter.from), name(letter.to))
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
