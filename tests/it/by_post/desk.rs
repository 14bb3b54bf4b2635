//! The table at the desk, used as a browser with no script would.

use galloper_club::{Club, Entry, Key};
use galloper_engine::Command;

use crate::support::http::{agent, answer, post};
use crate::support::program::{Program, Server, assert_has, assert_lacks};

/// Back of Beyond for three, with their armies deployed and Winter 1917 to be played.
pub fn club() -> Program {
    let program = Program::new();
    program.ok(&["new", "test", "--scenario", "back-of-beyond", "--sides", "baron,commissar,marshal", "--seed", "1"]);
    program.ok(&["advance", "test"]);
    program
}

/// Every order that has been given since, after its seat's name.
pub fn given(program: &Program) -> Vec<String> {
    let list = |campaign: &galloper_club::Campaign| {
        let mut all = Vec::new();
        for step in campaign.rows.steps(1..=campaign.record.step)? {
            if let Entry::Play(Command::Order { seat, orders, .. }) = step.entry {
                let words =
                    orders.iter().map(|order| campaign.game.rules().read_back(&campaign.game.view(seat), order));
                all.extend(words.map(|words| format!("{}: {words}", campaign.seat_name(seat))));
            }
        }
        Ok(all)
    };
    Club::open(&program.file("data")).unwrap().read(Key::Name("test"), list).unwrap()
}

pub struct Desk {
    url: String,
    _server: Server,
}

/// A page, with the fields that its table would send.
#[derive(Clone)]
pub struct Table {
    pub page: String,
    fields: Vec<(String, String)>,
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    text.split_once(start)?.1.split(end).next()
}

impl Table {
    fn of(page: String) -> Self {
        let unescaped =
            |text: &str| text.replace("&quot;", "\"").replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&");
        let field = |(at, _): (usize, &str)| {
            let (rest, tag) = (&page[at..], between(&page[at..], "<", ">")?);
            let value = match tag.split(' ').next()? {
                "input" if tag.contains("checkbox") => tag.contains("checked").then_some("on")?,
                "input" => between(tag, "value=\"", "\"")?,
                "textarea" => between(rest, ">", "</textarea>")?,
                "select" => between(rest, ">", "</select>")?
                    .split_once("\" selected")
                    .map_or("", |(before, _)| before.rsplit('"').next().unwrap()),
                _ => return None,
            };
            Some((between(tag, "name=\"", "\"")?.into(), unescaped(value)))
        };
        Self { fields: page.match_indices('<').filter_map(field).collect(), page }
    }

    fn with(mut self, name: &str, value: &str) -> Self {
        self.fields.retain(|(own, _)| own != name);
        self.fields.push((name.into(), value.into()));
        self
    }
}

impl Desk {
    pub fn of(program: &Program) -> Self {
        let server = program.serve();
        Self { url: format!("{}/post", program.link(&server, "The umpire")), _server: server }
    }

    pub fn paste(&self, text: &str) -> Table {
        Table::of(post(&self.url, &[("form", "replies"), ("text", text)]).1)
    }

    pub fn upload(&self, file: &str) -> Table {
        let part = "--cut\r\nContent-Disposition: form-data; name=\"mail\"; filename=\"a.eml\"\r\n\r\n";
        let request = agent().post(format!("{}/upload", self.url)).content_type("multipart/form-data; boundary=cut");
        Table::of(answer(request.send(format!("{part}{file}\r\n--cut--\r\n")).unwrap()).1)
    }

    pub fn confirm(&self, table: &Table) -> Table {
        let fields: Vec<_> =
            table.fields.iter().map(|(name, value)| (&**name, &**value)).chain([("do", "take")]).collect();
        Table::of(post(&self.url, &fields).1)
    }
}

#[test]
fn nothing_is_taken_until_it_is_confirmed_and_a_second_click_takes_nothing() {
    let program = club();
    let desk = Desk::of(&program);
    let table = desk.paste("Baron:\nSorry this is late!\nWhite Guard defends\ntell the umpire: I am away next week.");
    ["The Baron", "White Guard at Gura defends", "<blockquote>I am away next week.", "Sorry this is late!"]
        .into_iter()
        .for_each(|words| assert_has(&table.page, words));
    assert_eq!(given(&program), [""; 0]);
    assert_has(&desk.confirm(&table).page, "Taken from The Baron");
    assert_has(&desk.confirm(&table).page, "not taken this time");
    assert_eq!(given(&program).len(), 2);

    // He may insist on the same words again, and then too only once.
    let again = desk.paste("Baron:\nWhite Guard defends\ntell the umpire: I am away next week.").with("take0", "on");
    assert_has(&again.page, "taken from him already");
    (0..2).for_each(|_| drop(desk.confirm(&again)));
    assert_eq!(given(&program).len(), 4);
}

#[test]
fn a_table_from_before_the_turn_was_run_takes_nothing() {
    let program = club();
    let desk = Desk::of(&program);
    let table = desk.paste("Baron: White Guard defends");
    program.ok(&["advance", "test"]);
    assert_has(&desk.confirm(&table).page, "Something has changed");
    assert_eq!(given(&program), [""; 0]);
}

#[test]
fn a_row_that_is_corrected_is_shown_again_before_it_is_taken() {
    let program = club();
    let desk = Desk::of(&program);
    let chat = "[28/12/2026, 18:02] Baron: White Guard moves to Stlojja\n[28/12/2026, 18:03] Eva: Red Army defends\n\
                [28/12/2026, 18:04] Marshal: Tiger Army defends";
    let table = desk.paste(chat);
    assert_has(&table.page, "did you mean Stlojia?");
    let table = desk.confirm(&table.with("words0", "White Guard moves to Stlojia").with("seat1", "1"));
    assert_eq!(given(&program).len(), 1);
    assert_has(&table.page, "White Guard at Gura moves to Stlojia");
    assert_lacks(&desk.confirm(&table).page, "Is this what they wrote?");
    let seats: Vec<String> = given(&program).iter().map(|order| order.split(':').next().unwrap().into()).collect();
    assert_eq!(seats, ["The Marshal", "The Baron", "The Commissar"]);
}

#[test]
fn a_letter_in_doubt_goes_whole_once_the_umpire_says_so() {
    let program = club();
    let desk = Desk::of(&program);
    let table =
        desk.confirm(&desk.paste("Baron:\nwrite to The Commissar: I will leave you alone.\n\nBut pay me first."));
    assert_eq!(given(&program), [""; 0]);
    desk.confirm(&table.with("take0", "on"));
    assert_eq!(given(&program), ["The Baron: Write to The Commissar: I will leave you alone. But pay me first."]);
}
