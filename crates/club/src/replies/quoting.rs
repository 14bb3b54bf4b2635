//! What a reply quotes. None of it is an order, but its order form says whose the reply is.

use galloper_view::parse::furniture;
use galloper_view::{names, prose};

use super::headers::Headers;
use super::wrapping::may_run_on;
use super::writers::Form;
use super::{FORM_END, Reader, chat, when};

/// No report and order form are longer.
const FARTHEST: usize = 2_000;

#[derive(Clone, Copy)]
pub(super) struct Context {
    /// Nobody else's reply can follow.
    pub is_one_mail: bool,
    /// The last order above is a letter, which may go on.
    pub follows_a_letter: bool,
}

pub(super) struct Quotation {
    pub length: usize,
    /// The first of each seat.
    pub forms: Vec<Form>,
    /// It has an attribution or a form, and so is not the rest of an earlier one.
    pub is_new: bool,
    /// It is only an order form, with nothing to say where its report began.
    pub is_bare_form: bool,
}

impl Quotation {
    pub fn in_brief(&self) -> String {
        format!("{} of quotation", prose::count(self.length as i64, "line", "lines"))
    }
}

/// "-----Original Message-----", in any language.
fn is_titled_rule(line: &str) -> bool {
    line.starts_with("---") && line.ends_with("---") && line.contains(char::is_alphabetic)
}

pub(super) fn is_rule(line: &str) -> bool {
    line.chars().count() >= 3 && line.chars().all(|mark| "-_=─—".contains(mark))
}

fn blanks(lines: &[&str]) -> usize {
    lines.iter().take_while(|line| line.is_empty()).count()
}

impl Reader<'_> {
    /// The quotation that these lines begin with.
    pub(super) fn quotation(&self, lines: &[&str], context: Context) -> Option<Quotation> {
        let lead = self.lead(lines, context);
        let start = lead + if lead > 0 { blanks(&lines[lead..]) } else { 0 };
        let (first, rest) = (lines.get(start).copied().unwrap_or_default(), &lines[start..]);
        let is_bare_form = lead == 0 && !first.starts_with('>') && self.form(first).is_some();
        let length = start
            + match () {
                () if first.starts_with('>') => self.marked(rest, '>'),
                () if is_bare_form => 1 + self.marked(&rest[1..], '#'),
                () if lead == 0 => return None,
                () if context.is_one_mail => rest.len(),
                () => self.original(rest),
            };
        let headed = (0..lead).find_map(|at| self.headers(&lines[at..])?.form);
        let mut forms: Vec<Form> =
            headed.into_iter().chain(lines[start..length].iter().filter_map(|line| self.form(line))).collect();
        forms.dedup_by_key(|form| form.seat);
        Some(Quotation { length, is_new: lead > 0 || !forms.is_empty(), forms, is_bare_form })
    }

    /// How many lines begin with this mark, or have been wrapped from one that does.
    pub(super) fn marked(&self, lines: &[&str], mark: char) -> usize {
        let is_tail = |at: usize| {
            let is_followed =
                lines[at..].iter().take_while(|line| !line.is_empty()).take(40).any(|line| line.starts_with(mark));
            at > 0 && is_followed && may_run_on(lines[at - 1], lines[at]) && self.anyones(lines[at]).is_none()
        };
        (0..lines.len()).take_while(|&at| lines[at].starts_with(mark) || is_tail(at)).count()
    }

    /// How many lines announce a quotation.
    fn lead(&self, lines: &[&str], context: Context) -> usize {
        let first = lines.first().copied().unwrap_or_default();
        let rule = if is_titled_rule(first) || is_rule(first) { 1 + blanks(&lines[1..]) } else { 0 };
        // A plain rule may as well be the umpire's, between two replies.
        let is_announced = context.is_one_mail || is_titled_rule(first);
        if let Some(headers) = self.headers(&lines[rule..]) {
            let is_quoted =
                (is_announced && (rule > 0 || headers.length > 1)) || self.is_the_umpires(&headers, rule > 0);
            return if is_quoted { rule + headers.length } else { 0 };
        }
        let (length, words) = match furniture::attribution(lines) {
            Some(length) => (length, lines[..length].join(" ")),
            None if is_titled_rule(first) => (1, String::new()),
            None => return 0,
        };
        let rest = &lines[length + blanks(&lines[length..])..];
        let signs = [furniture::says_wrote(&words), when::has_time(&words)];
        // Without marks below it, "Last week you wrote:" may be a line of a letter.
        let is_certain = rest.first().is_some_and(|next| next.starts_with('>'))
            || words.contains('@')
            || signs == [true; 2]
            || (signs.contains(&true) && !context.follows_a_letter)
            || rest[..self.original(rest)]
                .iter()
                .take_while(|line| !line.starts_with('>'))
                .any(|line| self.form(line).is_some());
        if is_certain && self.anyones(first).is_none() { length } else { 0 }
    }

    fn is_the_umpires(&self, headers: &Headers, is_ruled_off: bool) -> bool {
        let senders = self.senders(headers.from);
        match &headers.form {
            Some(form) if !headers.is_an_answer => !senders.contains(&form.seat) || is_ruled_off,
            _ => senders.is_empty() && (is_ruled_off || !self.senders(headers.to).is_empty()),
        }
    }

    /// How long a quoted mail with no marks is: to the end of its order form, or else to the next reply.
    fn original(&self, lines: &[&str]) -> usize {
        let is_a_label =
            |(name, text): (&str, &str)| self.has_a_seat(name) && (text.is_empty() || self.anyones(text).is_some());
        let begins_another = |at: usize| {
            let is_apart = at > 0 && lines[at - 1].is_empty();
            self.headers(&lines[at..]).is_some()
                || furniture::attribution(&lines[at..]).is_some()
                || chat::stamp_first(lines[at]).is_some()
                || (is_apart && lines[at].split_once(':').is_some_and(is_a_label))
                || chat::name_first(&lines[at..]).is_some_and(|it| self.has_a_seat(it.name.unwrap_or_default()))
        };
        let reach = lines.len().min(FARTHEST);
        let end = (0..reach).find(|&at| begins_another(at)).unwrap_or(reach);
        let Some(form) = lines[..end].iter().position(|line| self.form(line).is_some()) else { return end };
        let next_form = (form + 1..end).find(|&at| self.form(lines[at]).is_some()).unwrap_or(end);
        let hints = || (form..next_form).filter(|&at| lines[at].starts_with('#'));
        hints().find(|&at| lines[at] == FORM_END).or(hints().next_back()).map_or(next_form, |last| last + 1)
    }

    /// Takes a seat's own report off the end of some lines.
    pub(super) fn drop_report(&self, form: &Form, lines: &mut Vec<&str>) {
        let report = names::fold(&self.seats[form.seat.index()].report);
        let mut rest = report.as_str();
        while let Some(shorter) = lines.last().and_then(|line| rest.strip_suffix(&names::fold(line))) {
            rest = shorter;
            lines.pop();
        }
    }
}
