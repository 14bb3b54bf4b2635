//! Cuts text that has been pasted from mail or chat into replies, wherever it comes to another writer.

use galloper_view::{SeatId, names, parse};

use super::chat::{self, Message};
use super::grammar::{Kind, Likeness};
use super::headers::Headers;
use super::quoting::{Context, Quotation, is_rule};
use super::wrapping::may_be_the_rest;
use super::writers::Clues;
use super::{Reader, Reply, Source, courtesies, when};

/// Words before a colon that are nobody's name.
const HEADINGS: [&str; 8] = ["orders", "order", "letters", "letter", "moves", "note", "ps", "nb"];

/// What said that a reply begins here.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Head {
    /// The start of the text, or a rule across it.
    #[default]
    Break,
    /// Nothing but the quotations around it.
    Nothing,
    Headers,
    Stamp,
    Label,
}

/// Where a reply's orders stand to what it quotes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    Above,
    Below,
}

/// A reply that is being read.
#[derive(Default)]
pub(super) struct Part<'a> {
    pub reply: Reply,
    pub head: Head,
    pub clues: Clues,
    pub lines: Vec<&'a str>,
    pub has_orders: bool,
    pub ends_in_a_letter: bool,
    pub place: Option<Place>,
}

struct Cutter<'a> {
    reader: &'a Reader<'a>,
    done: Vec<Part<'a>>,
    part: Part<'a>,
    /// Somewhere, a seat's name is followed by words on the same line.
    has_speakers: bool,
}

impl Reader<'_> {
    pub(super) fn read_pasted(&self, text: &str) -> Vec<Reply> {
        let text = parse::plain(text);
        let all: Vec<&str> = text.lines().map(str::trim).collect();
        let has_speakers =
            all.iter().filter_map(|line| line.split_once(": ")).any(|(name, _)| !self.named(name).is_empty());
        let (mut cutter, mut at) = (Cutter { reader: self, done: Vec::new(), part: Part::default(), has_speakers }, 0);
        while at < all.len() {
            at += cutter.take(&all[at..], all[..at].last().unwrap_or(&""));
        }
        cutter.begin(Head::Break);
        self.settle(cutter.done)
    }
}

impl Part<'_> {
    pub fn is_blank(&self) -> bool {
        self.lines.iter().all(|line| line.is_empty())
    }
}

impl<'a> Cutter<'a> {
    fn begin(&mut self, head: Head) {
        self.done.push(std::mem::replace(&mut self.part, Part { head, ..Part::default() }));
    }

