//! Mail, by SMTP.

use lettre::address::Envelope;
use lettre::transport::smtp::client::{Certificate, Tls, TlsParameters};
use lettre::transport::smtp::extension::ClientId;
use lettre::{SmtpTransport, Transport};
use mail_builder::MessageBuilder;

use super::Attachment;
use super::transport::{PATIENCE, SendError};
use crate::settings::Hosting;

/// Gmail's code for an account that has sent its fill for the day. It comes with a 550, as if it were for good.
const DAILY_LIMIT: &str = "5.4.5";

fn domain(address: &str) -> &str {
    address.rsplit('@').next().unwrap_or_default()
}

fn written(head: MessageBuilder, to: &str, subject: &str, text: &str, map: Option<Attachment>) -> Vec<u8> {
    let mut message = head.subject(subject.replace(char::is_control, " ")).text_body(text);
    if !to.is_empty() {
        message = message.to(to);
    }
    map.into_iter()
        .fold(message, |message, map| message.attachment(map.kind, map.name, map.bytes))
        .write_to_vec()
        .expect("a vector takes any write")
}

/// A message as it is sent. Receivers mark down one whose Message-ID is in a domain that does not exist.
pub fn message(from: &str, to: &str, subject: &str, text: &str, map: Option<Attachment>) -> Vec<u8> {
    let id = format!("{}@{}", crate::new_token().unwrap_or_default(), domain(from));
    written(MessageBuilder::new().message_id(id).from(("Galloper", from)), to, subject, text, map)
}

/// A .eml file that a mail program opens ready to send. That program gives it its sender and its Message-ID.
pub fn unsent(to: &str, subject: &str, text: &str, map: Option<Attachment>) -> Vec<u8> {
    // The builder must write a Message-ID, and writes it first.
    let message = written(MessageBuilder::new().message_id("unsent"), to, subject, text, map);
    let headers = message.splitn(2, |&byte| byte == b'\n').nth(1).unwrap_or_default();
    [b"X-Unsent: 1\r\n", headers].concat()
}

/// What Galloper calls itself to a mail server, many of which turn away "localhost" and its address.
fn own_name(hosting: &Hosting) -> ClientId {
    let address = hosting.address.parse::<ureq::http::Uri>().unwrap_or_default();
    let is_a_domain = |host: &&str| host.contains('.') && host.ends_with(char::is_alphabetic);
    ClientId::Domain(address.host().filter(is_a_domain).unwrap_or(domain(&hosting.mail_from)).into())
}

/// Trusts the usual authorities, and any in the file that `SSL_CERT_FILE` names, as a club's own mail server may need.
fn tls(host: &str) -> Result<TlsParameters, lettre::transport::smtp::Error> {
    let own = std::env::var_os("SSL_CERT_FILE").and_then(|path| std::fs::read(path).ok());
    let own = own.map(|pem| Certificate::from_pem(&pem)).transpose()?;
    own.into_iter().fold(TlsParameters::builder(host.into()), |tls, it| tls.add_root_certificate(it)).build()
}

/// Everything but a server on this very computer must be spoken to over TLS.
fn transport(hosting: &Hosting) -> Result<SmtpTransport, lettre::transport::smtp::Error> {
    let (host, port) = hosting.mail_server.rsplit_once(':').unwrap_or_default();
    let mut builder = SmtpTransport::builder_dangerous(host).tls(match host {
        // Providers that shun port 465 have 2465 or 8465 for it.
        _ if port.ends_with("465") => Tls::Wrapper(tls(host)?),
        "localhost" | "127.0.0.1" => Tls::None,
        _ => Tls::Required(tls(host)?),
    });
    if !hosting.mail_user.is_empty() {
        builder = builder.credentials((&hosting.mail_user, &hosting.mail_password).into());
    }
    Ok(builder.hello_name(own_name(hosting)).port(port.parse().unwrap_or(587)).timeout(Some(PATIENCE)).build())
}

pub fn send(hosting: &Hosting, to: &str, subject: &str, text: &str, map: Option<Attachment>) -> Result<(), SendError> {
    let addresses = hosting.mail_from.parse().ok().zip(to.parse().ok()).filter(|_| !hosting.mail_server.is_empty());
    let Some(envelope) = addresses.and_then(|(from, to)| Envelope::new(Some(from), vec![to]).ok()) else {
        return Err(SendError::Refused(
            "Mail is not set up; the host gives a mail server and an address to send from, under Invite.".into(),
        ));
    };
    match transport(hosting)
        .and_then(|server| server.send_raw(&envelope, &message(&hosting.mail_from, to, subject, text, map)))
    {
        Ok(_) => Ok(()),
        Err(error) if error.to_string().contains(DAILY_LIMIT) => {
            Err(SendError::Failed(format!("The mail account has sent all that it may for one day: {error}.")))
        }
        Err(error) if error.is_permanent() => Err(SendError::Refused(format!("The mail server refused it: {error}."))),
        Err(error) => Err(SendError::Failed(format!("The mail server could not be reached, or put it off: {error}."))),
    }
}
