//! Mail and webhooks, against servers on loopback.

use galloper_club::Key;
use galloper_club::notices::Attachment;
use mail_parser::MimeHeaders;
use serde_json::json;

use crate::support::clocked::{Clocked, pairs, seat};
use crate::support::http::{get, post};
use crate::support::post_offices::{MailServer, Webhooks, refusing_mail_server};
use crate::support::program::{Program, assert_has, assert_lacks};
use crate::support::scenario;

fn on_a_webhook() -> (Clocked, Webhooks) {
    let (club, hooks) = (Clocked::new(&scenario("three-rivals"), "2026-01-05 09:00", &[]), Webhooks::start());
    club.set_player("Reds", &[("webhook", &hooks.address("reds")), ("discord-id", "4242")]);
    club.tick();
    assert_has(hooks.calls()[0].text(), "/play/");
    (club, hooks)
}

fn write_to_reds(club: &Clocked, text: &str) {
    club.change(|campaign| campaign.run_written(&format!("write to Reds: {text}"), None, &[]));
    club.tick();
}

fn failures(club: &Clocked) -> String {
    club.read(|it| it.rows.failures().unwrap().iter().map(|failure| it.failure_in_words(failure)).collect())
}

#[test]
fn mail_waits_for_a_server_that_is_down_and_then_arrives_whole_and_in_order() {
    let plan = [("deadline", "daily 20:00"), ("remind", "2")];
    let (club, mut server) = (Clocked::new(&scenario("three-rivals"), "2026-01-05 09:00", &plan), MailServer::start());
    let hosting =
        [("mail-server", &*server.address), ("mail-from", "umpire@club.example"), ("address", "https://club.example")];
    club.club.set_hosting(&pairs(&hosting)).unwrap();
    club.set_player("Reds", &[("email", "reds@club.example"), ("zone", "Tokyo")]);
    club.run_for(10 * 60);
    server.go_down();
    write_to_reds(&club, "Première lettre");
    write_to_reds(&club, "Seconde lettre");
    club.run_for(3 * 60);
    assert_has(&failures(&club), "3 notices for Reds by mail: The mail server could not be reached");
    server.come_back();
    club.run_for(2 * 60);

    let mail = server.mail();
    let words = [
        "https://club.example/play/",
        "Tuesday 6 January, 05:00 (Asia/Tokyo)",
        "Première lettre",
        "Seconde lettre",
        "Give your orders",
    ];
    assert_eq!((mail.len(), failures(&club)), (words.len(), String::new()));
    for (message, words) in mail.iter().zip(words) {
        assert_eq!(message.to().unwrap().first().unwrap().address(), Some("reds@club.example"));
        assert_has(&message.body_text(0).unwrap(), words);
    }
    assert!(mail[0].message_id().unwrap().ends_with("@club.example"));
    let map = mail[4].attachment(0).unwrap();
    assert!(map.attachment_name() == Some("map.png") && image::load_from_memory(map.contents()).is_ok());
}

#[test]
fn a_webhook_that_is_busy_is_left_alone_for_as_long_as_it_asks() {
    let (club, hooks) = on_a_webhook();
    hooks.fail_with(&[429]);
    write_to_reds(&club, "First");
    write_to_reds(&club, "Second");
    club.run_for(2);
    assert_eq!(hooks.calls().len(), 1);
    club.run_for(1);
    let calls = hooks.calls();
    assert!(calls.len() == 2 && calls[0].text().contains("First") && calls[1].text().contains("Second"), "{calls:?}");
}

#[test]
fn a_webhook_in_trouble_is_tried_again_and_the_desk_says_so_meanwhile() {
    let (club, hooks) = on_a_webhook();
    hooks.fail_with(&[500, 500]);
    write_to_reds(&club, "Press on");
    assert_has(&failures(&club), "1 notice for Reds by Discord: Discord is in trouble (status 500).");
    (0..5).for_each(|_| club.run_for(1));
    assert_eq!(hooks.calls().iter().map(|call| call.status).collect::<Vec<_>>(), [500, 500, 200]);
    assert_eq!(failures(&club), "");
}

