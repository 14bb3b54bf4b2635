//! Lines that a mail program adds to what a person has written.

const WROTE: [&str; 15] = [
    "wrote",
    "writes",
    "schrieb",
    "a écrit",
    "escribió",
    "ha scritto",
    "escreveu",
    "schreef",
    "skrev",
    "napisał",
    "pisze",
    "napsal",
    "kirjoitti",
    "писал",
    "写道",
];
const SENT_FROM: [&str; 16] = [
    "Sent from ",
    "Sent with ",
    "Sent via ",
    "Get Outlook ",
    "Gesendet von ",
    "Gesendet mit ",
    "Von meinem ",
    "Envoyé de",
    "Envoyé à partir ",
    "Enviado d",
    "Inviato da",
    "Verzonden van",
    "Verstuurd van",
    "Skickat från ",
    "Wysłane z ",
    "Отправлено ",
];
const DEVICES: [&str; 7] = ["iPhone", "iPad", "iOS", "Android", "Outlook", "Samsung", "Galaxy"];
const MAIL_WORDS: [&str; 7] = ["mail", "phone", "mobil", "tablet", "fon", "handy", "blackberry"];

/// Such as "Sent from my iPhone". A letter that was "sent from my tent" names no device.
pub fn is_device_signature(line: &str) -> bool {
    let words = line.split(['<', '(']).next().unwrap_or_default();
    let names_a_device = DEVICES.iter().any(|device| words.contains(device));
    let names_mail = MAIL_WORDS.iter().any(|word| words.to_lowercase().contains(word));
    let says_sent = SENT_FROM.iter().any(|opening| words.starts_with(opening));
    let is_short = words.split(' ').count() <= 6 && !words.ends_with(['.', '!', '?']);
    // In any other language, it is known by the names that nothing else has.
    let is_branded = DEVICES[..3].iter().any(|device| words.contains(device))
        || ["Outlook", "Android"].iter().all(|it| words.contains(it));
    !words.contains(':') && ((says_sent && (names_a_device || names_mail)) || (is_short && is_branded))
}

/// Whether a line has a verb that an attribution uses.
pub fn says_wrote(line: &str) -> bool {
    WROTE.iter().any(|verb| line.contains(verb))
}

/// How many of these lines are an attribution, such as "On Monday, Ann wrote:", which may be wrapped over two.
/// In a language that is not known here, it has a date or an address.
pub fn attribution(lines: &[&str]) -> Option<usize> {
    let is_dated =
        |line: &str| line.split(|letter: char| !letter.is_ascii_digit()).filter(|it| !it.is_empty()).count() >= 3;
    let is_whole = |line: &str| {
        line.ends_with(':') && !line.contains(": ") && (says_wrote(line) || is_dated(line) || line.contains('@'))
    };
    match *lines {
        [first, ..] if first.starts_with('>') => None,
        [first, ..] if is_whole(first) => Some(1),
        [first, second, ..] if first.contains(char::is_numeric) && !second.is_empty() => {
            let whole = format!("{first} {second}");
            // The line above one that is whole by itself is the writer's.
            let is_cut = first.contains('@') || (is_dated(first) && !is_dated(second));
            (is_cut && whole.contains('@') && is_whole(&whole)).then_some(2)
        }
        _ => None,
    }
}
