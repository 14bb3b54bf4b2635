//! Replies as mail programs and chats really leave them, each by the command line and at the desk.

use super::desk::{Desk, club, given};
use crate::support::program::{Program, assert_has, assert_lacks};

pub const STLOJIA: &str = "The Baron: White Guard at Gura moves to Stlojia";
const MOLSENSK: &str = "The Baron: White Guard at Gura moves to Molsensk";
pub const DOWN_WITH: &str = "The Commissar: Proclaim: Down with the tsarists!";

pub fn mail(id: &str, hour: u8, kind: &str, body: &str) -> String {
    format!(
        "From: Ivo Marsh <ivo@club.example>\r\nSubject: Re: test: Orders of The Baron for Winter 1917\r\n\
         Date: Mon, 28 Dec 2026 {hour:02}:00:00 +0000\r\nMessage-ID: <{id}@club.example>\r\n\
         Content-Type: {kind}\r\n\r\n{body}\r\n"
    )
}

/// Gives each text in a call of its own, and returns all that the command line said.
#[track_caller]
pub fn assert_gives(texts: &[&str], expected: &[&str]) -> String {
    let (by_command, by_page) = (club(), club());
    let (desk, mut said) = (Desk::of(&by_page), String::new());
    for text in texts {
        let ran = by_command.run_with_input(&["post", "test", "--replies", "-"], text.as_bytes());
        said += &(ran.out + &ran.err);
        desk.confirm(&if text.contains("Message-ID") { desk.upload(text) } else { desk.paste(text) });
    }
    assert_eq!(given(&by_command), expected, "{said}");
    assert_eq!(given(&by_page), expected);
    said
}

#[test]
fn replies_pasted_together_go_each_to_the_seat_whose_form_it_answers() {
    let above = "write to The Marshal: Let us divide the Commissar's lands.\n\nOn Monday the umpire wrote:\n\
        > Orders of The Baron for Winter 1917\n> # White Guard defends\n\nproclaim: Down with the tsarists!\n\n\
        On Monday the umpire wrote:\n> Orders of The Commissar for Winter 1917\n> # Red Army defends\n";
    assert_gives(&[above], &["The Baron: Write to The Marshal: Let us divide the Commissar's lands.", DOWN_WITH]);
    let below = "Am 28.12.26 um 18:02 schrieb Eva:\n> Orders of The Baron for Winter 1917\n\nWhite Guard moves to Stlojia\n\n\
        Le 28/12/2026 à 18:02, Eva a écrit :\n> Orders of The Commissar for Winter 1917\n\nproclaim: Down with the tsarists!";
    assert_gives(&[below], &[STLOJIA, DOWN_WITH]);
}

#[test]
fn where_the_writer_cannot_be_told_nothing_is_sent() {
    let between =
        "> Orders of The Baron for Winter 1917\n\nproclaim: Whose am I?\n\n> Orders of The Marshal for Winter 1917";
    let at_odds = "Marshal:\nproclaim: Whose am I?\n\n> Orders of The Baron for Winter 1917";
    let run_together = "Baron:\nWhite Guard defends\nCheers, Ivo\n\nproclaim: Whose am I?";
    let said = assert_gives(&[between, at_odds, run_together, "proclaim: Whose am I?"], &[]);
    ["between two quotations", "answers the order form of The Baron", "below a signature", "Whose is the reply"]
        .into_iter()
        .for_each(|reason| assert_has(&said, reason));
}

#[test]
fn a_name_that_is_misspelt_or_has_no_colon_does_not_run_two_replies_together() {
    assert_gives(&["Baron:\nWhite Guard moves to Stlojia\nComissar:\nproclaim: Whose am I?"], &[STLOJIA]);
    assert_gives(&["Baron:\nWhite Guard moves to Stlojia\nand now the Marshal's\nproclaim: Whose am I?"], &[]);
}

#[test]
fn what_stands_below_an_attribution_in_any_language_is_no_order() {
    for attribution in ["On Monday the umpire wrote:", "Vào Th 2, 28 thg 12, 2026 lúc 18:02 Eva đã viết:"] {
        let text = format!("Baron:\nWhite Guard moves to Stlojia\n\n{attribution}\nWhite Guard defends");
        assert_gives(&[&format!("{text}\n\nCommissar: proclaim: Down with the tsarists!")], &[STLOJIA, DOWN_WITH]);
    }
    assert_gives(&["Baron:\nwrite to The Marshal: You lie.\n\nOn 3 May you wrote:\nI will never attack."], &[]);
}

