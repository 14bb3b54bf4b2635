//! How a person is reached, and what a player has asked for.

use galloper_view::{Refusal, refuse};
use serde::{Deserialize, Serialize};

use super::settings;
use super::zone::find_zone;
use crate::computer::Level;
use crate::computer::council::Strategy;

/// No player is shown another's.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Contact {
    pub email: String,
    pub webhook: String,
    /// The number by which Discord knows him.
    pub discord_id: String,
    pub zone: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Player {
    /// The real person's, which is for the umpire.
    pub name: String,
    pub contact: Contact,
    pub standing_orders: String,
    /// How the computer plays the seat, when it does. With none it is steady.
    pub temperament: String,
    /// How hard it thinks. With none it is easy.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub level: String,
    /// What the computer has settled on for the seat, if a general commands it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub strategy: Option<Strategy>,
    /// The turns running for which he was asked and said nothing, and no standing order fitted.
    pub missed: u8,
}

settings! {
    Player:
    "email" => contact.email, Line(email), "Mail address",
        "For reports, letters and reminders. No other player sees it.";
    "webhook" => contact.webhook, Line(web_address), "Discord webhook",
        "From a channel that only you can read: Edit Channel, Integrations, Webhooks, Copy Webhook URL.";
    "discord-id" => contact.discord_id, Line(discord_id), "Discord user ID",
        "To be mentioned there. With Developer Mode on, it is under Copy User ID.";
    "zone" => contact.zone, Zone(find_zone), "Time zone",
        "For the times in your mail. With none, they are in the campaign's.";
    "standing-orders" => standing_orders, Lines, "Standing orders",
        "One on each line. In a turn for which you give none, those that fit are given for you.";
    "temperament" => temperament, Temperament(temperament), "When the computer commands, it is",
        "A cautious one wants good odds and guards what he has. A bold one attacks.";
    "level" => level, Level(level), "And to beat, it is",
        "At any level it knows only what this seat does.";
}

pub(super) fn email(written: &str) -> Result<String, Refusal> {
    match written.parse::<lettre::Address>() {
        Ok(address) => Ok(address.to_string()),
        Err(_) => refuse!("\"{written}\" is not a mail address; write it like name@example.org."),
    }
}

pub(super) fn web_address(written: &str) -> Result<String, Refusal> {
    match written.parse::<ureq::http::Uri>() {
        Ok(uri) if matches!(uri.scheme_str(), Some("http" | "https")) && uri.host().is_some() => {
            Ok(written.trim_end_matches('/').into())
        }
        _ => refuse!("that is not a web address; copy the whole of it, from https:// on."),
    }
}

fn temperament(written: &str) -> Result<String, Refusal> {
    galloper_staff::Temperament::named(written).map(|it| it.word().into())
}

fn level(written: &str) -> Result<String, Refusal> {
    Level::named(written).map(|it| it.word().into())
}

fn discord_id(written: &str) -> Result<String, Refusal> {
    written
        .parse::<u64>()
        .map(|id| id.to_string())
        .map_err(|_| Refusal("it is a long number, and not your name there.".into()))
}

/// Whether an address is that of a webhook at Discord, and so cannot be used to reach anything else from the server.
pub fn is_discords(address: &str) -> bool {
    let hosts = ["discord.com", "discordapp.com", "ptb.discord.com", "canary.discord.com"];
    let (address, query) = address.split_once('?').unwrap_or((address, ""));
    let path = hosts.iter().find_map(|host| address.strip_prefix(&format!("https://{host}/api/"))).unwrap_or_default();
    let is_number = |part: &str| !part.is_empty() && part.chars().all(|figure| figure.is_ascii_digit());
    let is_token = |token: &str| {
        !token.is_empty() && token.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter))
    };
    let is_version = |part: &&str| part.strip_prefix('v').is_some_and(is_number);
    let is_harmless =
        |pair: &str| ["", "wait=true"].contains(&pair) || pair.strip_prefix("thread_id=").is_some_and(is_number);
    let parts: Vec<&str> = path.split('/').skip_while(is_version).collect();
    matches!(parts[..], ["webhooks", id, token] if is_number(id) && is_token(token))
        && query.split('&').all(is_harmless)
}
