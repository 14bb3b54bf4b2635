//! The documents of format 1, as format 2 has them.

mod battles;
mod house;
mod parts;
mod words;

use rusqlite::{Connection, params};
use serde_json::{Value, json};

use super::documents::rewrite;
use crate::error::Result;

pub fn documents(db: &Connection) -> Result<()> {
    kept_orders(db)?;
    withdrawals(db)?;
    newcomers(db)?;
    battles::timings(db)?;
    battles::games(db)?;
    // Stored campaigns go on by the book, whatever deadline they have or are given.
    db.execute_batch(
        "UPDATE clocks SET arrangements = json_set(arrangements, '$.war_goes_on', 0) WHERE json_valid(arrangements)",
    )?;
    rewrite(db, "revisions", "setup", |setup| {
        // The umpire's powers were stored with the rulebook.
        if let Some(mechanics) = setup.pointer_mut("/rules/mechanics").and_then(Value::as_array_mut) {
            mechanics.retain(|mechanic| !parts::name_of(mechanic).starts_with("umpire."));
            mechanics.iter_mut().filter_map(|mechanic| mechanic.get_mut("house.rules")).for_each(house::rules);
        }
    })?;
    for table in ["states", "checkpoints"] {
        rewrite(db, table, "state", |state| {
            parts::state(state);
            walk(state);
        })?;
    }
    let others = [("journal", "entry"), ("journal", "events"), ("gazette", "knowledge"), ("gazette", "truth")];
    others.into_iter().try_for_each(|(table, column)| rewrite(db, table, column, walk))
}

/// Forces, orders and reports turn up in many places, and are known by their keys wherever they are.
fn walk(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(walk),
        Value::Object(fields) => {
            fields.values_mut().for_each(walk);
            fields.iter_mut().for_each(|(key, value)| words::field(key, value));
            parts::object(fields);
            battles::settling(fields);
        }
        _ => {}
    }
}

/// Orders that had outlived a going back were in the world, as each seat's lines.
fn kept_orders(db: &Connection) -> Result<()> {
    let sql =
        "SELECT campaign, state -> '$.world.kept' AS lists, setup FROM states JOIN revisions USING (campaign, revision)
        WHERE json_valid(state) AND json_array_length(state, '$.world.kept') > 0";
    let read = |row: &rusqlite::Row| {
        Ok((row.get(0)?, crate::store::from_json(row, "lists")?, crate::store::from_json(row, "setup")?))
    };
    let all: Vec<(i64, Vec<Value>, Value)> = db.prepare(sql)?.query_and_then([], read)?.collect::<Result<_>>()?;
    for (campaign, lists, setup) in all {
        let deed = |list: &Value| {
            let lines = list["lines"].as_array().into_iter().flatten();
            let orders: Vec<_> = lines.map(|words| json!({ "words": words, "order": null, "force": null })).collect();
            let seat = &setup["theatre"]["seats"][list["seat"].as_u64().unwrap_or(0) as usize]["name"];
            (!orders.is_empty()).then(|| json!({ "orders": { "seat": seat, "orders": orders, "reason": null } }))
        };
        let stop = |lists: &[Value]| {
            let at = json!({ "turn": lists[0]["asked"][0], "wait": { "orders": lists[0]["asked"][1] } });
            json!({ "at": at, "deeds": Vec::from_iter(lists.iter().filter_map(deed)) })
        };
        let stops: Vec<_> = lists.chunk_by(|a, b| a["asked"] == b["asked"]).map(stop).collect();
        let kept = json!({ "stops": stops, "unfit": [] }).to_string();
        db.execute("UPDATE states SET kept = ? WHERE campaign = ?", params![kept, campaign])?;
    }
    Ok(())
}

/// The words of an order that was withdrawn were only in the step's summary: "Withdrawn for SEAT: WORDS."
fn withdrawals(db: &Connection) -> Result<()> {
    let sql = "UPDATE journal SET entry = json_object('withdrawal', json_object('command', entry -> 'play', 'order',
            iif(entry ->> '$.play.withdraw.index' IS NULL, NULL,
                substr(summary, instr(summary, ': ') + 2, length(summary) - instr(summary, ': ') - 2))))
        WHERE json_valid(entry) AND entry -> '$.play.withdraw' IS NOT NULL";
    Ok(db.execute_batch(sql)?)
}

/// A seat that joined in play had an empty record of its player, until something was put in it.
fn newcomers(db: &Connection) -> Result<()> {
    let contact = json!({ "email": "", "webhook": "", "discord_id": "", "zone": "" });
    let player = json!({ "name": "", "contact": contact, "standing_orders": "", "temperament": "", "missed": 0 });
    db.execute("UPDATE seats SET player = ? WHERE player = '{}'", [player.to_string()])?;
    Ok(())
}