#[test]
fn a_webhook_that_is_gone_is_never_called_again() {
    let (club, hooks) = on_a_webhook();
    hooks.fail_with(&[404]);
    write_to_reds(&club, "First");
    write_to_reds(&club, "Second");
    club.run_for(5 * 60);
    assert_eq!(hooks.calls().len(), 1);
    assert_has(&failures(&club), "no such webhook");
    club.set_player("Reds", &[("webhook", &hooks.address("new"))]);
    club.tick();
    assert!(hooks.calls().iter().any(|call| call.path == "/new?wait=true" && call.text().contains("First")));
}

#[test]
fn a_long_letter_goes_in_parts_as_plain_text_and_can_mention_only_its_reader() {
    let (club, hooks) = on_a_webhook();
    write_to_reds(&club, &format!("@everyone <@1> **{}", "🐎".repeat(2_500)));
    let calls = hooks.calls();
    for call in &calls {
        assert!(call.text().encode_utf16().count() <= 2_000);
        assert_eq!(
            (&*call.path, &call.payload["allowed_mentions"]),
            ("/reds?wait=true", &json!({"parse": [], "users": ["4242"]}))
        );
    }
    let whole: String = calls.iter().map(|call| call.text()).collect();
    assert!(whole.starts_with("<@4242> ") && whole.matches('🐎').count() == 2_500);
    assert_has(&whole, r"\@everyone \<\@1\> \*\*");
}

#[test]
fn through_a_link_only_a_webhook_at_discord_is_taken() {
    let (club, hooks) = on_a_webhook();
    let token = club.read(|it| it.record.seats[0].token.clone());
    let set = |address: &str| {
        club.club.change(Key::Link(&token), |it| it.set_player(seat(it, "Whites"), &pairs(&[("webhook", address)])))
    };
    for wrong in [
        &hooks.address("x"),
        "https://discord.com.club.example/api/webhooks/1/a",
        "https://discord.com@club.example/api/webhooks/1/a",
        "http://discord.com/api/webhooks/1/a",
        "https://discord.com/api/webhooks/1/../../x",
        "https://discord.com/api/v10/users/1/a",
        "https://discord.com/api/webhooks/1/a?wait=false",
    ] {
        assert_has(&set(wrong).unwrap_err().to_string(), "not a webhook at Discord");
    }
    // Nothing is delivered after this, so nothing goes there.
    for path in ["webhooks/1/a-b_C", "v10/webhooks/1/a", "webhooks/1/a?thread_id=77"] {
        set(&format!("https://discord.com/api/{path}")).unwrap();
    }
}

#[test]
fn results_that_are_withdrawn_before_they_have_gone_are_never_sent() {
    let (club, hooks) = on_a_webhook();
    club.order("Whites", "White Guard moves to Pyrohy");
    club.change(|it| it.run(galloper_engine::Command::Advance { dice: Vec::new(), quick_battles: true }));
    club.change(|it| it.go_back(None, "Too soon"));
    club.tick();
    let heard: String = hooks.calls().iter().map(|call| call.text()).collect();
    assert_has(&heard, "Too soon");
    assert_lacks(&heard, "marches");
}

