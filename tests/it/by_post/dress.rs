//! Known words, dressed as mail programs and chats dress them.

use galloper_engine::Seed;
use mail_builder::MessageBuilder;
use mail_builder::headers::content_type::ContentType;
use mail_builder::mime::MimePart;

/// Choices that follow from a number.
pub struct Picks(Seed);

impl Picks {
    pub fn new(number: u64) -> Self {
        Self(Seed::predictable(number))
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.derive("next");
        usize::from(u16::from_le_bytes([self.0.0[0], self.0.0[1]])) % count
    }

    pub fn one<T: Copy>(&mut self, all: &[T]) -> T {
        all[self.below(all.len())]
    }
}

pub struct Written {
    pub name: &'static str,
    pub address: String,
    pub lines: Vec<String>,
    pub subject: String,
    /// What the umpire sent him.
    pub packet: String,
}

struct Language {
    attribution: &'static str,
    /// From, Sent, To and Subject.
    labels: [&'static str; 4],
    date: &'static str,
    answer: &'static str,
    hello: &'static str,
    farewell: &'static str,
    device: &'static str,
}

const UMPIRE: &str = "Eva Lindqvist <eva.lindqvist@club.example>";
const LANGUAGES: [Language; 6] = [
    Language {
        attribution: "On Mon, 5 Jan 2026 at 08:02, UMPIRE wrote:",
        labels: ["From", "Sent", "To", "Subject"],
        date: "Monday, January 5, 2026 8:30 AM",
        answer: "Re",
        hello: "Hi Eva,",
        farewell: "Best wishes,",
        device: "Sent from my iPhone",
    },
    Language {
        attribution: "Am Mo., 5. Jan. 2026 um 08:02 Uhr schrieb UMPIRE:",
        labels: ["Von", "Gesendet", "An", "Betreff"],
        date: "Montag, 5. Januar 2026 08:30",
        answer: "AW",
        hello: "Hallo Eva,",
        farewell: "Viele Grüße",
        device: "Von meinem iPad gesendet",
    },
    Language {
        attribution: "Le lun. 5 janv. 2026 à 08:02, UMPIRE a écrit\u{a0}:",
        labels: ["De\u{a0}", "Envoyé\u{a0}", "À\u{a0}", "Objet\u{a0}"],
        date: "lundi 5 janvier 2026 08:30",
        answer: "RE",
        hello: "Bonjour,",
        farewell: "Cordialement,",
        device: "Obtenir Outlook pour Android<https://mail.example/app>",
    },
    Language {
        attribution: "El lun, 5 ene 2026 a las 8:02, UMPIRE escribió:",
        labels: ["De", "Enviado el", "Para", "Asunto"],
        date: "lunes, 5 de enero de 2026 8:30",
        answer: "RE",
        hello: "Hola,",
        farewell: "Un saludo",
        device: "Enviado desde mi iPhone",
    },
    Language {
        attribution: "UMPIRE ezt írta (2026. jan. 5., H, 8:02):",
        labels: ["Feladó", "Elküldve", "Címzett", "Tárgy"],
        date: "2026. január 5., hétfő 8:30",
        answer: "RE",
        hello: "Szia!",
        farewell: "--",
        device: "iPhone-ról küldve",
    },
    Language {
        attribution: "2026年1月5日(月) 8:02 UMPIRE:",
        labels: ["差出人", "送信日時", "宛先", "件名"],
        date: "2026年1月5日 8:30",
        answer: "Re",
        hello: "こんにちは",
        farewell: "--",
        device: "iPhoneから送信",
    },
];

/// With `joint` wherever a line has been broken.
fn wrapped(text: &str, width: usize, joint: &str) -> String {
    let wrap = |line: &str| {
        let mut rows: Vec<String> = Vec::new();
        for word in line.split(' ') {
            match rows.last_mut().filter(|row| row.chars().count() + 1 + word.chars().count() <= width) {
                Some(row) => *row += &format!(" {word}"),
                None => rows.push(word.into()),
            }
        }
        rows.join(joint)
    };
    text.lines().map(wrap).collect::<Vec<_>>().join("\n")
}

fn quoted(text: &str) -> String {
    text.lines().map(|line| format!("> {line}\n").replace("> \n", ">\n")).collect()
}

fn html(text: &str, tag: &str) -> String {
    text.lines()
        .map(|line| {
            format!("<{tag}>{}</{tag}>\n", if line.is_empty() { "<br>".into() } else { maud::html! { (line) }.0 })
        })
        .collect()
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mailer {
    Gmail,
    Outlook,
    Apple,
    Thunderbird,
    /// Plain text only, and wrapped for good.
    Plain,
}

pub const MAILERS: [Mailer; 5] = [Mailer::Gmail, Mailer::Outlook, Mailer::Apple, Mailer::Thunderbird, Mailer::Plain];

impl Language {
    fn headers(&self, from: &str, to: &str, subject: &str) -> String {
        self.labels
            .iter()
            .zip([from, self.date, to, subject])
            .map(|(label, value)| format!("{label}: {value}\n"))
            .collect()
    }
}

impl Written {
    fn from(&self) -> String {
        format!("{} <{}>", self.name, self.address)
    }

    /// The body as plain text, and as HTML where the program writes that too.
    fn body(&self, mailer: Mailer, language: &Language, picks: &mut Picks) -> (String, Option<String>) {
        let hello = picks.one(&["", &format!("{}\n\n", language.hello)]).to_owned();
        let signature = format!("\n\n{}\n{}\nTel 01632 960123", language.farewell, self.name);
        let ending =
            picks.one(&["", &signature, &format!("\n\n{}", language.device), &format!("\n{}", self.name)]).to_owned();
        let own = format!("{hello}{}{ending}", self.lines.join(picks.one(&["\n", "\n\n"])));
        let (attribution, packet) = (language.attribution.replace("UMPIRE", UMPIRE), &self.packet);
        let cited = format!(
            "{}<blockquote>{}</blockquote>",
            html(&format!("{own}\n\n{attribution}"), "div"),
            html(packet, "div")
        );
        let above = |width| {
            format!(
                "{}\n\n{}",
                wrapped(&format!("{own}\n\n{attribution}"), width, "\n"),
                quoted(&wrapped(packet, width, "\n"))
            )
        };
        match mailer {
            Mailer::Gmail => (above(76), Some(cited)),
            Mailer::Plain => (above(72), None),
            Mailer::Apple => (format!("{own}\n\n{}", quoted(&format!("{attribution}\n\n{packet}"))), Some(cited)),
            Mailer::Thunderbird => {
                let flowed = |text| wrapped(text, 72, " \n");
                let stuffed = flowed(&own).replace("\n>", "\n >");
                (format!("{attribution}\n{}\n{stuffed}\n", quoted(&flowed(packet))), None)
            }
            Mailer::Outlook => {
                let (rule, headers) = (
                    picks.one(&["", "________________________________\n"]),
                    language.headers(UMPIRE, &self.from(), &self.subject),
                );
                let text = format!("{own}\n\n{rule}{headers}\n{packet}\n");
                let headers =
                    format!("<hr><div>{}</div>", maud::html! { @for line in headers.lines() { (line) br; } }.0);
                (text, Some(html(&own, "p") + &headers + &html(packet, "p")))
            }
        }
    }

    pub fn as_saved_mail(&self, mailer: Mailer, picks: &mut Picks) -> Vec<u8> {
        let language = &LANGUAGES[picks.below(LANGUAGES.len())];
        let (text, html) = self.body(mailer, language, picks);
        let mail = MessageBuilder::new()
            .from((self.name, &*self.address))
            .subject(format!("{}: {}", language.answer, self.subject));
        let mail = match html {
            Some(html) => mail.text_body(text).html_body(html),
            None if mailer == Mailer::Plain => mail.text_body(text),
            None => mail.body(MimePart::new(
                ContentType::new("text/plain").attribute("charset", "utf-8").attribute("format", "flowed"),
                text,
            )),
        };
        mail.message_id(&*self.address).write_to_vec().unwrap()
    }

    /// With its headers, with the player's name above it, or bare.
    pub fn as_pasted_mail(&self, picks: &mut Picks) -> String {
        let language = &LANGUAGES[picks.below(LANGUAGES.len())];
        let headers = language.headers(&self.from(), UMPIRE, &format!("{}: {}", language.answer, self.subject));
        let head = picks.one(&["", &(headers + "\n"), &format!("{}:\n", self.name)]).to_owned();
        head + &self.body(picks.one(&MAILERS), language, picks).0
    }
}

/// How each chat heads a message, in one country or another.
pub const CHATS: [&str; 10] = [
    "\u{200e}[05/01/2026, 08:MM:11] NAME: ",
    "[08:MM, 5.1.2026] NAME: ",
    "1/5/26, 8:MM\u{202f}AM - NAME: ",
    "05.01.26, 08:MM - NAME: ",
    "NAME — Today at 08:MM\n",
    "NAME\n — heute um 08:MM Uhr\n",
    "NAME — 05/01/2026 08:MM\n",
    "NAME, [05.01.2026 08:MM]\n",
    "NAME  8:MM AM\n",
    "[08:MM] <NAME> ",
];
