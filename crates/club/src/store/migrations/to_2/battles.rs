//! In format 1 a battle was known by its place, and only its report said how it had ended.

use jiff::{SignedDuration, Timestamp};
use rusqlite::{Connection, params};
use serde_json::{Value, json};

use crate::error::Result;
use crate::store::from_json;

/// Beyond any that a battle is given in play.
const FIRST_ID: u32 = 1 << 28;

/// A battle that was waiting has its place for its id, as it has in the state.
pub fn timings(db: &Connection) -> Result<()> {
    let sql = "SELECT campaign, timing, arrangements ->> 'quick_after_days' FROM clocks
        WHERE json_valid(timing) AND json_valid(arrangements) AND json_type(timing, '$.battles') = 'array'";
    let read = |row: &rusqlite::Row| Ok((row.get(0)?, from_json(row, "timing")?, row.get(2)?));
    let all: Vec<(i64, Value, Option<i64>)> = db.prepare(sql)?.query_and_then([], read)?.collect::<Result<_>>()?;
    for (campaign, mut timing, days) in all {
        let is_stopped = timing["is_paused"] == true || timing["round"]["is_held"] == true;
        // When it was paused is not known, so its battles' days will be counted afresh.
        timing["stopped_at"] = json!(is_stopped.then_some(Timestamp::UNIX_EPOCH));
        for battle in timing["battles"].as_array_mut().into_iter().flatten() {
            let since =
                battle["since"].as_str().and_then(|since| since.parse::<Timestamp>().ok()).filter(|_| !is_stopped);
            let limit = since.zip(days).map(|(since, days)| since + SignedDuration::from_hours(24 * days));
            let claims = Vec::from_iter(battle.get("claim").filter(|claim| !claim.is_null()));
            *battle = json!({
                "id": battle["place"], "since": battle["since"], "stirred": battle["since"], "limit": limit,
                "claims": claims, "date": null, "remind_at": null, "proposal": null,
            });
        }
        db.execute("UPDATE clocks SET timing = ? WHERE campaign = ?", params![timing.to_string(), campaign])?;
    }
    Ok(())
}

/// Lists the games that were won or drawn, from the steps that have not been gone back on.
pub fn games(db: &Connection) -> Result<()> {
    let sql = "SELECT campaign, state FROM states WHERE json_valid(state)";
    let read = |row: &rusqlite::Row| Ok((row.get(0)?, from_json(row, "state")?));
    let states: Vec<(i64, Value)> = db.prepare(sql)?.query_and_then([], read)?.collect::<Result<_>>()?;
    let sql = "WITH backs AS MATERIALIZED (SELECT step, entry ->> '$.\"go-back\".to' AS back_to FROM journal
            WHERE campaign = ?1 AND json_valid(entry) AND back_to IS NOT NULL)
        SELECT step, events FROM journal AS own WHERE campaign = ?1
            AND NOT EXISTS (SELECT 1 FROM backs WHERE step > own.step AND back_to <= own.step) ORDER BY step";
    for (campaign, state) in states {
        let (world, mut id) = (&state["world"], FIRST_ID);
        let read = |row: &rusqlite::Row| Ok((row.get(0)?, from_json(row, "events").unwrap_or_default()));
        let steps: Vec<(u32, Vec<Value>)> = db.prepare(sql)?.query_map([campaign], read)?.collect::<Result<_, _>>()?;
        for (step, event) in steps.iter().flat_map(|(step, events)| events.iter().map(move |event| (step, event))) {
            let Some(game) = game(world, &event["report"]["line"], id) else { continue };
            let is_held = world["held"].as_array().is_some_and(|held| held.contains(event));
            for readers in [&json!("Umpire")].into_iter().chain((!is_held).then_some(&event["audience"])) {
                let values = params![
                    campaign,
                    step,
                    event["report"]["turn"].as_i64().unwrap_or(0),
                    readers.to_string(),
                    game.to_string()
                ];
                db.execute("INSERT INTO games VALUES (?, ?, ?, ?, ?)", values)?;
            }
            id += 1;
        }
    }
    Ok(())
}

/// A victory's report does not say who attacked, so the winner is put first.
fn game(world: &Value, line: &Value, id: u32) -> Option<Value> {
    let (decision, [place, first, second]) = match line["text"].as_str()? {
        "{} beats {} at {}, losing {} to the enemy's {}" => (json!({ "Won": "attacker" }), [2, 0, 1]),
        "The battle of {} is drawn: {} loses {} and {} loses {}" => (json!("Drawn"), [0, 1, 3]),
        _ => return None,
    };
    let (args, forces) = (&line["args"], world["forces"].as_array()?);
    let side = |index: usize| forces.iter().rfind(|force| force["name"] == args[index]["name"])?.get("side");
    let (place, sides) = (args[place].get("place")?, [side(first)?, side(second)?]);
    Some(json!({ "id": id, "place": place, "sides": sides, "decision": decision, "score": null, "margin": null }))
}

/// The command that settled a battle named its place, which is the id of any that was waiting.
pub fn settling(fields: &mut serde_json::Map<String, Value>) {
    if let Some(Value::Object(settle)) = fields.get_mut("settle")
        && let Some(place) = settle.remove("place")
    {
        settle.insert("battle".into(), place);
    }
}