#[test]
fn the_invite_page_tests_the_mail_and_sends_the_links_again_when_the_address_changes() {
    let (program, mail) = (Program::with_three_rivals(), MailServer::start());
    let server = program.serve();
    let invite = format!("{}/invite", server.host_link);
    let set_mail = |server: &str| {
        post(
            &invite,
            &[
                ("form", "mail"),
                ("keys", "mail-server mail-from"),
                ("mail-server", server),
                ("mail-from", "umpire@club.example"),
                ("test", "yes"),
            ],
        )
    };
    assert_has(&set_mail("no such place").1, "write a name and a port");
    assert_eq!(set_mail(&mail.address).0, 303);
    assert_eq!(mail.mail()[0].subject(), Some("Galloper: A test"));
    assert_has(&get(&invite).1, "A QR code of the link for Reds");

    program.ok(&["player", "test", "Reds", "email=reds@club.example"]);
    assert_eq!(
        post(
            &invite,
            &[("form", "address"), ("keys", "address"), ("address", &server.origin.replace("127.0.0.1", "localhost"))]
        )
        .0,
        303
    );
    let has_come = || {
        mail.mail()
            .iter()
            .any(|it| it.body_text(0).unwrap().contains("http://localhost:") && it.subject() == Some("test: Your link"))
    };
    assert!((0..300).any(|_| has_come() || (std::thread::sleep(std::time::Duration::from_millis(100)), false).1));
}

#[test]
fn a_player_with_no_zone_is_told_the_time_in_the_campaigns() {
    let plan = [("deadline", "Friday 20:00"), ("zone", "America/Chicago")];
    let (club, server) = (Clocked::new(&scenario("three-rivals"), "2026-01-05 09:00", &plan), MailServer::start());
    club.club.set_hosting(&pairs(&[("mail-server", &server.address), ("mail-from", "umpire@club.example")])).unwrap();
    club.set_player("Reds", &[("email", "reds@club.example")]);
    club.run_for(4 * 24 * 60);
    assert_has(&server.mail()[1].body_text(0).unwrap(), "Friday 9 January, 20:00 (America/Chicago)");
}

#[test]
fn mail_past_the_days_limit_is_tried_again_and_galloper_greets_the_server_by_a_real_name() {
    let full = "550 5.4.5 Daily user sending limit exceeded";
    for (answer, address, expected) in [
        (full, "https://wars.example.org", vec!["wars.example.org"; 2]),
        ("550 5.1.1 No such user", "", vec!["club.example"]),
    ] {
        let club = Clocked::new(&scenario("three-rivals"), "2026-01-05 09:00", &[]);
        let (server, greetings) = refusing_mail_server(answer);
        let hosting = [("mail-server", &*server), ("mail-from", "umpire@club.example"), ("address", address)];
        club.club.set_hosting(&pairs(&hosting)).unwrap();
        club.set_player("Reds", &[("email", "reds@club.example")]);
        club.tick();
        club.run_for(1);
        assert_eq!(*greetings.lock().unwrap(), expected);
    }
}

#[test]
fn a_slow_webhook_holds_up_no_other() {
    let (club, hooks) = on_a_webhook();
    club.set_player("Whites", &[("webhook", &hooks.address("slow"))]);
    club.change(|campaign| campaign.run_written("write to Reds: Press on", None, &[]));
    std::thread::scope(|scope| {
        let delivery = scope.spawn(|| club.club.deliver().unwrap());
        while !delivery.is_finished() && hooks.calls().is_empty() {
            std::thread::yield_now();
        }
        hooks.hurry.notify_one();
        assert_eq!(delivery.join().unwrap(), [2, 0], "the slow one was still waiting when the other arrived");
    });
}

#[test]
fn a_webhook_that_is_forbidden_for_a_while_is_not_given_up() {
    let (club, hooks) = on_a_webhook();
    hooks.fail_with(&[403]);
    write_to_reds(&club, "Press on");
    assert_has(&failures(&club), "does not allow it for now");
    club.run_for(1);
    assert_eq!(hooks.calls().iter().map(|call| call.status).collect::<Vec<_>>(), [403, 200]);
}

