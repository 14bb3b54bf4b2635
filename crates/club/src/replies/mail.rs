//! A saved mail, whose headers say who sent it and when, and whose parts say where its lines really end.

use galloper_view::{Refusal, parse, refuse};
use html2text::render::TextDecorator;
use jiff::Timestamp;
use mail_parser::mailbox::mbox::MessageIterator;
use mail_parser::{Message, MessageParser, MessagePart, MimeHeaders};

use super::grammar::Kind;
use super::limits::{MOST_OWN_LINES, check_html, check_length, check_lines, check_size};
use super::quoting::Context;
use super::writers::Clues;
use super::{Reader, Reply, Source, wrapping};

/// HTML as bare lines, with only a quotation marked.
#[derive(Clone)]
struct Bare;

macro_rules! undecorated {
    ($($start:ident $end:ident),*) => {$(
        fn $start(&self) -> (String, ()) { Default::default() }
        fn $end(&self) -> String { String::new() }
    )*};
}

impl TextDecorator for Bare {
    type Annotation = ();

    undecorated!(decorate_em_start decorate_em_end, decorate_strong_start decorate_strong_end);
    undecorated!(decorate_code_start decorate_code_end);

    /// An order that has been struck out must not be read as one.
    fn decorate_strikeout_start(&self) -> (String, ()) {
        ("(struck out: ".into(), ())
    }

    fn decorate_strikeout_end(&self) -> String {
        ")".into()
    }

    fn decorate_link_start(&mut self, _: &str) -> (String, ()) {
        Default::default()
    }

    fn decorate_link_end(&mut self) -> String {
        String::new()
    }

    fn decorate_preformat_first(&self) {}

    fn decorate_preformat_cont(&self) {}

    fn decorate_image(&mut self, _: &str, _: &str) -> (String, ()) {
        Default::default()
    }

    fn header_prefix(&self, _: usize) -> String {
        String::new()
    }

    fn quote_prefix(&self) -> String {
        "> ".into()
    }

    fn unordered_item_prefix(&self) -> String {
        String::new()
    }

    fn ordered_item_prefix(&self, _: i64) -> String {
        String::new()
    }

    fn make_subblock_decorator(&self) -> Self {
        Self
    }
}

fn is_set(part: &MessagePart, name: &str, value: &str) -> bool {
    part.content_type().and_then(|kind| kind.attribute(name)).is_some_and(|own| own.eq_ignore_ascii_case(value))
}

/// A part's text, and whether its lines are still wrapped. One that is flowed or HTML has none that the writer did not end.
fn text(part: &MessagePart) -> Result<(String, bool), Refusal> {
    let text = part.text_contents().unwrap_or_default();
    check_length(text.len())?;
    if part.is_text_html() {
        check_html(text)?;
        let layout = html2text::config::with_decorator(Bare).raw_mode(true).no_table_borders().unicode_strikeout(false);
        let Ok(text) = layout.allow_width_overflow().string_from_read(text.as_bytes(), 1 << 20) else {
            refuse!("That mail's HTML cannot be read; paste its words.")
        };
        Ok((text, false))
    } else if is_set(part, "format", "flowed") {
        Ok((wrapping::unflow(text, is_set(part, "delsp", "yes")), false))
    } else {
        Ok((text.into(), true))
    }
}

fn parse(bytes: &[u8]) -> Option<Message<'_>> {
    let mail = MessageParser::default().parse(bytes)?;
    let is_a_mail = mail.from().is_some() && (mail.message_id().is_some() || mail.content_type().is_some());
    // Several that have been pasted one after another are read as any other paste is.
    let has_others =
        mail.parts.len() == 1 && mail.body_text(0).is_some_and(|text| text.to_lowercase().contains("\nmessage-id:"));
    (is_a_mail && !has_others).then_some(mail)
}

