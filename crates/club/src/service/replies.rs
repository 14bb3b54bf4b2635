//! The players' replies by post. They are read, shown back as they were understood, and only then taken.

use galloper_view::{SeatId, Stage, names, prose, refuse};

use super::Campaign;
use super::orders::Giver;
use crate::error::{Error, Result};
use crate::replies::{Body, Correspondent, Reader, Reply, Source, check_size, excerpt};
use crate::store::digest;
use crate::store::replies::TakenReply;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Certainty {
    Certain,
    /// Its orders can be given, if the umpire says that they have been read rightly.
    InDoubt,
    Refused,
    /// There is nothing in it to take, and nothing amiss.
    PassedOver,
}

impl Certainty {
    pub fn words(self) -> &'static str {
        match self {
            Self::Certain => "ready to take",
            Self::InDoubt => "in doubt",
            Self::Refused => "cannot be taken",
            Self::PassedOver => "passed over",
        }
    }
}

/// A reply as it is understood.
#[derive(Debug)]
pub struct ReadReply {
    pub reply: Reply,
    pub certainty: Certainty,
    /// Why it is not certain.
    pub reasons: Vec<String>,
    /// Each as it reads back, a letter whole.
    pub orders: Vec<String>,
    /// What its writer should know about them.
    pub cautions: Vec<String>,
    /// Its own lines that are no orders.
    pub passed_over: Vec<String>,
    /// It is another if the reply reads otherwise, or if any has been taken since.
    pub seal: String,
    pub is_taken: bool,
}

impl ReadReply {
    fn new(reply: Reply) -> Self {
        let (reasons, orders, cautions, passed_over, seal) = Default::default();
        Self { reply, certainty: Certainty::Certain, reasons, orders, cautions, passed_over, seal, is_taken: false }
    }

    fn rule(&mut self, certainty: Certainty, reason: impl Into<String>) {
        self.certainty = certainty;
        self.reasons.push(reason.into());
    }

    /// Its orders, as one sentence.
    pub fn orders_in_words(&self) -> String {
        let words = self.orders.join("; ");
        if words.ends_with(['.', '!', '?']) { words } else { words + "." }
    }

    /// All that was passed over or left out, in a few words each.
    pub fn unread(&self) -> impl Iterator<Item = String> {
        self.passed_over.iter().map(|line| excerpt(line)).chain(self.reply.left_out.iter().cloned())
    }

    pub fn can_be_taken(&self) -> bool {
        matches!(self.certainty, Certainty::Certain | Certainty::InDoubt)
    }
}

/// Of those that have no date, each keeps its place after the one before it. So does a chat, which is in order already.
fn in_order_of_sending(files: Vec<Vec<Reply>>) -> Vec<Reply> {
    let (mut dated, mut before) = (Vec::new(), None);
    for file in files {
        for (index, reply) in file.into_iter().enumerate() {
            let follows = index > 0 && reply.source == Source::Chat;
            before = if follows { reply.sent.max(before) } else { reply.sent.or(before) };
            dated.push((before, reply));
        }
    }
    dated.sort_by_key(|(sent, _)| *sent);
    dated.into_iter().map(|(_, reply)| reply).collect()
}

