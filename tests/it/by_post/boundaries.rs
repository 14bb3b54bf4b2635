//! Where one writer's words end and another's begin, and where a letter ends.

use super::as_they_come::{DOWN_WITH, STLOJIA, assert_gives, mail};
use crate::support::program::assert_has;

#[test]
fn a_writer_is_known_however_his_name_is_set_out() {
    for head in [
        "Commissar\n — \nYesterday at 6:03 PM\n",
        "Commissar [WAR],  — Today at 18:03\n",
        "Commissar\nOP\nRole icon, Reds\n — 18:03\n",
    ] {
        let chat =
            format!("Baron — Today at 18:02\nWhite Guard moves to Stlojia\n{head}proclaim: Down with the tsarists!");
        assert_gives(&[&chat], &[STLOJIA, DOWN_WITH]);
    }
    for head in ["--- Commissar ---\n", "Commissar (Jim):\n", "From the Commissar:\n", "Commissar - "] {
        let paste = format!("Baron:\nWhite Guard moves to Stlojia\n\n{head}proclaim: Down with the tsarists!");
        assert_gives(&[&paste], &[STLOJIA, DOWN_WITH]);
    }
    assert_has(&assert_gives(&["[28/12/2026, 18:02] Jim (Marshal): Tiger Army defends"], &[]), "Whose is the reply");
}

#[test]
fn an_order_below_a_chats_head_in_an_unknown_style_waits() {
    for head in ["Olaf — hier à 18h02", "Olaf | he/him | ACW fan — Today at 18:03"] {
        let chat = format!("Baron — Today at 18:02\nWhite Guard defends\n{head}\nproclaim: Whose am I?");
        assert_has(&assert_gives(&[&chat], &[]), "may be somebody else's");
    }
}

#[test]
fn a_letter_waits_if_what_is_passed_over_may_be_the_rest_of_it() {
    let letters = [
        "I agree.\nThanks\nBut only until the spring.",
        "My terms.\n---\nYou leave at once.",
        "Ring me on\n07700 900123",
        "He sent me this:\n\n> We attack at dawn",
    ];
    let mails = letters.map(|letter| mail("a", 9, "text/plain", &format!("write to The Marshal: {letter}")));
    assert_gives(&mails.each_ref().map(String::as_str), &[]);
    let below = mail("a", 9, "text/plain", "write to The Marshal:\nI agree.");
    assert_gives(&[&below], &["The Baron: Write to The Marshal: I agree."]);
}

#[test]
fn a_pleasantry_may_name_a_place_but_a_correction_is_not_lost() {
    assert_gives(&["Baron:\nThanks for the report, I fear for Gura.\n\nWhite Guard moves to Stlojia"], &[STLOJIA]);
    assert_gives(&["Baron:\nWhite Guard moves to Stlojia\nSorry, make that Molsensk"], &[]);
}

#[test]
fn an_order_in_a_postscript_is_taken_unless_it_may_be_part_of_a_letter() {
    let signed =
        |order| mail("a", 9, "text/plain", &format!("{order}\n\nCheers,\nIvo\n\nP.S. grant passage to Red Army"));
    assert_gives(&[&signed("White Guard moves to Stlojia")], &[STLOJIA, "The Baron: Grant passage to Red Army"]);
    assert_gives(&[&signed("write to The Marshal: Do as I ask.")], &[]);
}
