//! A campaign whose players cannot reach the server: what is sent to each, and their replies.

use galloper_atlas::Medium;
use galloper_view::{Kind, Refusal, SeatId, View, names, parse, prose, refuse};
use jiff::Timestamp;
use mail_parser::{MessageParser, MimeHeaders};

use super::Campaign;
use crate::error::Result;
use crate::notices::{Attachment, mail};
use crate::store::outbox::Reader;
use crate::{maps, settings, wording};

const MARK: &str = "Orders of ";

/// A player's report, with his order form at the end.
#[derive(Debug, PartialEq)]
pub struct Packet {
    pub subject: String,
    pub text: String,
}

#[derive(Debug, Default)]
pub struct Reply {
    seat: Option<SeatId>,
    /// The turn that its form was for.
    turn: Option<String>,
    sent: Option<Timestamp>,
    /// What says whose it is, and then the rest.
    heading: Vec<String>,
    lines: Vec<String>,
}

impl Reply {
    /// As it could be pasted in again.
    pub fn text(&self) -> String {
        [&self.heading[..], &self.lines].concat().join("\n").trim().into()
    }
}

/// A line of a chat, without the time that is put before or after its writer's name.
fn speaker(line: &str) -> Option<(&str, &str)> {
    let line = line.strip_prefix('[').and_then(|rest| rest.split_once(']')).map_or(line, |(_, rest)| rest);
    let line =
        line.split_once(" - ").filter(|(time, _)| time.starts_with(char::is_numeric)).map_or(line, |(_, rest)| rest);
    line.split_once(" — ").map(|(name, _)| (name, "")).or(line.split_once(':'))
}

/// Whether a line names a force, a place or a number, or carries a letter. One that does is never taken for small talk.
fn has_business(view: &View, line: &str) -> bool {
    let places = view.theatre.map.named().map(|place| view.theatre.place_name(place));
    let (mut known, folded) = (view.forces().map(|(_, force)| &*force.name).chain(places), names::fold(line));
    line.contains(|letter: char| letter == ':' || letter.is_numeric())
        || known.any(|name| folded.contains(&names::fold(name)))
}

fn without_please(line: &str) -> &str {
    let bare = line.trim_end_matches(['.', '!']).strip_suffix(" please").or(line.strip_prefix("Please "));
    bare.filter(|_| !line.contains(':')).map_or(line, |bare| bare.trim_end_matches(','))
}

