//! Which of a reply's lines are orders, and where each of them ends.

use galloper_view::{SeatId, parse};

use super::grammar::{Kind, Likeness, Vocabulary, as_order};
use super::wrapping::{Margin, ends_a_sentence, may_run_on};
use super::{Reader, Reply, Source, chat, courtesies, excerpt};

/// No order but a letter is wrapped over more.
const MOST_LINES: usize = 6;
const JOINTS: [&str; 6] = ["and", "but", "or", "if", "unless", "except"];

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub text: String,
    pub is_letter: bool,
}

#[derive(Debug, Default)]
pub struct Body {
    /// With any line that was meant for an order and cannot be read, so that it is refused and not lost.
    pub orders: Vec<Line>,
    pub passed_over: Vec<String>,
    pub doubts: Vec<String>,
}

struct Reading<'a> {
    reader: &'a Reader<'a>,
    seat: SeatId,
    reply: &'a Reply,
    vocabulary: Vocabulary,
    margin: Option<Margin>,
    /// How many lines had been passed over at the last order.
    passed_before: usize,
    body: Body,
}

impl Reader<'_> {
    /// Reads a reply's own words as that seat's.
    pub fn body(&self, seat: SeatId, reply: &Reply) -> Body {
        let text = parse::plain(&reply.text);
        let lines: Vec<&str> = text.lines().map(str::trim).collect();
        let margin = Margin::of(&lines).filter(|_| matches!(reply.source, Source::Paste | Source::PlainMail));
        let mut reading = Reading {
            reader: self,
            seat,
            reply,
            vocabulary: self.vocabulary(seat),
            margin,
            passed_before: 0,
            body: Body::default(),
        };
        reading.read(&lines);
        reading.body
    }
}

