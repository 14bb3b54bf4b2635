//! However replies are dressed, no order goes to the wrong seat, and no letter is changed.

use galloper_club::Certainty;
use galloper_view::SeatId;

use super::dress::{CHATS, MAILERS, Mailer, Picks, Written};
use crate::support::clocked::{Clocked, pairs};
use crate::support::rehearsal::games;
use crate::support::scenario;

const PLAYERS: [&str; 3] = ["Ivo Marsh", "Zoë Keller", "Tomás"];
/// Each could be taken for something else at the start or the end of a line.
const PHRASES: [&str; 18] = [
    "I will leave your cities alone this year",
    "but only if you pay me before the thaw",
    "last week you wrote:",
    "these are my terms:",
    "Reds: take heed",
    "meet me at Gura — tomorrow at 18:00",
    "thanks",
    "give the Warlord my best regards",
    "defend",
    "it was sent from my tent",
    "From: a friend",
    "3 > 2 & 2 < 3",
    "we are #1",
    "Après nous, le déluge.",
    "Is that clear?",
    "Orders of march will follow.",
    "and then",
    "Red Army defends",
];

/// Some lines that a seat might write, each as it reads back.
fn lines(seat: SeatId, picks: &mut Picks) -> Vec<String> {
    let words: Vec<&str> = (0..=picks.below(8)).map(|_| picks.one(&PHRASES)).collect();
    let head = picks.one(&[
        "Proclaim",
        "Tell the umpire",
        ["Write to Reds", "Write to Warlord", "Write to Whites"][seat.index()],
    ]);
    let letter = format!("{head}: {}{}", words.join(" "), picks.one(&["", ".", ".", "!"]));
    let order = ["White Guard moves to Pyrohy", "Red Army defends", "defend"][seat.index()].to_owned();
    [vec![order.clone()], vec![letter.clone()], vec![order.clone(), letter.clone()], vec![letter, order]]
        [picks.below(4)]
    .clone()
}

fn chat(all: &[(SeatId, Written)], picks: &mut Picks) -> String {
    let (style, mut text, mut minute) = (picks.one(&CHATS), String::new(), 10);
    let mut say = |name: &str, words: &str| {
        minute += 1;
        text += &format!("{}{words}\n", style.replace("MM", &minute.to_string()).replace("NAME", name));
    };
    for (_, written) in all {
        say(written.name, &written.lines.join("\n"));
        say(
            picks.one(&["Eva", "olaf_77", "+44 7700 900123"]),
            picks.one(&["thanks", "proclaim: I have no seat", "why not\ndefend"]),
        );
    }
    text
}

#[test]
fn no_order_goes_to_the_wrong_seat_and_no_letter_is_changed() {
    let club = Clocked::new(&scenario("three-rivals"), "2026-01-05 09:00", &[]);
    club.change(|campaign| {
        for (seat, name) in SeatId::all(3).zip(PLAYERS) {
            campaign.assign_seat(seat, Some(name), None)?;
            campaign.set_player(seat, &pairs(&[("email", &format!("player{}@club.example", seat.0))]))?;
        }
        Ok(())
    });
    let (mut sent, mut taken) = (0, 0);
    club.change(|campaign| {
        for number in 0..games(120) {
            let picks = &mut Picks::new(number);
            let (first, mut all) = (picks.below(3), Vec::new());
            for seat in (0..=picks.below(3)).map(|next| SeatId(((first + next) % 3) as u8)) {
                let (packet, address) = (campaign.packet(seat)?, campaign.player(seat).contact.email.clone());
                let (name, lines) = (PLAYERS[seat.index()], lines(seat, picks));
                all.push((seat, Written { name, address, lines, subject: packet.subject, packet: packet.text }));
            }
            // Only where lines may have been wrapped, or replies run together, is there any excuse for a doubt.
            let (files, may_doubt): (Vec<Vec<u8>>, bool) = match (number % 3, picks.one(&MAILERS)) {
                (0, mailer) => {
                    (all.iter().map(|(_, it)| it.as_saved_mail(mailer, picks)).collect(), mailer == Mailer::Plain)
                }
                (1, _) => (vec![chat(&all, picks).into()], false),
                _ => (vec![all.iter().map(|(_, it)| it.as_pasted_mail(picks) + "\n").collect::<String>().into()], true),
            };
            // Or where a letter breaks off, and what follows may be the rest of it.
            let may_doubt = may_doubt || all.iter().flat_map(|(_, it)| &it.lines).any(|line| line.ends_with(':'));
            let rows = campaign.preview_replies(campaign.read_replies(&files)?)?;
            let shown: String = files.iter().map(|file| String::from_utf8_lossy(file)).collect();
            let certain: Vec<_> = rows.iter().filter(|row| row.certainty == Certainty::Certain).collect();
            for row in &certain {
                let (seat, written) = all.iter().find(|(seat, _)| Some(*seat) == row.reply.seat).expect(&shown);
                let expected = campaign.foresee(*seat, &written.lines.join("\n"))?.orders;
                assert_eq!(row.orders, expected, "case {number}:\n{shown}");
                let letter = written.lines.iter().find(|line| line.contains(':'));
                assert!(letter.is_none_or(|letter| row.orders.contains(letter)), "case {number}: {row:?}");
            }
            let is_given_back = rows.iter().any(|row| matches!(row.certainty, Certainty::InDoubt | Certainty::Refused));
            assert!(certain.len() == all.len() || (may_doubt && is_given_back), "case {number}: {rows:?}\n{shown}");
            (sent, taken) = (sent + all.len(), taken + certain.len());
        }
        Ok(())
    });
    println!("{taken} of {sent} replies were certain.");
    assert!(taken * 4 >= sent * 3, "only {taken} of {sent} replies were certain");
}