impl Campaign<'_> {
    pub fn packet(&self, seat: SeatId) -> Result<Packet> {
        let (view, inbox, stops) = (self.game.view(seat), self.rows.inbox(seat)?, self.rows.published_turns()?);
        let since = stops.iter().rev().nth(1).map_or(0, |turn| turn.index() + 1);
        let is_recent = |label: &String| view.theatre.dates[since..].iter().any(|date| date.label == *label);
        let news: Vec<_> = inbox
            .iter()
            .filter(|it| !it.withdrawn && it.dispatch.kind != Kind::Receipt && is_recent(&it.dispatch.turn))
            .map(|it| &it.dispatch)
            .collect();
        let heading = format!("{MARK}{} for {}", self.seat_name(seat), view.date().label);
        let zone = self.zone_of(Reader::Seat(seat));
        let due =
            self.timing.round.deadline.map(|time| format!("Orders are due on {}.", settings::in_words(time, zone)));
        let parts = [
            wording::report(&news),
            wording::standing(&view, self.game.rules()),
            wording::wanted(&view),
            due.unwrap_or_default(),
            wording::order_form(&view, self.game.rules(), &heading),
        ];
        let text = parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n");
        Ok(Packet { subject: format!("{}: {heading}", self.record.name), text })
    }

    pub fn packet_map(&self, seat: SeatId) -> Result<Vec<u8>> {
        Ok(galloper_atlas::png(&self.self_contained(maps::seat_map(&self.game.view(seat), Medium::File))?.0)?)
    }

    /// The packet with any map, as a file that a mail program opens ready to send.
    pub fn packet_as_mail(&self, seat: SeatId, png: Option<Vec<u8>>) -> Result<Vec<u8>> {
        let (packet, to) = (self.packet(seat)?, &self.player(seat).contact.email);
        Ok(mail::unsent(to, &packet.subject, &packet.text, png.and_then(Attachment::of_png)))
    }

    /// The seats that are sent packets.
    pub fn correspondents(&self) -> impl Iterator<Item = SeatId> {
        let has_a_player =
            |seat: &SeatId| !self.record.seats[seat.index()].computer && !self.game.world().desk(*seat).obeys;
        self.game.theatre().seat_ids().filter(has_a_player)
    }

    /// The seat whose name this is, or whose player's name or address.
    fn writer(&self, asked: &str) -> Option<SeatId> {
        let (address, name) =
            (asked.split(['<', '>']).nth(1).unwrap_or(asked), asked.split('<').next().unwrap_or_default());
        let bare = |name: &str| names::fold(name).trim_start_matches("the").to_owned();
        let is = |own: &str, asked: &str| !own.is_empty() && bare(own) == bare(asked);
        let only = |test: &dyn Fn(SeatId) -> bool| {
            let mut seats = self.game.theatre().seat_ids().filter(|&seat| test(seat));
            seats.next().filter(|_| seats.next().is_none())
        };
        only(&|seat| is(&self.player(seat).contact.email, address))
            .or_else(|| only(&|seat| is(self.seat_name(seat), name)))
            .or_else(|| only(&|seat| is(&self.player(seat).name, name)))
    }

    /// The seat and turn in the first line of an order form, wherever in a line that has got to.
    fn form_heading(&self, line: &str) -> Option<(SeatId, String)> {
        let (seat, turn) = line.split_once(MARK)?.1.rsplit_once(" for ")?;
        Some((self.game.theatre().find_seat(seat).ok()?, turn.trim().trim_end_matches('.').into()))
    }

    /// Splits text that has been pasted from mail or chat wherever it comes to another writer.
    pub fn read_pasted(&self, text: &str) -> Vec<Reply> {
        let mut replies = vec![Reply::default()];
        for line in text.lines().map(str::trim) {
            let (said, form) = (speaker(line), self.form_heading(line));
            let header = said.filter(|(name, _)| {
                ["from", "to", "cc", "subject", "date", "sent"].contains(&name.to_lowercase().as_str())
            });
            let chat = said.and_then(|(name, rest)| Some((self.writer(name.trim())?, rest.trim())));
            let is_from = header.is_some_and(|(name, _)| name.eq_ignore_ascii_case("from"));
            let last = replies.len() - 1;
            let has_orders = replies[last].lines.iter().any(|line| !line.is_empty());
            let is_another = form
                .as_ref()
                .is_some_and(|(seat, _)| !line.starts_with('>') && has_orders && replies[last].seat != Some(*seat));
            if is_from || chat.is_some() || is_another {
                replies.push(Reply::default());
            }
            let Some(reply) = replies.last_mut() else { continue };
            match (header, chat) {
                (Some((_, from)), _) if is_from => reply.seat = self.writer(from.trim()),
                (Some((_, value)), _) => {
                    reply.sent =
                        reply.sent.or(jiff::fmt::rfc2822::parse(value.trim()).ok().map(|time| time.timestamp()))
                }
                (_, Some((seat, rest))) => {
                    (reply.seat, reply.heading) = (Some(seat), vec![format!("{}:", self.seat_name(seat))]);
                    reply.lines.extend(form.is_none().then(|| rest.into()));
                }
                _ if form.is_none() => reply.lines.push(line.into()),
                _ => {}
            }
            reply.heading.extend((header.is_some() || form.is_some()).then(|| line.into()));
            if let Some((seat, turn)) = form {
                (reply.seat, reply.turn) = (reply.seat.or(Some(seat)), reply.turn.take().or(Some(turn)));
            }
        }
        replies.retain(|reply| !reply.text().is_empty());
        replies
    }

    /// Reads a .eml file, or else pasted text.
    pub fn read_replies(&self, bytes: &[u8]) -> Vec<Reply> {
        let is_one_mail = |mail: &mail_parser::Message| {
            mail.from().is_some() && (mail.message_id().is_some() || mail.content_type().is_some())
        };
        let Some(mail) = MessageParser::default().parse(bytes).filter(is_one_mail) else {
            return self.read_pasted(&galloper_scenario::text::decode(bytes).text);
        };
        let (from, body) = (mail.from().and_then(|from| from.first()), mail.body_text(0).unwrap_or_default());
        let from = format!(
            "{} <{}>",
            from.and_then(|it| it.name()).unwrap_or_default(),
            from.and_then(|it| it.address()).unwrap_or_default()
        );
        let form = mail.subject().into_iter().chain(body.lines()).find_map(|line| self.form_heading(line));
        // Some mail programs quote under a heading of their own, and not with ">".
        let own_words = body.lines().take_while(|line| {
            !line.starts_with("From: ") && !line.starts_with("-----Original") && !line.starts_with("_____")
        });
        vec![Reply {
            seat: self.writer(&from).or(form.as_ref().map(|&(seat, _)| seat)),
            sent: mail.date().and_then(|date| Timestamp::from_second(date.to_timestamp()).ok()),
            heading: [format!("From: {from}")]
                .into_iter()
                .chain(mail.subject().map(|subject| format!("Subject: {subject}")))
                .collect(),
            turn: form.map(|(_, turn)| turn),
            lines: own_words.filter(|line| self.form_heading(line).is_none()).map(Into::into).collect(),
        }]
    }

    /// Gives each reply's orders in the order in which they were sent, and returns what was understood of each, or why
    /// it was refused. One that has no date keeps its place after the one before it.
    pub fn take_replies(&mut self, mut replies: Vec<Reply>) -> Result<Vec<(Reply, Result<String, Refusal>)>> {
        if replies.is_empty() {
            refuse!("There is no reply in that; paste some, or choose their files.");
        }
        replies.iter_mut().fold(None, |before, reply| {
            reply.sent = reply.sent.or(before);
            reply.sent
        });
        replies.sort_by_key(|reply| reply.sent);
        replies
            .into_iter()
            .map(|reply| self.attempt(|own| own.take_reply(&reply)).map(|outcome| (reply, outcome)))
            .collect()
    }

    fn take_reply(&mut self, reply: &Reply) -> Result<String> {
        let Some(seat) = reply.seat else {
            let first = reply.lines.iter().find(|line| !line.is_empty()).map_or("", String::as_str);
            let seats = prose::some(self.game.theatre().seats.iter().map(|seat| format!("\"{}:\"", seat.name)));
            refuse!("Whose is the reply that begins \"{first}\"? Put {seats} on a line above it.")
        };
        let (name, today) = (self.seat_name(seat).to_owned(), &self.game.view(seat).date().label);
        if let Some(turn) = reply.turn.as_ref().filter(|turn| names::fold(turn) != names::fold(today)) {
            refuse!(
                "{name}: these orders were for {turn}, and it is now {today}. To give them all the same, take out the lines that say so."
            );
        }
        let (view, verbs) = (self.game.view(seat), self.game.rules().verbs());
        let lines = parse::lines(&reply.lines.join("\n"));
        let lines = lines.iter().filter(|line| !line.starts_with('#')).map(|line| without_please(line));
        let (talk, orders): (Vec<&str>, Vec<&str>) =
            lines.partition(|line| parse::orders(&view, &verbs, line).is_err() && !has_business(&view, line));
        let talk = prose::and(talk.iter().map(|line| format!("\"{line}\"")));
        let remark = if talk.is_empty() { talk } else { format!(" Passed over: {talk}.") };
        match self.give_written_orders(seat, &orders.join("\n"), None) {
            Ok(understood) => Ok(format!("{name}: {}.{remark}", understood.orders.join("; "))),
            Err(crate::error::Error::Refused(why)) => refuse!("{name}: {why}{remark}"),
            Err(error) => Err(error),
        }
    }
}