    /// Deals with what these lines begin with, and returns how many that was.
    fn take(&mut self, lines: &[&'a str], above: &str) -> usize {
        let (reader, line, is_apart) = (self.reader, lines[0], above.is_empty());
        let context = Context { is_one_mail: false, follows_a_letter: self.part.ends_in_a_letter };
        let is_in_a_letter = self.part.ends_in_a_letter
            && self.part.reply.source == Source::Paste
            && self.part.lines.last() == Some(&above);
        if line.is_empty() {
            self.part.lines.push(line);
        } else if is_in_a_letter && may_be_the_rest(above, line) && reader.form(line).is_none() {
            self.add(line);
        } else if let Some(message) = self.message(lines, is_apart) {
            self.begin_message(&message);
            return message.length;
        } else if let Some(quotation) =
            reader.quotation(lines, context).filter(|it| it.is_new || is_apart || self.part.is_blank())
        {
            self.quote(&quotation);
            return quotation.length;
        } else if let Some(headers) = reader
            .headers(lines)
            .filter(|it| is_apart || it.length > 1 || it.from.contains('@') || !reader.senders(it.from).is_empty())
        {
            self.begin_mail(&headers);
            return headers.length;
        } else if line.starts_with("# ") {
            return reader.marked(lines, '#');
        } else if let Some((seats, name, text)) = self.label(line, is_apart) {
            self.begin_labelled(seats, name, text);
        } else if is_rule(line) && (self.part.has_orders || self.part.place.is_some()) {
            self.begin(Head::Break);
        } else {
            self.add(line);
        }
        1
    }

    fn add(&mut self, line: &'a str) {
        if self.part.place == Some(Place::Above) {
            self.begin(Head::Nothing);
        }
        let line = if self.part.reply.source == Source::Chat { chat::unmarked(line) } else { line };
        let kind = match self.part.clues.senders[..] {
            [seat] => self.reader.kind(seat, line),
            _ => self.reader.anyones(line),
        };
        self.part.has_orders |= kind.is_some();
        self.part.ends_in_a_letter = kind.map_or(self.part.ends_in_a_letter, |kind| kind == Kind::Letter);
        self.part.clues.forms.extend(self.reader.form(line));
        self.part.lines.extend(self.reader.form(line).is_none().then_some(line));
    }

    fn message(&self, lines: &[&'a str], is_apart: bool) -> Option<Message<'a>> {
        let is_expected = is_apart || self.part.head == Head::Stamp;
        let is_a_speaker = |message: &Message| {
            let name = message.name.unwrap_or_default();
            !self.reader.named(name).is_empty() || (is_expected && self.reader.anyones(name).is_none())
        };
        chat::stamp_first(lines[0]).or_else(|| chat::name_first(lines).filter(is_a_speaker))
    }

    fn begin_message(&mut self, message: &Message<'a>) {
        let from = message.name.map_or_else(|| self.part.reply.from.clone(), Into::into);
        self.begin(Head::Stamp);
        self.part.clues.senders = self.reader.named(&from);
        let sent = when::read(message.stamp, &self.reader.now);
        self.part.reply = Reply { from, sent, source: Source::Chat, ..Reply::default() };
        self.add(message.text);
    }

    fn begin_mail(&mut self, headers: &Headers) {
        let (senders, last) = (self.reader.senders(headers.from), &self.part);
        // A mail program quotes a whole exchange this way, with his earlier mail at the bottom.
        let is_later = headers.sent > last.reply.sent && last.reply.sent.is_some();
        let is_his_again = !senders.is_empty()
            && (senders == last.clues.senders || last.clues.forms.iter().any(|form| senders == [form.seat]));
        let doubt = (is_his_again && last.has_orders && !is_later && headers.is_an_answer)
            .then(|| "It may be an earlier mail that the one above it quotes.".into());
        // The umpire's own word, on the line above, is better than an address.
        if last.head != Head::Label || !last.is_blank() || last.clues.senders.is_empty() {
            self.begin(Head::Headers);
            self.part.clues.senders = senders;
        }
        self.part.clues.forms.extend(headers.form.clone());
        let (from, id) = (headers.from.into(), headers.id.map(Into::into));
        self.part.reply = Reply { from, id, doubt, sent: headers.sent, ..Reply::default() };
    }

    /// The seats, name and words of "Baron:" or "Ann: text", if it is another writer and not a line of this one's.
    fn label(&self, line: &'a str, is_apart: bool) -> Option<(Vec<SeatId>, &'a str, &'a str)> {
        let is_a_seats = |&(name, _): &(&str, &str)| self.reader.has_a_seat(name);
        let is_ruled = ["--", "=="].iter().any(|rule| line.starts_with(rule) && line.ends_with(rule));
        let ruled = is_ruled.then(|| (line.trim_matches(['-', '=', ' ']), "")).filter(is_a_seats);
        let dashed = || line.split_once(" - ").filter(|it| is_a_seats(it) && self.reader.anyones(it.1).is_some());
        let with_colon = || line.split_once(':').filter(|(_, text)| text.is_empty() || text.starts_with(' '));
        let (name, text) = ruled.or_else(dashed).or_else(with_colon)?;
        let (part, text) = (&self.part, text.trim());
        // In a letter, "From the Baron:" may bring in some words of his.
        let is_a_heading = text.is_empty() && !(part.ends_in_a_letter && name.starts_with("From "));
        let seats = if is_a_heading { self.reader.headed(name) } else { self.reader.named(name) };
        let is_free = part.place == Some(Place::Above) || (part.head == Head::Break && part.is_blank());
        let is_one = if let Some(&seat) = seats.first() {
            let is_order = || {
                self.reader.kind(seat, text).is_some() || self.reader.vocabulary(seat).likeness(text) == Likeness::Close
            };
            let is_labelled = part.head == Head::Label;
            text.is_empty()
                || is_free
                || (is_labelled && part.reply.source == Source::Chat)
                || ((is_apart || is_labelled) && is_order())
        } else {
            let folded = names::fold(name);
            let is_a_name =
                (courtesies::is_a_name(name) || !name.contains(' ')) && !HEADINGS.contains(&folded.as_str());
            let is_the_umpire = ["umpire", "theumpire"].contains(&folded.as_str());
            let is_in_a_chat =
                self.has_speakers && (is_free || (part.head == Head::Label && part.reply.source == Source::Chat));
            let is_next = match text {
                "" => !part.is_blank(),
                _ => (is_in_a_chat || is_the_umpire) && !courtesies::is_contact(line),
            };
            is_a_name && is_next && (!part.ends_in_a_letter || is_the_umpire) && self.reader.anyones(line).is_none()
        };
        is_one.then_some((seats, name, text))
    }

    fn begin_labelled(&mut self, seats: Vec<SeatId>, name: &str, text: &'a str) {
        if self.part.head == Head::Headers && self.part.is_blank() && self.part.place.is_none() && seats.len() == 1 {
            self.part.clues.labels.extend(seats);
        } else {
            self.begin(Head::Label);
            (self.part.clues.senders, self.part.reply.from) = (seats, name.into());
            self.part.reply.source = if text.is_empty() { Source::Paste } else { Source::Chat };
        }
        self.add(text);
    }

    fn quote(&mut self, quotation: &Quotation) {
        if quotation.is_bare_form {
            self.reader.drop_report(&quotation.forms[0], &mut self.part.lines);
            self.part.has_orders = self.part.lines.iter().any(|line| self.reader.anyones(line).is_some());
        }
        let is_known = quotation.forms.iter().all(|form| self.part.clues.forms.iter().any(|own| own.seat == form.seat));
        let follows_orders = self.part.place == Some(Place::Below) && self.part.has_orders;
        if self.part.place.is_some()
            && quotation.is_new
            && (!is_known || (follows_orders && quotation.forms.is_empty()))
        {
            self.begin(Head::Nothing);
        }
        let part = &mut self.part;
        part.place.get_or_insert(if part.has_orders { Place::Above } else { Place::Below });
        part.clues.forms.extend(quotation.forms.iter().cloned());
        part.reply.left_out.push(quotation.in_brief());
        part.lines.push("");
    }
}