impl Reader<'_> {
    /// With none, it is neither a mail nor a mailbox.
    pub(super) fn read_mails(&self, bytes: &[u8]) -> Result<Option<Vec<Reply>>, Refusal> {
        let boxed: Vec<_> =
            if bytes.starts_with(b"From ") { MessageIterator::new(bytes).flatten().collect() } else { Vec::new() };
        let mails: Option<Vec<Message>> = match &boxed[..] {
            [] => parse(bytes).map(|mail| vec![mail]),
            _ => boxed.iter().map(|it| parse(it.contents())).collect(),
        };
        let (Some(mails), mut replies) = (mails, Vec::new()) else { return Ok(None) };
        for mail in &mails {
            replies.push(self.read_mail(mail)?);
            check_size(&replies)?;
        }
        Ok(Some(replies))
    }

    fn read_mail(&self, mail: &Message) -> Result<Reply, Refusal> {
        let is_flowed = mail.text_bodies().any(|part| is_set(part, "format", "flowed"));
        // Where there is no HTML, the library gives the plain parts for it.
        let parts: Vec<_> = if is_flowed { mail.text_bodies().collect() } else { mail.html_bodies().collect() };
        let parts = parts.into_iter().filter(|part| part.is_text()).map(text).collect::<Result<Vec<_>, _>>()?;
        let from = mail
            .from()
            .and_then(|from| from.first())
            .map(|it| (it.name().unwrap_or_default(), it.address().unwrap_or_default()));
        let from = from.map(|(name, address)| format!("{name} <{address}>").trim().to_owned()).unwrap_or_default();
        let mut clues = Clues { senders: self.senders(&from), ..Clues::default() };
        clues.forms.extend(mail.subject().and_then(|subject| self.form_in(subject)));
        // A name that the umpire has put above the file reads as its first header.
        if let [seat] = mail.headers().first().map(|header| self.named(header.name())).unwrap_or_default()[..] {
            clues.senders = vec![seat];
        }
        let files =
            mail.attachments().filter_map(|part| part.attachment_name()).filter(|name| !name.starts_with("map."));
        let mut reply = Reply {
            from,
            sent: mail.date().and_then(|date| Timestamp::from_second(date.to_timestamp()).ok()),
            id: mail.message_id().map(Into::into),
            source: if parts.iter().any(|(_, is_wrapped)| *is_wrapped) { Source::PlainMail } else { Source::Mail },
            left_out: files.map(|name| format!("the attachment {name}")).collect(),
            ..Reply::default()
        };
        let text = parse::plain(&parts.into_iter().map(|(text, _)| text).collect::<Vec<_>>().join("\n"));
        check_lines(&text)?;
        let lines: Vec<&str> = text.lines().map(str::trim).collect();
        reply.text = self.own_words(&lines, &mut clues, &mut reply.left_out);
        self.attribute(&mut reply, &clues);
        Ok(reply)
    }

    fn own_words(&self, mut lines: &[&str], clues: &mut Clues, left_out: &mut Vec<String>) -> String {
        let (mut own, mut context) = (Vec::<&str>::new(), Context { is_one_mail: true, follows_a_letter: false });
        // With more than the most it will be refused, and the rest need not be read.
        while let Some(&line) = lines.first()
            && own.iter().filter(|line| !line.is_empty()).count() <= MOST_OWN_LINES
        {
            let (mut used, is_apart) = (1, own.last().is_none_or(|last| last.is_empty()));
            if own.last().is_some_and(|above| wrapping::may_be_the_rest(above, line)) && self.form(line).is_none() {
                own.push(line);
            // A line that is quoted in the midst of his own may be part of a letter.
            } else if let Some(quotation) = self.quotation(lines, context).filter(|it| it.is_new || is_apart) {
                quotation
                    .forms
                    .iter()
                    .filter(|_| quotation.is_bare_form)
                    .for_each(|form| self.drop_report(form, &mut own));
                left_out.push(quotation.in_brief());
                used = quotation.length;
                clues.forms.extend(quotation.forms);
                own.push("");
            } else if let [seat] = line.strip_suffix(':').map(|name| self.named(name)).unwrap_or_default()[..] {
                clues.labels.push(seat);
            } else if line.starts_with("# ") {
                used = self.marked(lines, '#');
            } else {
                context.follows_a_letter =
                    self.anyones(line).map_or(context.follows_a_letter, |kind| kind == Kind::Letter);
                own.push(line);
            }
            lines = &lines[used..];
        }
        own.join("\n").trim().into()
    }
}
