//! The umpire's powers: amending, writing, ruling, the gazette, going back, and the audit of all that.

use serde_json::json;

use crate::support::program::{Program, assert_has, assert_lacks, named};

#[test]
fn anything_can_be_amended_and_the_reason_is_logged() {
    let program = Program::with_three_rivals();
    program.order("Whites", "White Guard moves to Pyrohy");
    program.amend(
        "put White Guard at Gura\nset 1st Cavalry of White Guard to 4\ngive Pyrohy to nobody\nset the money of Reds to 55
        set the works at Gura to 1\nraise Partisans for Reds at Borschka with 2 cavalry\ndisband Tiger Army",
    );
    program.ok(&["order", "test", "--as", "Reds", "Partisans defend", "--reason", "He telephoned"]);
    let shown = program.shown(Some("Reds"));
    let guard = named(&shown["forces"], "White Guard");
    assert_eq!((&guard["at"], &guard["strength"]), (&json!("Gura"), &json!(79)));
    assert_eq!(
        (&named(&shown["places"], "Pyrohy")["holder"], &named(&shown["places"], "Gura")["works"]),
        (&json!(null), &json!(1))
    );
    assert_eq!(
        (&shown["seats"][0]["money"], &shown["seats"][0]["orders"]),
        (&json!(55), &json!(["Partisans at Borschka defends"]))
    );
    assert_lacks(&shown["forces"].to_string(), "Tiger Army");

    let told = program.ok(&["log", "test", "--as", "Whites"]);
    assert_has(&told, "no longer stands. Gura has no route to Pyrohy");
    assert_lacks(&told, "55 RP");
    let audit = program.ok(&["verify", "test"]);
    assert_has(&audit, "Put White Guard at Gura. Reason: For the test");
    assert_has(&audit, "Reason: He telephoned");
}

#[test]
fn letters_in_transit_can_be_altered_held_and_lost() {
    let program = Program::with_three_rivals();
    for seat in ["Whites", "Warlord"] {
        program.order(seat, &format!("write to Reds: Greetings from {seat}"));
    }
    program.order("Reds", "write to Whites: Never read");
    program.amend("rewrite letter 1: Defiance\nhold letter 2\nlose letter 3");
    program.ok(&["umpire", "test", "start a new day", "--dice", "6"]);
    let reds = || program.ok(&["log", "test", "--as", "Reds"]);
    assert_has(&reds(), "> Defiance");
    assert_lacks(&reds(), "Greetings");
    program.amend("release letter 2");
    program.ok(&["umpire", "test", "start a new day", "--dice", "6"]);
    assert_has(&reds(), "Greetings from Warlord");
    assert_lacks(&program.ok(&["log", "test", "--as", "Whites"]), "Never read");
}

#[test]
fn threads_are_private_and_a_special_order_waits_for_its_ruling() {
    let program = Program::with_three_rivals();
    program.order("Whites", "tell the umpire: I am away next week.\nspecial order: Poison the wells.");
    assert_has(&program.ok(&["advance", "test"]), "1 matter waits for your ruling.");
    program.ok(&[
        "umpire",
        "test",
        "rule on order 1: The wells are dry.\nwrite to Reds and Warlord as A Merchant: Horses for sale.",
    ]);
    assert_lacks(&program.ok(&["show", "test"]), "Poison");
    let [whites, reds] = ["Whites", "Reds"].map(|seat| program.ok(&["log", "test", "--as", seat]));
    assert_has(&whites, "The wells are dry.");
    assert_lacks(&whites, "Horses");
    assert_has(&reds, "A letter from A Merchant to Reds.");
    assert_lacks(&reds, "wells");
}

#[test]
fn the_gazette_prints_the_narrative_and_only_the_chosen_proclamations() {
    let program = Program::with_three_rivals();
    program.order("Whites", "proclaim: For the Tsar!\nWhite Guard moves to Gura");
    program.order("Reds", "proclaim: Bread and peace!");
    program.ok(&["advance", "test"]);
    let issue = program.ok(&["gazette", "test", "--narrative", "Snow fell.", "--print", "2"]);
    for wanted in ["Winter 1917", "Snow fell.", "Bread and peace!", "White Guard marches from Molsensk to Gura."] {
        assert_has(&issue, wanted);
    }
    assert_lacks(&issue, "Tsar");
}

#[test]
fn going_back_keeps_letters_and_later_orders_and_rolls_no_die_afresh() {
    let program = Program::with_three_rivals();
    program.order("Whites", "White Guard moves to Pyrohy");
    let siege = |account: String| {
        let of_the_siege = account.lines().skip_while(|line| !line.contains("lays siege"));
        of_the_siege.filter(|line| line.contains("rolled")).collect::<String>()
    };
    let first = siege(program.ok(&["advance", "test"]));
    assert_has(&first, "Pyrohy");
    program.order("Warlord", "Tiger Army moves to Bashkent\nwrite to Reds: Still friends?");
    program.order("Reds", "Red Army moves to Borschka");

    assert_has(&program.ok(&["back", "test", "--reason", "A move was missed"]), "Winter 1917");
    let shown = program.shown(Some("Whites"));
    assert_eq!(
        (&shown["turn"], &shown["seats"][0]["orders"]),
        (&json!("Winter 1917"), &json!(["White Guard at Molsensk moves to Pyrohy"]))
    );
    let told = program.ok(&["log", "test", "--as", "Reds"]);
    assert_has(&told, "(withdrawn) White Guard marches");
    assert_has(&told, "> A move was missed");

    program.order("Warlord", "Tiger Army moves to Wurumchi");
    assert_eq!(siege(program.ok(&["advance", "test"])), first);
    assert_eq!(program.shown(Some("Reds"))["seats"][0]["orders"], json!(["Red Army at Kubassa moves to Borschka"]));
    assert_has(&program.ok(&["show", "test"]), "Still friends?");
    assert_has(&program.ok(&["log", "test", "--as", "Warlord"]), "Tiger Army is at Wurumchi, not at Wei-Li");
    assert_has(&program.ok(&["verify", "test"]), "Reason: A move was missed");
}

#[test]
fn verify_lists_what_was_done_by_hand_and_finds_a_changed_die() {
    let program = Program::with_three_rivals();
    program.order("Whites", "White Guard moves to Pyrohy");
    program.ok(&["advance", "test", "--preview"]);
    program.ok(&["advance", "test", "--dice", "4"]);
    let audit = program.ok(&["verify", "test"]);
    for wanted in ["can be foreseen", "previews", "types in 4 for: Pyrohy holds out", "6 dice checked"] {
        assert_has(&audit, wanted);
    }
    program.ok(&["export", "test", "-o", "test.json"]);
    program.put(
        "test.json",
        program
            .text("test.json")
            .replace("checksum", "was")
            .replace(r#"\"faces\":[4],\"typed\":1"#, r#"\"faces\":[7],\"typed\":0"#),
    );
    program.ok(&["import", "test.json", "--name", "forged"]);
    let ran = program.run(&["verify", "forged"]);
    assert_eq!(ran.status, 1);
    assert_has(&ran.err, "does not come from the seed");
}
