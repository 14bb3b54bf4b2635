//! The calls themselves. Programs rely on them: add to them, but never rename or remove.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::http::Method;
use galloper_club::settings::Settings;
use galloper_club::tabletop::result_sheet::ResultSheet;

use galloper_club::{Campaign, Fixture, Result};
use galloper_view::{Refusal, SeatId, refuse};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::call::Call;
use super::wire;
use crate::parts::board;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Orders {
    /// One on each line, as a player would type them. Letters are orders too. They are accepted together or not at all.
    text: String,
    /// The turn that they are meant for. If it is now another, they are refused.
    turn: Option<String>,
    /// Say what would be understood, and give nothing.
    #[serde(default)]
    preview: bool,
}

#[derive(Serialize, JsonSchema)]
struct Understood {
    orders: Vec<String>,
    cautions: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
struct Clause {
    id: String,
    text: String,
    ruling: String,
    house_rule: bool,
}

#[derive(Serialize, JsonSchema)]
struct Battle {
    id: String,
    brief: String,
    /// The result that waits to be confirmed, or in a dispute both, a sentence for each part.
    entered: Vec<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Date {
    /// Such as "2027-03-11 19:30" or "Thursday 7pm" in the player's zone, or "2027-03-11T19:30:00Z".
    date: String,
}

#[derive(Serialize, JsonSchema)]
struct Done {
    message: String,
}

const GET: Method = Method::GET;
const POST: Method = Method::POST;
const DELETE: Method = Method::DELETE;

type Preferences = BTreeMap<String, String>;

fn give(campaign: &mut Campaign, seat: SeatId, _: &str, orders: Orders) -> Result<Understood> {
    let today = &campaign.game.view(seat).date().label;
    if orders.turn.is_some_and(|turn| turn != *today) {
        refuse!("It is now {today}, so those orders were not taken.");
    }
    let understood = if orders.preview {
        campaign.foresee(seat, &orders.text)?
    } else {
        campaign.give_written_orders(seat, &orders.text, None)?
    };
    Ok(Understood { orders: understood.orders, cautions: understood.cautions })
}

fn withdraw_one(campaign: &mut Campaign, seat: SeatId, number: &str) -> Result<Vec<String>> {
    let index = number.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
    campaign.withdraw(seat, Some(index.ok_or(Refusal("Orders are numbered from 1.".into()))?), None)
}

fn rules(campaign: &mut Campaign, _: SeatId, _: &str) -> Result<Vec<Clause>> {
    let clauses = campaign.game.rules().clauses(campaign.game.theatre()).into_iter();
    Ok(clauses.map(|it| Clause { id: it.id, text: it.text, ruling: it.ruling, house_rule: it.is_house_rule }).collect())
}

fn battle(campaign: &mut Campaign, seat: SeatId, name: &str) -> Result<Battle> {
    let (own, known) = (campaign.find_fixture(Some(seat), Some(name)), campaign.game.view(seat).knowledge);
    let briefed = || {
        let place = campaign.game.theatre().find_place(name)?;
        let brief = known.battles.iter().find(|it| it.place == place);
        brief.map(|it| it.id).ok_or(Refusal("That commander has been briefed for no such battle.".into()))
    };
    let id = own.as_ref().map_or_else(|_| briefed(), |own| Ok(own.id))?;
    let brief = campaign.brief_for(seat, id)?;
    let claims = own.into_iter().filter(Fixture::is_to_report).flat_map(|own| own.claims);
    Ok(Battle { id: id.to_string(), brief, entered: claims.flat_map(|claim| claim.words).collect() })
}

fn report(campaign: &mut Campaign, seat: SeatId, name: &str, sheet: ResultSheet) -> Result<Done> {
    let battle = campaign.find_fixture(Some(seat), Some(name))?;
    campaign.check_reports(&battle)?;
    Ok(Done { message: campaign.report_battle(seat, battle.id, Some(sheet.read(&campaign.game, battle.id)?))? })
}

fn quick(campaign: &mut Campaign, seat: SeatId, name: &str) -> Result<Done> {
    Ok(Done { message: campaign.report_battle(seat, campaign.find_fixture(Some(seat), Some(name))?.id, None)? })
}

fn confirm(campaign: &mut Campaign, seat: SeatId, name: &str) -> Result<Done> {
    Ok(Done { message: campaign.confirm_battle(seat, campaign.find_fixture(Some(seat), Some(name))?.id, None)? })
}

fn propose(campaign: &mut Campaign, seat: SeatId, name: &str, Date { date }: Date) -> Result<Done> {
    let (battle, date) = (campaign.find_fixture(Some(seat), Some(name))?, campaign.read_date(Some(seat), &date, None)?);
    Ok(Done { message: campaign.propose_date(Some(seat), battle.id, date)? })
}

fn preferences(campaign: &mut Campaign, seat: SeatId, _: &str) -> Result<Preferences> {
    Ok(campaign.player(seat).listed().into_iter().map(|(key, value)| (key.into(), value)).collect())
}

pub fn all() -> Vec<Call> {
    let map = |campaign: &mut Campaign, seat, format: &str, _: &[u8]| {
        board::picture(campaign.map_file(Some(&campaign.game.view(seat)))?, format)
    };
    vec![
        Call::new(GET, "/api/v1/situation", "The campaign as the seat knows it", |campaign, seat, _| {
            wire::Situation::of(campaign, Some(seat))
        }),
        Call::new(GET, "/api/v1/offers", "What can be ordered now", |campaign, seat, _| {
            Ok(wire::Offer::all(campaign, seat))
        }),
        Call::post("/api/v1/orders", "Give orders, or preview them", give),
        Call::new(DELETE, "/api/v1/orders", "Withdraw every order", |campaign, seat, _| {
            campaign.withdraw(seat, None, None)
        }),
        Call::new(DELETE, "/api/v1/orders/{number}", "Withdraw one order, counting from 1", withdraw_one),
        Call::new(GET, "/api/v1/dispatches", "All that the seat has been sent, oldest first", |campaign, seat, _| {
            Ok(campaign.rows.inbox(seat)?.into_iter().map(wire::Dispatch::from).collect::<Vec<_>>())
        }),
        Call::new(GET, "/api/v1/rules", "The rules in force", rules),
        Call {
            method: GET,
            path: "/api/v1/map.{format}",
            summary: "The seat's map, as png or svg",
            takes: None,
            gives: None,
            answer: Arc::new(map),
        },
        Call::new(
            GET,
            "/api/v1/battles/{place}",
            "The brief for a battle that the seat is in, by its place or its id",
            battle,
        ),
        Call::post("/api/v1/battles/{place}/result", "Enter its result, where players do", report),
        Call::new(POST, "/api/v1/battles/{place}/quick", "Ask for the quick battle", quick),
        Call::new(POST, "/api/v1/battles/{place}/confirm", "Confirm the opponent's result", confirm),
        Call::post(
            "/api/v1/battles/{place}/date",
            "Propose a date for it, or agree to one by giving the same",
            propose,
        ),
        Call::new(POST, "/api/v1/end-turn", "Run the turn, in a game played alone", |campaign, seat, _| {
            campaign.play_on(seat).and_then(|()| wire::Situation::of(campaign, Some(seat)))
        }),
        Call::new(
            GET,
            "/api/v1/preferences",
            "The player's email, webhook, discord-id, zone and standing-orders",
            preferences,
        ),
        Call::post("/api/v1/preferences", "Change any of those", |campaign, seat, _, changes: Preferences| {
            campaign.set_player(seat, &Vec::from_iter(changes)).and_then(|()| preferences(campaign, seat, ""))
        }),
    ]
}