impl Campaign<'_> {
    fn reader(&self) -> Reader<'_> {
        let correspondent = |seat| {
            let player = self.player(seat);
            Correspondent {
                view: self.game.view(seat),
                player: &player.name,
                email: &player.contact.email,
                report: String::new(),
            }
        };
        let seats = self.game.theatre().seat_ids().map(correspondent).collect();
        Reader { seats, verbs: self.game.rules().verbs(), now: self.rows.now.to_zoned_datetime(self.zone()) }
    }

    /// The replies in some saved mails or pasted texts, in the order in which they were sent.
    pub fn read_replies(&self, files: &[impl AsRef<[u8]>]) -> Result<Vec<Reply>> {
        self.check_sees_all()?;
        let mut reader = self.reader();
        for seat in self.correspondents() {
            reader.seats[seat.index()].report = self.packet_report(seat)?;
        }
        let mut read = Vec::new();
        for file in files {
            read.push(reader.read(file.as_ref())?);
            check_size(read.iter().flatten())?;
        }
        let replies = in_order_of_sending(read);
        if replies.is_empty() {
            refuse!("There is no reply in that; paste some, or choose their files.");
        }
        Ok(replies)
    }

    /// How each would be understood, if those before it that are certain were taken. Nothing is.
    pub fn preview_replies(&mut self, replies: Vec<Reply>) -> Result<Vec<ReadReply>> {
        let mut rows = self.rehearse(|own| own.take_replies(replies, |_, row| row.certainty == Certainty::Certain))?;
        rows.iter_mut().for_each(|row| row.is_taken = false);
        Ok(rows)
    }

    /// Goes through the replies in turn, and takes each that can be taken and is chosen, by its index and its reading.
    pub fn take_replies(
        &mut self,
        replies: Vec<Reply>,
        is_chosen: impl Fn(usize, &ReadReply) -> bool,
    ) -> Result<Vec<ReadReply>> {
        self.check_sees_all()?;
        check_size(&replies)?;
        let (mut taken, mut rows) = (self.rows.replies()?, Vec::new());
        let moment =
            (taken.iter().filter(|old| old.is_by_post()).count(), self.game.world().clock.turn, self.game.wait());
        for (index, reply) in replies.into_iter().enumerate() {
            let take = |own: &mut Self| {
                let mut row = ReadReply::new(reply);
                let record = own.give_reply(&mut row, &taken)?;
                row.seal =
                    digest(&format!("{moment:?} {:?}", (row.reply.seat, &row.reasons, &row.orders, &row.passed_over)));
                if let Some(record) = record.filter(|_| row.can_be_taken() && is_chosen(index, &row)) {
                    own.rows.add_reply(&record)?;
                    taken.push(record);
                    row.is_taken = true;
                }
                Ok(row)
            };
            rows.push(self.tried(take, |row| row.is_taken)?);
        }
        Ok(rows)
    }

    /// Gives a reply's orders, if they can be given, and fills its row in. Returns what is to be remembered of it.
    fn give_reply(&mut self, row: &mut ReadReply, taken: &[TakenReply]) -> Result<Option<TakenReply>> {
        let Some(seat) = row.reply.seat else {
            self.ask_whose(row);
            return Ok(None);
        };
        let Body { orders, passed_over, doubts } = self.reader().body(seat, &row.reply);
        let text = orders.iter().map(|line| &*line.text).collect::<Vec<_>>().join("\n");
        let record = TakenReply {
            seat,
            turn: self.game.world().clock.turn,
            message_id: row.reply.id.clone(),
            sent: row.reply.sent,
            digest: digest(&names::fold(&text)),
            is_all_letters: orders.iter().all(|line| line.is_letter),
        };
        row.passed_over = passed_over;
        match (orders.is_empty(), row.reply.source) {
            (true, Source::Chat) => row.rule(Certainty::PassedOver, "It has no order."),
            (true, _) => row.rule(
                Certainty::Refused,
                "It has no order. What is quoted, or stands below a quotation's heading, does not count.",
            ),
            (false, _) => self.compare(row, &record, taken),
        }
        if !row.can_be_taken() {
            return Ok(None);
        }
        let doubts = row.reply.doubt.clone().into_iter().chain(self.wrong_turn(seat, &row.reply)).chain(doubts);
        doubts.collect::<Vec<_>>().into_iter().for_each(|doubt| row.rule(Certainty::InDoubt, doubt));
        match self.give_lines(seat, &text, Giver::Earlier(None)) {
            Ok(understood) => (row.orders, row.cautions) = (understood.orders, understood.cautions),
            Err(Error::Refused(why)) => row.rule(Certainty::Refused, why.0),
            Err(error) => return Err(error),
        }
        Ok(Some(record))
    }

    fn ask_whose(&self, row: &mut ReadReply) {
        row.passed_over = row.reply.text.lines().filter(|line| !line.trim().is_empty()).map(Into::into).collect();
        if row.reply.source == Source::Chat && !self.reader().may_be_a_players(&row.reply) {
            return row.rule(Certainty::PassedOver, "No seat has that name.");
        }
        if row.reply.from.is_empty() && !self.reader().may_have_orders(&row.reply.text) {
            return row.rule(Certainty::PassedOver, "It has no order.");
        }
        let first = excerpt(row.passed_over.first().map_or("", String::as_str));
        let seats = prose::some(self.correspondents().map(|seat| format!("\"{}:\"", self.seat_name(seat))));
        row.rule(
            Certainty::Refused,
            format!("Whose is the reply that begins {first}? Put {seats} on a line above it."),
        );
    }

    fn wrong_turn(&self, seat: SeatId, reply: &Reply) -> Option<String> {
        let today = &self.game.view(seat).date().label;
        let turn = reply.turn.as_ref().filter(|turn| names::fold(turn) != names::fold(today))?;
        Some(format!(
            "It is now {today}, and these orders were for {turn}. If they still stand, take out the lines that say so."
        ))
    }

    /// Holds a reply against those that have been taken.
    fn compare(&self, row: &mut ReadReply, new: &TakenReply, taken: &[TakenReply]) {
        let is_same = |old: &TakenReply| match (&old.message_id, &new.message_id) {
            (Some(one), Some(other)) => one == other,
            _ => old.seat == new.seat && old.digest == new.digest && new.sent.is_some() && old.sent == new.sent,
        };
        let this_turn = || taken.iter().filter(|old| (old.seat, old.turn) == (new.seat, new.turn));
        let newest =
            this_turn().filter(|old| !old.is_all_letters).filter_map(|old| Some((old.sent?, old.is_by_post()))).max();
        // A mail that is pasted has lost its seconds.
        let is_later =
            |old: &TakenReply| old.sent.zip(new.sent).is_some_and(|(old, new)| new.duration_since(old).as_mins() > 0);
        // At a board, the same order is given again and again.
        let may_repeat = self.game.view(new.seat).stage() == Some(Stage::Table);
        if taken.iter().any(is_same) {
            row.rule(Certainty::PassedOver, "It has been taken already.");
        } else if let Some((newest, is_by_post)) =
            newest.filter(|&(newest, _)| !new.is_all_letters && new.sent.is_some_and(|sent| sent < newest))
        {
            let when = self.in_words(newest);
            let newer = match is_by_post {
                true => format!("his reply of {when}, whose orders stand"),
                false => format!("the orders that were entered for his seat on {when}, which stand"),
            };
            row.rule(
                Certainty::Refused,
                format!("It is older than {newer}. Only its letters can still be taken, by themselves."),
            );
        } else if !may_repeat && this_turn().any(|old| old.digest == new.digest && !is_later(old)) {
            row.rule(Certainty::InDoubt, "The same words have been taken from him already in this turn.");
        }
    }
}
