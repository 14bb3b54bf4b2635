//! Orders as people write them.

use galloper_engine::{Game, Seed};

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
    ] {
        assert_has(&read(text).unwrap_err(), reason);
    }
}