#[test]
fn a_letter_goes_whole_or_not_at_all() {
    let cut = "Baron:\nwrite to The Commissar: I will leave your cities alone this year\nbut only if you pay me before the thaw.";
    let afterthought =
        "[28/12/2026, 18:02] Baron: write to The Marshal: I agree\n[28/12/2026, 18:03] Baron: if you go first";
    let postscript = "Baron:\nwrite to The Marshal: I agree.\n\nRegards, Ivo\nPS Only if you go first.";
    assert_eq!(assert_gives(&[cut, afterthought, postscript], &[]).matches("part of the letter above it?").count(), 3);

    let whole = "The Baron: Write to The Commissar: I will leave all of your cities alone for this year but only if you pay me.";
    let [first, second] =
        ["write to The Commissar: I will leave all of your cities alone for this year", "but only if you pay me."];
    assert_gives(&[&mail("a", 9, "text/plain", &format!("{first}\r\n{second}\r\n\r\nIvo"))], &[whole]);
    let flowed = first.replace("all of", "all \r\nof") + " \r\n" + second;
    assert_gives(&[&mail("a", 9, "text/plain; format=flowed", &flowed)], &[whole]);
}

#[test]
fn a_wrapped_order_is_put_together_and_one_with_a_condition_below_it_waits() {
    let program = Program::new();
    program.ok(&["new", "test", "--scenario", "bluffsburg"]);
    program.put("a.txt", "Abbott:\nAbbott's Brigade marches to Holly Grove, then to Coldwater, then to Pisgah\nChurch");
    assert_lacks(&program.ok(&["post", "test", "--replies", "a.txt"]), "Passed over");
    assert_has(&program.ok(&["show", "test", "--as", "Abbott"]), "marches to Pisgah Church");
    program.put("b.txt", "Abbott:\nmarch to Tyro\nunless it rains");
    assert_has(&program.refused(&["post", "test", "--replies", "b.txt"]), "part of the order above it?");
}

#[test]
fn a_mail_is_taken_once_and_an_older_one_never_replaces_a_newer() {
    let newer = mail("newer", 21, "text/plain", "White Guard moves to Molsensk");
    let older = mail("older", 9, "text/plain", "White Guard moves to Stlojia");
    let letter = mail("letter", 8, "text/plain", "tell the umpire: Hello.").replace("1917", "1917 (one more thing)");
    let said =
        assert_gives(&[&newer, &older, &newer, &letter, &letter], &[MOLSENSK, "The Baron: Tell the umpire: Hello."]);
    assert_has(&said, "It is older than his reply of Monday 28 December, 21:00");
    assert_eq!(said.matches("taken already").count(), 2);

    let [first, second] = [
        "28.12.26, 18:02 - Baron: White Guard moves to Stlojia",
        "28.12.26, 19:30 - Baron: White Guard moves to Molsensk",
    ];
    assert_gives(&[first, &format!("{first}\n{second}"), first], &[STLOJIA, MOLSENSK]);
}

#[test]
fn a_mail_never_replaces_orders_that_have_been_entered_since_it_was_sent() {
    let old = |id, body| mail(id, 9, "text/plain", body).replace("Mon, 28 Dec 2026", "Mon, 28 Dec 2020");
    for reason in [&[][..], &["--reason", "He rang"]] {
        let program = club();
        program.ok(&[&["order", "test", "--as", "baron", "White Guard moves to Molsensk"], reason].concat());
        program.put("a.eml", old("a", "White Guard moves to Stlojia"));
        assert_has(
            &program.refused(&["post", "test", "--replies", "a.eml"]),
            "older than the orders that were entered",
        );
        assert_eq!(given(&program), [MOLSENSK]);
        program.put("b.eml", old("b", "White Guard moves to Stlojia").replace("Mon, 28 Dec 2020", "28 Dec 2099"));
        program.ok(&["post", "test", "--replies", "b.eml"]);
    }
    let program = club();
    program.order("baron", "tell the umpire: My orders are in the post.");
    program.order("commissar", "Red Army defends");
    program.put("a.eml", old("a", "White Guard moves to Stlojia"));
    program.ok(&["post", "test", "--replies", "a.eml"]);
}

