//! A campaign whose players never reach the server.

mod as_they_come;
mod boundaries;
mod desk;
mod dress;
mod whatever_the_dress;

use mail_parser::MessageParser;

use crate::support::http::get;
use crate::support::program::{Program, assert_has, assert_lacks, named};

fn orders(program: &Program, seat: &str) -> String {
    named(&program.shown(None)["seats"], seat)["orders"].to_string()
}

#[test]
fn each_player_has_a_report_a_map_and_a_form_ready_to_send() {
    let program = Program::with_three_rivals();
    program.ok(&["player", "test", "Reds", "email=reds@club.example"]);
    program.order("Whites", "White Guard moves to Pyrohy\ntell the umpire: My secret");
    program.ok(&["advance", "test"]);
    program.ok(&["post", "test", "-o", "out"]);
    #[cfg(unix)]
    for file in ["out/reds.txt", "out/reds.eml", "out/reds.png"] {
        use std::os::unix::fs::PermissionsExt;
        assert_eq!(program.file(file).metadata().unwrap().permissions().mode() & 0o077, 0, "{file}");
    }
    let packet = program.text("out/reds.txt");
    ["White Guard marches from Molsensk to Pyrohy", "Orders of Reds for ", "# Red Army moves to PLACE"]
        .into_iter()
        .for_each(|words| assert_has(&packet, words));
    assert_lacks(&packet, "My secret");
    let bytes = std::fs::read(program.file("out/reds.eml")).unwrap();
    let mail = MessageParser::default().parse(&bytes).unwrap();
    assert_eq!(mail.to().unwrap().first().unwrap().address(), Some("reds@club.example"));
    assert_eq!(mail.attachment(0).unwrap().contents(), std::fs::read(program.file("out/reds.png")).unwrap());

    let quoted: String = packet.lines().map(|line| format!("> {line}\n")).collect();
    program.put("reply.txt", format!("Hello,\nRed Army defends\nThanks\n\nOn Monday, the umpire wrote:\n{quoted}"));
    program.ok(&["post", "test", "--replies", "reply.txt"]);
    assert_has(&orders(&program, "Reds"), "defends");
    program.ok(&["advance", "test"]);
    assert_has(&program.refused(&["post", "test", "--replies", "reply.txt"]), "these orders were for");
}

#[test]
fn one_seats_failure_stops_no_other_packet() {
    let program = Program::with_three_rivals();
    std::fs::create_dir_all(program.file("out/whites.png")).unwrap();
    let ran = program.run(&["post", "test", "-o", "out"]);
    assert_eq!(ran.status, 1);
    assert_has(&ran.out, "2 players");
    assert_has(&ran.err, "Whites: out/whites.png could not be written");
    assert!(["whites.txt", "reds.png", "warlord.eml"].iter().all(|file| program.file("out").join(file).is_file()));
    let mail = program.text("out/reds.eml");
    assert!(mail.starts_with("X-Unsent: 1\r\nSubject: ") && !mail.contains("Message-ID"));
}

#[test]
fn a_host_who_plays_is_not_offered_the_post() {
    let program = Program::with_three_rivals();
    program.ok(&["arrange", "test", "host-plays=yes"]);
    let server = program.serve();
    let page = get(&format!("{}/seats", program.link(&server, "The umpire"))).1;
    assert_has(&page, "To play by post you need a co-umpire");
    assert_lacks(&page, "/post\"");
}

#[test]
fn replies_are_taken_in_the_order_in_which_they_were_sent() {
    let program = Program::with_three_rivals();
    program.ok(&["player", "test", "Whites", "email=whites@club.example"]);
    for (file, date, text) in [
        ("a.eml", "09:30:00 -0600", "White Guard moves to Gura"),
        ("b.eml", "14:00:00 +0000", "White Guard moves to Pyrohy"),
    ] {
        program.put(
            file,
            format!(
                "From: <whites@club.example>\r\nDate: Mon, 5 Jan 2026 {date}\r\nMessage-ID: <{file}>\r\n\r\n{text}\r\n"
            ),
        );
    }
    program.ok(&["post", "test", "--replies", "a.eml", "b.eml"]);
    assert_has(&orders(&program, "Whites"), "moves to Gura");
}

#[test]
fn in_a_pasted_chat_a_faulty_reply_is_named_and_the_others_are_taken() {
    let program = Program::with_three_rivals();
    let chat = "[05/01/2026, 19:02] Reds: Red Army moves to Atlantis\n[05/01/2026, 19:07] Whites: defend\nwrite to Reds: Peace?";
    let ran = program.run_with_input(&["post", "test", "--replies", "-"], chat.as_bytes());
    assert_eq!((ran.status, orders(&program, "Reds")), (1, "[]".into()));
    assert_has(&ran.err, "Reds: There is no place called \"Atlantis\"");
    assert_has(&orders(&program, "Whites"), "defends");
}

#[test]
fn small_talk_is_passed_over_and_named_but_a_garbled_order_is_not() {
    let program = Program::new();
    program.ok(&["new", "test", "--scenario", "back-of-beyond"]);
    program.put("polite.txt", "Baron:\nSorry this is late!\ndeploy at Troika please\nCheers,\nB.");
    assert_has(&program.ok(&["post", "test", "--replies", "polite.txt"]), "Passed over: \"Sorry this is late!\"");
    program.put("garbled.txt", "Baron:\nproclaim: Onward\ndelpoy at Gura");
    assert_has(&program.refused(&["post", "test", "--replies", "garbled.txt"]), "delpoy at Gura");
    assert_has(&orders(&program, "The Baron"), "deploys at Troika");
}
