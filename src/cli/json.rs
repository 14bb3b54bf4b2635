//! The JSON that scripts read. Fields may be added, but none is ever renamed or removed.

use galloper_view::{
    Books, Contact, ForceKind, PlaceId, Posture, SeatId, Sighting, Strength, Theatre, Unit, View, prose,
};
use serde_json::{Map, Value, json};

use crate::error::Result;
use crate::service::Campaign;
use crate::simulate::Tally;
use crate::wording;

fn strength(strength: Strength) -> Value {
    if strength.is_whole() { strength.rounded_down().into() } else { (strength.0 as f64 / 1000.0).into() }
}

fn place(view: &View, id: PlaceId) -> Value {
    let (state, theatre) = (view.place(id), view.theatre);
    let routes: Vec<&str> = theatre.map.neighbours(id).map(|next| theatre.place_name(next)).collect();
    json!({"name": theatre.place_name(id), "holder": state.holder.map(|side| &theatre.side(side).name), "works": state.works, "store": state.store.rounded_down(), "routes": routes})
}

fn force(view: &View, force: &Sighting) -> Value {
    let theatre = view.theatre;
    let [seen, source] = prose::provenance(theatre, force.seen, &force.source);
    let unit = |unit: &Unit| json!({"name": unit.name, "type": theatre.unit_type(unit.kind).name, "strength": strength(unit.strength)});
    json!({
        "name": force.name,
        "side": theatre.side(force.side).name,
        "at": force.at.map(|place| theatre.place_name(place)),
        "posture": match force.posture {
            Posture::InTheField => "in the field",
            Posture::Besieged => "besieged",
            Posture::Besieging { .. } => "besieging",
        },
        "strength": force.size().map(strength).or((force.kind == ForceKind::General || force.at.is_none()).then(|| 0.into())),
        "days_of_food": theatre.days_of_food(&force.units, &force.larder),
        "kind": match force.kind {
            ForceKind::Troops => "troops",
            ForceKind::Detachment => "detachment",
            ForceKind::General => "general",
            ForceKind::Boats => "boats",
            ForceKind::Rear(rear) => rear.words(),
            ForceKind::Stack => "stack",
        },
        "with": force.with,
        "in_sight": view.is_in_sight(force),
        "has_left": view.has_left(force),
        "seen": seen,
        "source": source,
        "units": force.units.iter().map(unit).collect::<Vec<_>>(),
        "counters": force.marks.iter().map(|(name, count)| (name.to_owned(), count.into())).collect::<Map<_, _>>(),
    })
}

fn contact(view: &View, contact: &Contact) -> Value {
    let [seen, source] = prose::provenance(view.theatre, contact.seen, &contact.source);
    let (at, side) = (view.theatre.place_name(contact.at), &view.theatre.side(contact.side).name);
    json!({"at": at, "side": side, "strength": contact.size.map(strength), "seen": seen, "source": source})
}

/// One seat's own affairs.
fn seat(campaign: &Campaign, view: &View, books: &Books) -> Value {
    json!({
        "name": view.seat.map(|seat| campaign.seat_name(seat)),
        "wanted": view.stage(),
        "must_decide": view.knowledge.prompt.as_ref().is_some_and(|prompt| prompt.pressing),
        "orders": view.orders.iter().map(|order| campaign.game.rules().read_back(view, order)).collect::<Vec<_>>(),
        "money": books.money,
        "counters": books.marks.iter().map(|(name, count)| (name.to_owned(), count.into())).collect::<Map<_, _>>(),
    })
}

pub fn show(campaign: &Campaign, viewer: Option<SeatId>) -> Result<String> {
    let (game, truth, theatre) = (&campaign.game, campaign.game.truth(), campaign.game.theatre());
    let view = viewer.map_or_else(|| game.view_of(&truth), |seat| game.view(seat));
    let seats: Vec<Value> = match viewer {
        Some(_) => vec![seat(campaign, &view, &view.knowledge.books)],
        None => theatre
            .seat_ids()
            .map(|id| seat(campaign, &game.view(id), &game.world().books[theatre.seat(id).side.index()]))
            .collect(),
    };
    let winners =
        view.knowledge.verdict.iter().flat_map(|verdict| &verdict.winners).map(|&side| &theatre.side(side).name);
    Ok(serde_json::to_string_pretty(&json!({
        "turn": view.date().label,
        "over": view.is_over(),
        "winners": winners.collect::<Vec<_>>(),
        "status": if viewer.is_some() { wording::wanted(&view) } else { wording::status(game) },
        "battles": view.knowledge.battles.iter().map(|battle| theatre.place_name(battle.place)).collect::<Vec<_>>(),
        "seats": seats,
    "coalitions": view.knowledge.coalitions.all().iter().map(|members| members.iter().map(|&side| &theatre.side(side).name).collect()).collect::<Vec<Vec<_>>>(),
    "house_counters": view.knowledge.counters.iter().map(|it| json!({"name": it.name, "on": it.on, "value": it.value.unwrap_or(1)})).collect::<Vec<_>>(),
        "contacts": view.contacts().map(|it| contact(&view, it)).collect::<Vec<_>>(),
        "places": wording::notable_places(&view).into_iter().map(|id| place(&view, id)).collect::<Vec<_>>(),
        "forces": view.forces().map(|(_, sighting)| force(&view, sighting)).collect::<Vec<_>>(),
    }))?)
}

pub fn tally(theatre: &Theatre, tally: &Tally) -> Result<String> {
    let wins: Map<_, _> =
        theatre.sides.iter().zip(&tally.wins).map(|(side, &wins)| (side.name.to_string(), wins.into())).collect();
    let Tally { games, finished, orders, draws, .. } = tally;
    Ok(serde_json::to_string_pretty(
        &json!({"games": games, "finished": finished, "orders": orders, "draws": draws, "wins": wins}),
    )?)
}
