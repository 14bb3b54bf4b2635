//! Messages in a Discord channel, by its webhook.

use std::time::Duration;

use serde_json::{Value, json};

use super::{Notice, PATIENCE, Setback};
use crate::settings::Contact;

/// In UTF-16 units, which are never fewer than the characters that Discord counts.
const LONGEST: usize = 2_000;
const LONGEST_WAIT: Duration = Duration::from_secs(3_600);
/// No link in a message is unfolded into a preview, which would have Discord open a seat's page.
const SUPPRESS_EMBEDS: u8 = 4;

/// Each character as it must be written to stay plain text.
fn escaped(text: &str) -> impl Iterator<Item = String> {
    text.chars().map(|letter| if "\\*_~`|>#-[]<@".contains(letter) { format!("\\{letter}") } else { letter.into() })
}

/// A notice in as many messages as it takes, broken between lines where it can be.
pub fn messages(subject: &str, notice: &Notice, discord_id: &str, link: &str) -> Vec<String> {
    let mention = if discord_id.is_empty() { String::new() } else { format!("<@{discord_id}> ") };
    let heading = format!("{mention}**{}**\n", escaped(subject).collect::<String>());
    // Discord shows this form of a time in each reader's own zone.
    let due = notice.due.map(|due| format!("\nOrders are due <t:{0}:F>, <t:{0}:R>.", due.as_second()));
    let length = |text: &str| text.encode_utf16().count();
    let pieces = |line: &str| match escaped(line).collect::<String>() {
        whole if length(&whole) <= LONGEST => vec![whole],
        _ => escaped(line).collect(),
    };
    let mut messages = vec![heading];
    for piece in notice.text.split_inclusive('\n').flat_map(pieces).chain(due).chain([format!("\n<{link}>")]) {
        match messages.last_mut().filter(|last| length(last) + length(&piece) <= LONGEST) {
            Some(last) => *last += &piece,
            None => messages.push(piece),
        }
    }
    messages.retain(|message| !message.trim().is_empty());
    messages
}

pub fn send(contact: &Contact, text: &str, map: Option<Vec<u8>>) -> Result<(), Setback> {
    let users: Vec<&String> = [&contact.discord_id].into_iter().filter(|id| !id.is_empty()).collect();
    let payload = json!({"content": text, "flags": SUPPRESS_EMBEDS, "allowed_mentions": {"parse": [], "users": users}})
        .to_string();
    let (kind, body) = map
        .map_or_else(|| ("application/json".into(), payload.clone().into_bytes()), |png| with_picture(&payload, &png));
    // Without `wait`, Discord says that all is well before it knows.
    let sent =
        super::agent(&contact.webhook).post(&contact.webhook).query("wait", "true").content_type(kind).send(body);
    let mut answer = sent.map_err(|error| {
        Setback::Failed(format!(
            "Discord could not be reached: {}.",
            error.to_string().replace(&contact.webhook, "the webhook")
        ))
    })?;
    match answer.status().as_u16() {
        200..300 => Ok(()),
        429 => {
            let said: Value =
                serde_json::from_str(&answer.body_mut().read_to_string().unwrap_or_default()).unwrap_or_default();
            let header = answer.headers().get("retry-after").and_then(|seconds| seconds.to_str().ok()?.parse().ok());
            let wait =
                said["retry_after"].as_f64().or(header).and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
            Err(Setback::Busy(wait.unwrap_or(PATIENCE).min(LONGEST_WAIT)))
        }
        401 | 403 | 404 => Err(Setback::Gone(
            "Discord has no such webhook any more. Nothing is sent there until a new one is given.".into(),
        )),
        status @ 500.. => Err(Setback::Failed(format!("Discord is in trouble (status {status})."))),
        status => Err(Setback::Refused(format!("Discord refused it (status {status})."))),
    }
}

/// The type and body of a form with the message and its map.
fn with_picture(payload: &str, png: &[u8]) -> (String, Vec<u8>) {
    let boundary = format!("{:032x}", u128::from_le_bytes(crate::store::random().unwrap_or_default()));
    let part = |disposition: &str, kind: &str| {
        format!("--{boundary}\r\nContent-Disposition: form-data; {disposition}\r\nContent-Type: {kind}\r\n\r\n")
    };
    let head = part("name=\"payload_json\"", "application/json")
        + payload
        + "\r\n"
        + &part("name=\"files[0]\"; filename=\"map.png\"", "image/png");
    (
        format!("multipart/form-data; boundary={boundary}"),
        [head.as_bytes(), png, format!("\r\n--{boundary}--\r\n").as_bytes()].concat(),
    )
}