impl Reading<'_> {
    fn read(&mut self, mut lines: &[&str]) {
        let (mut has_parted, mut is_signature, mut has_changed, mut is_apart) = (false, false, false, true);
        while let Some(&line) = lines.first() {
            let mut used = 1;
            let afterthought = self.afterthought(line);
            let order = afterthought
                .clone()
                .or_else(|| self.order(lines).filter(|_| !is_signature || self.reply.source == Source::Paste));
            if let Some((mut text, kind, length)) = order {
                if afterthought.is_some() && self.follows_a_letter() {
                    self.doubt_the_end(line);
                }
                self.doubt_the_writer(line, is_signature || (has_parted && self.reply.source == Source::Paste));
                used = if kind == Kind::Letter { self.finish_letter(&mut text, lines, length) } else { length };
                if kind != Kind::Letter {
                    self.doubt_any_tail(&lines[used - 1..]);
                }
                (has_parted, is_signature, has_changed) = (false, false, has_changed || kind == Kind::Immediate);
                self.body.orders.push(Line { text: as_order(&text), is_letter: kind == Kind::Letter });
                self.passed_before = self.body.passed_over.len();
            } else if line == "--" {
                is_signature = true;
            } else if line.contains(char::is_alphanumeric) && !line.starts_with('#') {
                let is_parting = self.is_parting(line, is_apart);
                has_parted |= (is_parting || courtesies::is_greeting(line)) && !self.body.orders.is_empty();
                has_parted |= self.reader.may_name_another(self.seat, line);
                let is_an_opening = self.body.orders.is_empty()
                    && courtesies::is_a_pleasantry(line)
                    && !self.vocabulary.has_own_force(line);
                let is_talk = has_parted || is_an_opening || self.reply.source == Source::Chat;
                let least = if is_talk { Likeness::Close } else { Likeness::Slight };
                let is_meant =
                    self.vocabulary.likeness(line) >= least || (has_changed && self.vocabulary.has_verb(line));
                if is_meant && !is_parting && !is_signature && !line.starts_with('>') {
                    self.body.orders.push(Line { text: as_order(line), is_letter: false });
                } else {
                    self.pass_over(line, is_signature || is_parting);
                }
            }
            (is_apart, lines) = (line.is_empty(), &lines[used..]);
        }
    }

    /// The order in a postscript, as [`Self::order`] gives one.
    fn afterthought(&self, line: &str) -> Option<(String, Kind, usize)> {
        courtesies::postscript(line).and_then(|text| Some((text.into(), self.reader.kind(self.seat, text)?, 1)))
    }

    fn follows_a_letter(&self) -> bool {
        self.body.orders.last().is_some_and(|last| last.is_letter)
    }

    fn doubt_the_writer(&mut self, order: &str, is_below_a_parting: bool) {
        let mut passed = self.body.passed_over[self.passed_before..].iter();
        let head = passed.rfind(|line| self.reply.source == Source::Chat && chat::may_be_a_head(line));
        let above =
            head.map(|line| excerpt(line)).or(is_below_a_parting.then(|| "a signature, a greeting or a name".into()));
        self.body
            .doubts
            .extend(above.map(|above| format!("{} stands below {above}, and may be somebody else's.", excerpt(order))));
    }

    /// An order must not be given without a condition that has been put on the next line.
    fn doubt_any_tail(&mut self, lines: &[&str]) {
        let [last, next, ..] = *lines else { return };
        let is_joined = next.split(' ').next().is_some_and(|first| JOINTS.contains(&first.to_lowercase().as_str()));
        let is_cut = self.may_run_on(last, next) && !ends_a_sentence(last) && next.starts_with(char::is_lowercase);
        if (is_joined || is_cut) && self.order(&lines[1..]).is_none() && !self.is_parting(next, false) {
            let why = format!("Is {} part of the order above it? If it is not, take it out.", excerpt(next));
            self.body.doubts.push(why);
        }
    }

    /// A letter may go on after a "Thanks" or a rule, as well as in a postscript.
    fn pass_over(&mut self, line: &str, is_signature: bool) {
        let is_near = self.body.passed_over.len() <= self.passed_before + 1;
        let is_prose = !is_signature && ends_a_sentence(line) && line.split(' ').count() > 3;
        if self.follows_a_letter() && (courtesies::is_postscript(line) || (is_near && is_prose)) {
            self.doubt_the_end(line);
        }
        self.body.passed_over.push(line.into());
    }

    /// Whether a signature begins here. A stranger's name is known for one only if it stands apart.
    fn is_parting(&self, line: &str, is_apart: bool) -> bool {
        let names = [&self.reply.from, self.reader.seat_name(self.seat), self.reader.seats[self.seat.index()].player];
        let is_a_name = is_apart && courtesies::is_a_name(line);
        courtesies::is_farewell(line)
            || courtesies::is_contact(line)
            || courtesies::is_one_of(line, &names)
            || (is_a_name && self.vocabulary.likeness(line) == Likeness::None)
    }

    fn may_run_on(&self, line: &str, next: &str) -> bool {
        self.margin.is_some() && may_run_on(line, next)
    }

    /// The order that these lines begin with, put together again if it was wrapped, and how many lines it has.
    fn order(&self, lines: &[&str]) -> Option<(String, Kind, usize)> {
        let kind = |text: &str| self.reader.kind(self.seat, text);
        let mut found = kind(lines[0]).map(|kind| (lines[0].to_owned(), kind, 1));
        for length in 2..=lines.len().min(MOST_LINES) {
            let (last, next) = (lines[length - 2], lines[length - 1]);
            let is_joined = last.ends_with([',', ';']) || last.ends_with(" then") || next.starts_with("then ");
            let is_whole = |(_, own, used): &(String, Kind, usize)| {
                *own == Kind::Letter || (*used == length - 1 && !is_joined && kind(next).is_some())
            };
            if !self.may_run_on(last, next) || found.as_ref().is_some_and(is_whole) {
                break;
            }
            let text = lines[..length].join(" ");
            found = kind(&text).map(|kind| (text, kind, length)).or(found);
        }
        found
    }

    /// Adds to a letter all that may belong to it, and returns how many lines it then has.
    fn finish_letter(&mut self, letter: &mut String, lines: &[&str], mut used: usize) -> usize {
        let (start, mut unsure) = (used, None);
        while let Some(at) = (used..lines.len()).find(|&at| !lines[at].is_empty()) {
            let (last, next) = (lines[used - 1], lines[at]);
            let breaks_off = at == used && self.may_run_on(last, next) && !ends_a_sentence(last);
            let is_full = at == used && self.margin.is_some_and(|margin| margin.forces(last, next));
            let is_lower_case = next.starts_with(char::is_lowercase);
            if next.starts_with("# ") || next.chars().all(|mark| "-_=*#`".contains(mark)) {
                break;
            }
            if self.order(&lines[at..]).is_some() {
                unsure = unsure.or((breaks_off || is_full).then_some(next));
                break;
            }
            if !(breaks_off || (is_full && is_lower_case)) && self.is_parting(next, at > used) {
                let may_be_given = at == used && !ends_a_sentence(last) && courtesies::is_contact(next);
                unsure = unsure.or(may_be_given.then_some(next));
                break;
            }
            let goes_on = is_full
                && (is_lower_case || next.starts_with("I "))
                && !self.vocabulary.opens_like_an_order(next)
                && !courtesies::is_farewell(next)
                && !courtesies::is_postscript(next);
            let is_its_start = letter.split_once(':').is_some_and(|(_, words)| words.is_empty());
            unsure = unsure.or((!is_its_start && (!breaks_off || !goes_on)).then_some(next));
            *letter = format!("{letter} {next}");
            used = at + 1;
        }
        let trails_off = used > start && !ends_a_sentence(letter);
        if let Some(line) = unsure.or(trails_off.then(|| lines[used - 1])) {
            self.doubt_the_end(line);
        } else if letter.ends_with([':', ',']) {
            self.body.doubts.push(format!(
                "The letter breaks off at {}. Put the whole of it on one line.",
                excerpt(lines[used - 1])
            ));
        }
        used
    }

    fn doubt_the_end(&mut self, line: &str) {
        self.body.doubts.push(format!(
            "Is {} part of the letter above it? Put the whole letter on one line, with an empty line after it, and take out any small talk.",
            excerpt(line)
        ));
    }
}