#[test]
fn a_forum_gets_a_post_with_a_title_or_the_thread_that_is_named() {
    let (club, hooks) = on_a_webhook();
    club.set_player("Reds", &[("webhook", &hooks.address("forum"))]);
    club.tick();
    let call = hooks.calls().pop().unwrap();
    assert_eq!((call.status, &call.payload["thread_name"]), (200, &json!("test: Your link")));
    assert!(call.user_agent.starts_with("DiscordBot (http://") && call.user_agent.contains(", 0."), "{call:?}");
    club.set_player("Reds", &[("webhook", &hooks.address("forum?thread_id=77"))]);
    club.tick();
    assert_eq!(hooks.calls().iter().map(|call| &*call.path).collect::<Vec<_>>(), ["/forum?thread_id=77&wait=true"]);
}

#[test]
fn a_link_in_a_letter_is_left_whole_and_cannot_be_disguised() {
    let (club, hooks) = on_a_webhook();
    write_to_reds(&club, "See https://club.example/war_1-a#top. Or [this](https://club.example/a_b)");
    assert_has(hooks.calls()[0].text(), r"<https://club.example/war_1-a#top>. Or \[this\](<https://club.example/a_b>)");
}

#[test]
fn a_map_that_is_too_large_is_made_smaller_or_left_out_and_its_report_arrives() {
    let mut png = std::io::Cursor::new(Vec::new());
    image::RgbImage::new(40, 30).write_to(&mut png, image::ImageFormat::Png).unwrap();
    let padded = [png.into_inner(), vec![0; 11 << 20]].concat();
    let smaller = Attachment::of_png(padded).unwrap();
    assert!(smaller.bytes.len() < 10 << 20 && smaller.name == "map.jpg");
    assert_eq!(image::load_from_memory(&smaller.bytes).unwrap().width(), 40);

    let (club, hooks) = on_a_webhook();
    hooks.fail_with(&[413]);
    club.change(|it| it.run(galloper_engine::Command::Advance { dice: Vec::new(), quick_battles: true }));
    club.tick();
    let calls = hooks.calls();
    assert_eq!(calls.iter().map(|call| (call.status, call.has_png)).collect::<Vec<_>>(), [(413, true), (200, false)]);
    assert_has(calls[1].text(), "Your report of");
}

#[test]
fn an_address_that_fails_its_test_is_not_saved_or_sent() {
    let (program, hooks) = (Program::with_three_rivals(), Webhooks::start());
    program.ok(&["player", "test", "Reds", &format!("webhook={}", hooks.address("reds"))]);
    program.ok(&["tick"]);
    let server = program.serve();
    // It is a server of ours, which answers in no way that a browser knows.
    let dead = format!("http://{}", refusing_mail_server("").0);
    let form = [("form", "address"), ("keys", "address"), ("address", &dead)];
    assert_has(&post(&format!("{}/invite", server.host_link), &form).1, "Nothing answers");
    drop(server);
    assert_has(&program.refused(&["hosting", &format!("address={dead}"), "--test-address"]), "Nothing answers");
    assert_has(&program.ok(&["hosting"]), "address=none");
    program.ok(&["tick"]);
    assert!(hooks.calls().iter().all(|call| !call.text().contains(&dead)));
}

#[test]
fn a_link_that_is_replaced_is_sent_once() {
    let (club, hooks) = on_a_webhook();
    club.change(|it| it.relink_seat(seat(it, "Reds")));
    club.tick();
    let calls = hooks.calls();
    assert_eq!(calls.len(), 1);
    assert_has(calls[0].text(), &club.read(|it| it.seat_path(seat(it, "Reds"))));
}

#[test]
fn a_newcomer_takes_the_computers_seat_from_it() {
    let program = Program::with_three_rivals();
    program.ok(&["seats", "test", "Reds", "--computer"]);
    let server = program.serve();
    let form = [("form", "seat/1"), ("seat", "1"), ("player", "Eva"), ("computer", "on"), ("newcomer", "on")];
    assert_eq!(post(&format!("{}/seats", program.link(&server, "The umpire")), &form).0, 303);
    let seats = program.ok(&["seats", "test"]);
    assert_has(&seats, "Reds (Eva)");
    assert_lacks(&seats, "computer");
}
