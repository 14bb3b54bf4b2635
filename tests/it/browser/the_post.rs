//! The umpire reads a mixed batch of replies, settles a doubt, and takes them.

use super::driver::Driver;
use super::window::{DESKTOP, PHONE};
use crate::support::program::{Program, assert_has};

const REPLIES: &str = "From: Ivo Marsh <ivo@club.example>
Sent: 5 January 2026 18:02
Subject: RE: test: Orders of Whites for Winter 1917

Sorry this is late!
White Guard moves to Pyrohy
write to Reds: I will leave your cities alone this year
but only if you pay me before the thaw.

[05/01/2026, 19:02] Reds: Red Army moves to Borshcka
[05/01/2026, 19:03] Olaf: good luck all
[05/01/2026, 19:07] Warlord: defend";

#[test]
fn replies_are_shown_back_corrected_and_taken() {
    let driver = Driver::start();
    for (size, name) in [(DESKTOP, "replies"), (PHONE, "replies-phone")] {
        let program = Program::with_three_rivals();
        let server = program.serve();
        let umpire = driver.open(&format!("{}/post", program.link(&server, "The umpire")), size);
        umpire.fill("Replies, pasted from mail or chat", REPLIES);
        umpire.press("Read these replies");
        umpire.sees("Is this what they wrote?");
        umpire.fits(name);
        assert_eq!(umpire.faults(), [""; 0]);
        umpire.press("It is right as shown");
        umpire.press("Take the ticked replies");
        umpire.sees("Taken from Whites");
        umpire.fits(&format!("{name}-left"));
        umpire.fill("Its words, a line for each order", "Red Army moves to Borschka");
        umpire.press("Read them again");
        umpire.sees("ready to take");
        umpire.press("Take the ticked replies");
        umpire.sees("Taken from Reds");
        umpire.look(&format!("{name}-done"));
        assert_has(&program.ok(&["show", "test", "--as", "Reds"]), "moves to Borschka");
    }
}
