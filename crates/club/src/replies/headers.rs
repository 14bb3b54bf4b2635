//! The From, To and Subject lines of a mail, as they come out when it is copied or quoted.

use galloper_view::names::fold;

use super::writers::Form;
use super::{Reader, when};

/// Folded, in the languages that mail programs are most often set to.
const FROM: &str = "from von de da van fran fra od от lahettaja 差出人 发件人";
const TO: &str = "to an a para aan till til do кому vastaanottaja 宛先 收件人";
const OTHERS: &str = "subject betreff objet asunto oggetto onderwerp assunto amne emne temat тема aihe 件名 主题 \
    date sent gesendet datum envoye enviado enviadoel enviadaem fecha data inviato verzonden skickat sendt dato wysłano \
    отправлено дата lahetetty 送信日時 发送时间 cc bcc replyto importance attachments messageid inreplyto references \
    mimeversion contenttype contenttransferencoding";
const ANSWERS: &str = "re aw sv vs antw odp r rif res отв 回复 答复";

#[derive(Default)]
pub(super) struct Headers<'a> {
    pub from: &'a str,
    pub to: &'a str,
    pub id: Option<&'a str>,
    pub sent: Option<jiff::Timestamp>,
    /// The one that the subject names.
    pub form: Option<Form>,
    /// The subject begins "Re:".
    pub is_an_answer: bool,
    pub length: usize,
}

fn is_in(list: &str, label: &str) -> bool {
    list.split(' ').any(|own| own == label)
}

fn header(line: &str) -> Option<(String, &str)> {
    let (label, value) =
        line.split_once(':').filter(|(label, _)| label.split(' ').count() <= 3 && !label.starts_with('>'))?;
    Some((fold(label), value.trim_matches([' ', '*']))).filter(|(label, _)| label.starts_with(char::is_alphabetic))
}

impl Reader<'_> {
    /// The headers that these lines begin with.
    pub(super) fn headers<'a>(&self, lines: &[&'a str]) -> Option<Headers<'a>> {
        self.labelled(lines).or_else(|| self.as_on_the_web(lines))
    }

    fn labelled<'a>(&self, lines: &[&'a str]) -> Option<Headers<'a>> {
        let is_known = |label: &str| [FROM, TO, OTHERS].iter().any(|list| is_in(list, label));
        let (first, value) = header(lines.first()?)?;
        // In any other language there are several, and the first has the sender's address.
        let is_foreign = !is_known(&first) && value.contains('<') && value.contains('@');
        let fits = |line: &&'a str| {
            let is_ours = |label: &str| self.anyones(line).is_some() || !self.named(label).is_empty();
            header(line).filter(|(label, _)| is_known(label) || (is_foreign && !is_ours(label)))
        };
        let all: Vec<(String, &str)> = lines.iter().take(20).map_while(fits).collect();
        let find = |list: &str| all.iter().find(|(label, _)| is_in(list, label)).map(|&(_, value)| value);
        let values = || all.iter().map(|&(_, value)| value);
        let is_answer = |value: &str| value.split_once(':').is_some_and(|(start, _)| is_in(ANSWERS, &fold(start)));
        Some(Headers {
            from: find(FROM).or((is_foreign && all.len() >= 3).then_some(value))?,
            to: find(TO).unwrap_or_default(),
            id: find("messageid").map(|id| id.trim_matches(['<', '>'])),
            sent: values().filter(|value| when::is_stamp(value)).find_map(|value| when::read(value, &self.now)),
            form: values().find_map(|value| self.form_in(value)),
            is_an_answer: values().any(is_answer),
            length: all.len(),
        })
    }

    /// Gmail's page has the sender, the time and "to me", with no labels.
    fn as_on_the_web<'a>(&self, lines: &[&'a str]) -> Option<Headers<'a>> {
        let from = lines.first().filter(|line| !line.starts_with('>'))?.split_inclusive('>').next()?;
        if !from.ends_with('>') || !from.contains('@') || from.contains(':') {
            return None;
        }
        let is_to = |line: &&str| line.split_once(' ').is_some_and(|(to, me)| is_in(TO, &fold(to)) && me.len() <= 20);
        let length = lines.iter().take(5).position(is_to)? + 1;
        let stamp = lines[..length].iter().map(|line| line.trim_start_matches(from)).find(|it| when::is_stamp(it))?;
        let sent = when::read(stamp.split('(').next().unwrap_or_default(), &self.now);
        Some(Headers { from, sent, is_an_answer: true, length, ..Headers::default() })
    }
}
