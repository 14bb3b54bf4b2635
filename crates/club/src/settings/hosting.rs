//! How the players reach this Galloper, and how it reaches them.

use galloper_view::{Refusal, refuse};
use serde::{Deserialize, Serialize};

use super::contact::{email, web_address};
use super::settings;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Hosting {
    pub address: String,
    pub on_the_network: bool,
    /// With its port.
    pub mail_server: String,
    pub mail_user: String,
    pub mail_password: String,
    pub mail_from: String,
}

settings! {
    Hosting:
    "address" => address, Line(origin), "Public address",
        "That of your tunnel or server, such as https://wars.example.org. Links are made with it. Empty it to do without.";
    "network" => on_the_network, Tick, "Let in phones and computers on this network",
        "They still need their links.";
    "mail-server" => mail_server, Line(server), "Mail server",
        "Its SMTP name and port, such as smtp.example.org:587. Your mail provider lists them.";
    "mail-user" => mail_user, Line, "Mail user",
        "Usually your address.";
    "mail-password" => mail_password, Secret, "Mail password",
        "Use an app password: it is kept in your data folder as it is. Outlook.com and Hotmail take no password from other programs.";
    "mail-from" => mail_from, Line(email), "Send mail from",
        "The address that players see, and reply to.";
}

fn origin(written: &str) -> Result<String, Refusal> {
    match web_address(written)? {
        address if address.matches('/').count() > 2 || address.contains(['?', '#']) => {
            refuse!("give only the part before any path, such as https://wars.example.org.")
        }
        address => Ok(address),
    }
}

fn server(written: &str) -> Result<String, Refusal> {
    let (host, port) = written.rsplit_once(':').unwrap_or((written, "587"));
    if host.is_empty() || host.contains([' ', '/', '@']) || port.parse::<u16>().is_err() {
        refuse!("write a name and a port, such as smtp.example.org:587.");
    }
    Ok(format!("{host}:{port}"))
}
