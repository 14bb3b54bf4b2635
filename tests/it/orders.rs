//! Orders as people write them.

use galloper_engine::{Game, Seed};
use galloper_view::{Order, SeatId, Value, parse};

use crate::support::program::assert_has;
use crate::support::scenario;

/// The Whites' orders as understood, or the refusal.
fn read(text: &str) -> Result<String, String> {
    let (game, _) = Game::begin(&scenario("three-rivals"), Seed::predictable(1));
    let view = game.view(game.theatre().find_seat("Whites").unwrap());
    let orders = game.rules().read_orders(&view, text).map_err(|refusal| refusal.0)?;
    Ok(orders.iter().map(|order| game.rules().read_back(&view, order)).collect::<Vec<_>>().join("\n"))
}

#[test]
fn a_move_is_understood_however_it_is_typed() {
    for text in [
        "White Guard at Molsensk moves to Gura, then to Stlojia",
        "white guard moves to GURA then stlojia.",
        "“White Guard” at Molsensk moves to “Gura”, then to ‘Stlojia’.",
        "\u{feff}White\u{a0}Guard  at\tMolsensk \u{feff}moves to Gura , then to Stlojia !",
        "On Monday the umpire wrote:\r\n> White Guard defends\r\n\r\n- The White Guard marches to Gúra and then to Stl\r\n-- \r\nSent by phone",
        "move to gura, then stlojia",
        "Move whiteguard to Gura then to Stlojia",
    ] {
        assert_eq!(read(text).as_deref(), Ok("White Guard at Molsensk moves to Gura, then to Stlojia"), "{text}");
    }
}

#[test]
fn a_letter_keeps_its_own_words() {
    assert_eq!(
        read("write to reds: Terms: “leave Pyrohy”, or else.").unwrap(),
        "Write to Reds: Terms: “leave Pyrohy”, or else."
    );
}

#[test]
fn a_wrong_order_is_told_its_cause_and_its_mend() {
    for (text, reason) in [
        (
            "White Guard moves to Gura, then to Kubassa",
            "Gura has no route to Kubassa; from Gura you can reach Molsensk, Stlojia",
        ),
        ("White Guard moves to Pirohy", "There is no place called \"Pirohy\"; did you mean Pyrohy?"),
        ("White Guard moves to B", "\"B\" could be Borschka or Bashkent; write more of it."),
        ("White Guard at Gura moves to Stlojia", "White Guard is at Molsensk, not at Gura"),
        ("Red Army moves to Borshka", "Red Army is not yours to command; you can give orders to White Guard."),
        ("White Guard movs to Gura", "Try \"FORCE moves to PLACE"),
        ("White Guard buys tank", "Nothing can be bought until winter."),
        ("write to Reds", "Put your words after a colon"),
        ("White Guard moves to Gura\nWhite Guard flies", "none was taken"),
        ("> White Guard moves to Gura", "No order was given"),
        (&"to ".repeat(5_000), "too long for one order"),
        (&format!("White Guard moves to {}", "a".repeat(5_000)), "at most 80 words and 1000 characters"),
    ] {
        assert_has(&read(text).unwrap_err(), reason);
    }
}

#[test]
fn orders_may_share_a_line_and_a_letter_keeps_its_semicolons() {
    assert_eq!(
        read("White Guard defends; if attacked White Guard will retreat; write to Reds: Go; White Guard defends")
            .unwrap(),
        "White Guard at Molsensk defends\nIf attacked White Guard will retreat\nWrite to Reds: Go; White Guard defends"
    );
}

/// To try every way of cutting these up would take hours.
#[test]
fn the_longest_lines_that_repeat_any_verbs_words_are_soon_refused() {
    for (_, scenario) in galloper_club::bundled::scenarios() {
        let (game, _) = Game::begin(&scenario, Seed::predictable(1));
        let (view, truth) = (game.view(SeatId(0)), game.truth());
        let place = game.theatre().place_name(game.theatre().sides[0].base);
        for (view, verbs) in [(view, game.rules().verbs()), (game.view_of(&truth), game.rules().umpire_verbs())] {
            for phrase in verbs.iter().flat_map(|verb| verb.phrases) {
                let word = |part: &'static str| match part.split(['|', '?']).next().unwrap_or(part) {
                    "@" | "@at" => "",
                    blank if blank.starts_with('#') => place,
                    fixed => fixed,
                };
                let once = phrase.split(' ').map(word).collect::<Vec<_>>().join(" ");
                for again in [format!("{place} then"), once.clone(), format!("{once};")] {
                    let words = once.split_whitespace().chain(again.split_whitespace().cycle()).take(78);
                    let line = words.collect::<Vec<_>>().join(" ") + " qqq";
                    // A few verbs end in the writer's own words, which may be anything.
                    let takes_anything = |order: &Order| order.values.iter().any(|it| matches!(it, Value::Text(_)));
                    let read = parse::orders(&view, &verbs, &line);
                    assert!(read.as_ref().map_or(true, |orders| orders.iter().any(takes_anything)), "{line}");
                }
            }
        }
    }
}
