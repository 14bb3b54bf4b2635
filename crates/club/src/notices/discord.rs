//! Messages in a Discord channel, by its webhook.

use std::time::Duration;

use serde_json::{Value, json};

use super::Attachment;
use super::transport::{PATIENCE, SendError};
use crate::settings::Contact;
use crate::store::outbox::Outgoing;

const LONGEST_WAIT: Duration = Duration::from_secs(3_600);
const LONGEST_TITLE: usize = 100;
/// No link in a message is unfolded into a preview, which would have Discord open a seat's page.
const SUPPRESS_EMBEDS: u8 = 4;
/// Discord's own codes: a forum takes only posts that have a title, and a server's moderation has blocked the words.
const NEEDS_A_TITLE: u64 = 220_001;
const BLOCKED: [u64; 2] = [200_000, 200_001];

struct Answer {
    status: u16,
    body: Value,
    retry_after: Option<f64>,
}

/// `origin` is this Galloper's address, since Discord asks every program to name one.
pub fn send(contact: &Contact, item: &Outgoing, mut map: Option<Attachment>, origin: &str) -> Result<(), SendError> {
    let users: Vec<&String> = [&contact.discord_id].into_iter().filter(|id| !id.is_empty()).collect();
    let mut payload =
        json!({"content": item.text, "flags": SUPPRESS_EMBEDS, "allowed_mentions": {"parse": [], "users": users}});
    loop {
        let answer = post(&contact.webhook, &payload, map.as_ref(), origin)?;
        if answer.body["code"] == NEEDS_A_TITLE && payload["thread_name"].is_null() {
            payload["thread_name"] = item.subject.chars().take(LONGEST_TITLE).collect::<String>().into();
        } else if answer.status == 413 && map.is_some() {
            // The report matters more than its map, which is on the reader's page too.
            map = None;
        } else {
            return answer.outcome();
        }
    }
}

fn post(webhook: &str, payload: &Value, map: Option<&Attachment>, origin: &str) -> Result<Answer, SendError> {
    let payload = payload.to_string();
    let (kind, body) =
        map.map_or_else(|| ("application/json".into(), payload.clone().into_bytes()), |map| with_map(&payload, map));
    let request = super::agent(webhook)
        .post(webhook)
        .header("User-Agent", format!("DiscordBot ({origin}, {}) Galloper", env!("CARGO_PKG_VERSION")))
        .content_type(kind);
    // Without `wait`, Discord says that all is well before it knows.
    let request = if webhook.contains("wait=true") { request } else { request.query("wait", "true") };
    let mut answer = request.send(body).map_err(|error| {
        SendError::Failed(format!(
            "Discord could not be reached: {}.",
            error.to_string().replace(webhook, "the webhook")
        ))
    })?;
    let body: Value = serde_json::from_str(&answer.body_mut().read_to_string().unwrap_or_default()).unwrap_or_default();
    let header = answer.headers().get("retry-after").and_then(|seconds| seconds.to_str().ok()?.parse().ok());
    Ok(Answer { status: answer.status().as_u16(), retry_after: body["retry_after"].as_f64().or(header), body })
}

impl Answer {
    fn outcome(&self) -> Result<(), SendError> {
        let said = self.body["message"].as_str().map(|words| format!(": {words}")).unwrap_or_default();
        let why = format!("(status {}{said})", self.status);
        match self.status {
            200..300 => Ok(()),
            429 => {
                let wait = self.retry_after.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
                Err(SendError::Busy(wait.unwrap_or(PATIENCE).min(LONGEST_WAIT)))
            }
            401 | 404 => Err(SendError::Gone(
                "Discord has no such webhook any more. Nothing is sent there until a new one is given.".into(),
            )),
            // The webhook is still there, behind a locked thread or a block on this computer's address.
            403 if !BLOCKED.iter().any(|&code| self.body["code"] == code) => {
                Err(SendError::Failed(format!("Discord does not allow it for now {why}.")))
            }
            500.. => Err(SendError::Failed(format!("Discord is in trouble {why}."))),
            _ => Err(SendError::Refused(format!("Discord refused it {why}."))),
        }
    }
}

/// The type and body of a form with the message and its map.
fn with_map(payload: &str, map: &Attachment) -> (String, Vec<u8>) {
    let boundary = crate::new_token().unwrap_or_default();
    let part = |disposition: &str, kind: &str| {
        format!("--{boundary}\r\nContent-Disposition: form-data; {disposition}\r\nContent-Type: {kind}\r\n\r\n")
    };
    let head = part("name=\"payload_json\"", "application/json")
        + payload
        + "\r\n"
        + &part(&format!("name=\"files[0]\"; filename=\"{}\"", map.name), map.kind);
    (
        format!("multipart/form-data; boundary={boundary}"),
        [head.as_bytes(), &map.bytes, format!("\r\n--{boundary}--\r\n").as_bytes()].concat(),
    )
}
