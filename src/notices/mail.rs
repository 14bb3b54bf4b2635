//! Mail, by SMTP.

use lettre::address::Envelope;
use lettre::{SmtpTransport, Transport};
use mail_builder::MessageBuilder;

use super::{PATIENCE, Setback};
use crate::settings::Hosting;

/// A message as it is sent, or saved as a .eml file for someone to send.
pub fn message(from: &str, to: &str, subject: &str, text: &str, map: Option<Vec<u8>>) -> Vec<u8> {
    let id = format!("{:032x}@galloper.invalid", u128::from_le_bytes(crate::store::random().unwrap_or_default()));
    let mut message =
        MessageBuilder::new().message_id(id).subject(subject.replace(char::is_control, " ")).text_body(text);
    if !from.is_empty() {
        message = message.from(("Galloper", from));
    }
    if !to.is_empty() {
        message = message.to(to);
    }
    map.into_iter()
        .fold(message, |message, png| message.attachment("image/png", "map.png", png))
        .write_to_vec()
        .expect("a vector takes any write")
}

/// Everything but a server on this very computer must be spoken to over TLS.
fn transport(hosting: &Hosting) -> Result<SmtpTransport, lettre::transport::smtp::Error> {
    let (host, port) = hosting.mail_server.rsplit_once(':').unwrap_or_default();
    let mut builder = match (host, port) {
        (_, "465") => SmtpTransport::relay(host)?,
        ("localhost" | "127.0.0.1", _) => SmtpTransport::builder_dangerous(host),
        _ => SmtpTransport::starttls_relay(host)?,
    };
    if !hosting.mail_user.is_empty() {
        builder = builder.credentials((&hosting.mail_user, &hosting.mail_password).into());
    }
    Ok(builder.port(port.parse().unwrap_or(587)).timeout(Some(PATIENCE)).build())
}

pub fn send(hosting: &Hosting, to: &str, subject: &str, text: &str, map: Option<Vec<u8>>) -> Result<(), Setback> {
    let addresses = hosting.mail_from.parse().ok().zip(to.parse().ok()).filter(|_| !hosting.mail_server.is_empty());
    let Some(envelope) = addresses.and_then(|(from, to)| Envelope::new(Some(from), vec![to]).ok()) else {
        return Err(Setback::Refused(
            "Mail is not set up; the host gives a mail server and an address to send from, under Invite.".into(),
        ));
    };
    match transport(hosting)
        .and_then(|server| server.send_raw(&envelope, &message(&hosting.mail_from, to, subject, text, map)))
    {
        Ok(_) => Ok(()),
        Err(error) if error.is_permanent() => Err(Setback::Refused(format!("The mail server refused it: {error}."))),
        Err(error) => Err(Setback::Failed(format!("The mail server could not be reached, or put it off: {error}."))),
    }
}