#[test]
fn what_has_been_taken_is_remembered_in_an_export() {
    let (here, there) = (club(), Program::new());
    here.put("a.eml", mail("a", 9, "text/plain", "tell the umpire: Hello."));
    here.ok(&["post", "test", "--replies", "a.eml"]);
    here.ok(&["export", "test", "-o", "test.json"]);
    there.ok(&["import", here.file("test.json").to_str().unwrap()]);
    assert_has(&there.refused(&["post", "test", "--replies", here.file("a.eml").to_str().unwrap()]), "taken already");
}

#[test]
fn what_a_mail_program_adds_spoils_no_reply() {
    let text = "Baron:\nWhite Guard moves to Stlojia\n\nOn Mon, 28 Dec 2026 at 18:02, The Umpire <umpire@club.example>\n\
        wrote:\n> Orders of The Baron for Winter 1917\n\nCommissar:\nproclaim: Down with the tsarists!\n\n\
        Get Outlook for iOS<https://mail.example/app>\n\nMarshal:\ntell the umpire: Ready\n\nSent from my iPhone 15\n";
    assert_gives(&[text], &[STLOJIA, DOWN_WITH, "The Marshal: Tell the umpire: Ready"]);
    let signed = "Baron:\nWhite Guard moves to Stlojia\n\nIvo Marsh\nSecretary, Gura Wargamers\nTel 01632 960123\nWeb: www.club.example";
    assert_gives(&[signed], &[STLOJIA]);
    assert_has(&club().order("baron", "White Guard moves to Stlojia\n\nGet Outlook for iOS"), "moves to Stlojia");
}

#[test]
fn an_original_below_with_no_marks_is_not_read_as_orders() {
    let program = club();
    program.ok(&["post", "test", "-o", "out"]);
    let [baron, commissar] = ["thebaron", "thecommissar"].map(|seat| program.text(&format!("out/{seat}.txt")));
    let outlook = |from: &str, to: &str, re: &str| {
        format!(
            "From: {from}\nSent: 28 December 2026 18:02\nTo: {to}\nSubject: {re}test: Orders of The Baron for Winter 1917\n\n"
        )
    };
    let [ivo, eva] = ["Ivo Marsh <ivo@club.example>", "Eva <eva@club.example>"];
    let whole =
        format!("{}White Guard moves to Stlojia\n\n{}{baron}", outlook(ivo, eva, "RE: "), outlook(eva, ivo, ""));
    assert_lacks(&assert_gives(&[&whole], &[STLOJIA]), "taken");
    let two = format!(
        "White Guard moves to Stlojia\n\n{baron}\n\nproclaim: Down with the tsarists!\n\n-----Ursprüngliche Nachricht-----\n{commissar}"
    );
    assert_gives(&[&two], &[STLOJIA, DOWN_WITH]);
}

#[test]
fn html_is_read_as_it_is_shown() {
    let bare = "<html><body><div>White Guard moves to Stlojia</div><div>grant passage to Red Army</div></body></html>";
    assert_gives(&[&mail("a", 9, "text/html", bare)], &[STLOJIA, "The Baron: Grant passage to Red Army"]);
    let both = "--b\r\nContent-Type: text/plain\r\n\r\ntell the umpire: Fish &\r\nchips\r\n--b\r\nContent-Type: text/html\r\n\r\n\
        <style>p {margin: 0}</style><ol><li><b>White Guard</b> moves\r\nto&nbsp;Stlojia</li><li>tell the umpire: Fish &amp; \
        <a href=\"https://club.example\">chips</a></li></ol><div>El lun, 28 dic 2026, Eva escribió:</div>\
        <blockquote>White Guard defends</blockquote>\r\n--b--";
    let both = mail("a", 9, "multipart/alternative; boundary=b", both);
    assert_gives(&[&both], &[STLOJIA, "The Baron: Tell the umpire: Fish & chips"]);
}

#[test]
fn what_people_with_no_seat_say_in_a_chat_is_passed_over() {
    let whatsapp = "Chat with the club\n[28/12/2026, 18:02:11] Baron: White Guard moves to Stlojia\n[28/12/2026, 18:05:40] Umpire: thanks";
    let said = assert_gives(&[whatsapp], &[STLOJIA]);
    assert_has(&said, "Umpire: No seat has that name. Passed over: \"thanks\"");
    assert_lacks(&said, "not taken");
    let discord = "Baron — Today at 18:02\nWhite Guard moves to Stlojia\nolaf_77 — Today at 18:03\nI would say\n\
        White Guard defends\nCommissar — Today at 18:04\nnice one\nproclaim: Down with the tsarists! (edited)";
    assert_gives(&[discord], &[STLOJIA, DOWN_WITH]);
    assert_gives(
        &["Olaf: who is next?\nBaron: White Guard moves to Stlojia\nOlaf: or else\nWhite Guard defends"],
        &[STLOJIA],
    );
}

#[test]
fn the_number_in_a_forces_name_is_not_taken_for_that_of_a_list() {
    let program = Program::new();
    let force = |name: &str| format!("{{ name = \"{name}\", at = \"Gura\", units = [\"3 infantry\"] }}");
    let scenario = format!(
        r#"title = "Numbered"
        rulebook = "back-of-beyond"
        map.places = [{{ name = "Gura", at = [0, 0] }}, {{ name = "Troika", at = [200, 0] }}, {{ name = "Kubassa", at = [400, 0] }}]
        map.links = [["Gura", "Troika"], ["Troika", "Kubassa"]]
        [[sides]]
        name = "Whites"
        base = "Gura"
        forces = [{}]
        [[sides]]
        name = "Reds"
        base = "Kubassa"
        forces = [{{ name = "Red Host", at = "Kubassa", units = ["3 infantry"] }}]"#,
        ["1. Korps", "2. Korps", "Korps Reserve"].map(force).join(", ")
    );
    program.put("numbered.toml", scenario);
    program.ok(&["new", "test", "--scenario", "numbered.toml"]);
    assert_has(&program.order("whites", "2. Korps moves to Troika"), "2. Korps at Gura moves to Troika");
    assert_has(&program.refused(&["order", "test", "--as", "whites", "3. Korps moves to Troika"]), "3. Korps");
    let desk = Desk::of(&program);
    desk.confirm(&desk.paste("Whites:\n1. Korps Reserve defends\n2. 1. Korps defends\n- 2. Korps defends"));
    let expected = ["Korps Reserve", "1. Korps", "2. Korps"].map(|name| format!("Whites: {name} at Gura defends"));
    assert_eq!(given(&program)[1..], expected);
}

#[test]
fn a_preview_shows_the_table_and_takes_nothing() {
    let program = club();
    program.put("a.eml", mail("a", 9, "text/plain", "Hello!\r\nWhite Guard moves to Stlojia"));
    program.put("b.txt", "Marshal:\nTiger Army moves to Atlantis");
    let table = program.ok(&["post", "test", "--replies", "a.eml", "b.txt", "--preview"]);
    [
        "1. The Baron: ready to take",
        "28 December, 09:00 (UTC) by Ivo Marsh",
        "moves to Stlojia",
        "\"Hello!\"",
        "2. The Marshal: cannot",
    ]
    .into_iter()
    .for_each(|words| assert_has(&table, words));
    assert_eq!(given(&program), [""; 0]);
    program.ok(&["post", "test", "--replies", "a.eml"]);
}

#[test]
fn too_much_at_once_is_refused() {
    let program = club();
    for (text, reason) in [
        ("Baron: hello\n".repeat(501), "500 messages"),
        ("x\n".repeat(600_000), "1 MB of text"),
        (mail("a", 9, "text/html", &"<div>".repeat(20_001)), "20,000 tags"),
        (mail("a", 9, "text/html", &"<div>".repeat(19_000)), "500 deep"),
        (format!("Baron:\n{}", "> Red Army\n".repeat(5_001)), "5,000 lines"),
        (format!("Baron:\n{}", "Whte Gard mvoes to Stlojai\n".repeat(4_900)), "1,000 lines"),
        (mail("a", 9, "text/plain", &"Whte Gard mvoes to Stlojai\n".repeat(4_900)), "1,000 lines"),
    ] {
        program.put("much.txt", text);
        let ran = program.capped(r#""$0" post test --replies much.txt"#);
        assert_eq!(ran.status, 1);
        assert_has(&ran.err, reason);
    }
}
