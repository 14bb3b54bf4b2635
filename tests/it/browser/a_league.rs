//! Eight players through three rounds of Territories on their phones, with nothing from the organiser after the start.

use galloper_club::bundled;

use super::driver::Driver;
use super::window::{PHONE, Window};
use crate::support::clocked::{Clocked, seat, utc};
use crate::support::scenario_text;

/// They take turns at one browser, which is quicker than eight. Nothing but his link says who a player is.
struct Shop {
    club: Clocked,
    origin: String,
    phone: Window,
}

impl Shop {
    fn player(&self, name: &str, page: &str) -> &Window {
        self.phone.go(&format!("{}{}{page}", self.origin, self.club.read(|it| it.seat_path(seat(it, name)))));
        &self.phone
    }

    fn challenge(&self, by: &str, place: &str) {
        let phone = self.player(by, "");
        phone.with(&format!(r#"//*[@data-place="{place}"][contains(@class, "reachable")]"#), |_| Ok(()));
        phone.tap_mark(&format!(r#".place[data-place="{place}"] .target"#));
        phone.has_open(place);
        phone.look("league-place");
        phone.press("Challenge: ");
        phone.sees("Your challenge waits for");
    }

    /// Opens a game's page from the player's list of them.
    fn game(&self, name: &str, place: &str) -> &Window {
        self.player(name, "?open=games").press(place);
        self.phone.sees("The brief");
        &self.phone
    }

    fn report(&self, place: &str, winner: &str, details: impl FnOnce(&Window)) {
        let phone = self.game(winner, place);
        phone.press(&format!("Won by {winner}"));
        details(phone);
        phone.press("Enter this result");
        phone.sees("It waits for your opponent to confirm it");
    }

    fn confirm(&self, name: &str) {
        self.player(name, "").press("Confirm it");
        self.phone.sees("The brief");
        self.phone.look("league-confirm");
        self.phone.press("Confirm it");
        self.phone.sees("The result stands");
    }

    fn end_round(&self, day: u8) {
        self.club.run_until(utc(&format!("2026-01-0{day} 21:01")));
    }
}

#[test]
fn eight_players_run_a_league_by_themselves() {
    // Every unit that is put out of action is scarred, so that the dice need not be chosen.
    let text = scenario_text("eight-keeps") + "[rules]\nveterans.scars.scarred_on = 6";
    let scenario = bundled::load("eight-keeps", text.as_bytes()).unwrap();
    let club = Clocked::new(&scenario, "2026-01-05 09:00", &[("deadline", "daily 21:00")]);
    club.change(|it| it.open_invitation());
    let (driver, origin) = (Driver::start(), club.serve());
    let shop = Shop {
        phone: driver.open(&(origin.clone() + &club.read(|it| it.seat_path(seat(it, "Wardens")))), PHONE),
        club,
        origin,
    };
    let phone = &shop.phone;
    phone.sees("Tap a lit place");
    phone.look("league-map");

    shop.challenge("Wardens", "Landing Field");
    shop.player("Reavers", "").sees("A challenge from Wardens for Landing Field");
    phone.look("league-challenged");
    phone.press("Answer it");
    phone.sees("The brief");
    phone.look("league-answer");
    phone.script("document.querySelector('[type=datetime-local]').value = '2026-01-05T19:30'");
    phone.press("Accept the challenge");
    phone.sees("You have proposed");
    shop.game("Wardens", "Landing Field").press("Agree to it");
    phone.sees("To be fought");
    shop.report("Landing Field", "Wardens", |form| {
        form.fill("Kills by 1st Troops of First Watch", "9");
        let tick = r#"//input[@aria-label="1st Troops of First Watch was put out of action"]"#;
        form.tap(tick);
    });
    shop.confirm("Reavers");
    shop.player("Wardens", "/roster").sees("Scar: ");
    phone.press("Steadfast");
    phone.press("Give the honour");
    phone.sees("Honour: Steadfast");

    shop.challenge("Swarm", "Glass Desert");
    shop.game("Ashen Host", "Glass Desert").press("Yield");
    phone.press("Yield Glass Desert");
    phone.sees("Done: Yield Glass Desert");
    shop.challenge("Iron Synod", "Relay Tower");
    shop.game("Free Companies", "Relay Tower").press("Accept the challenge");
    phone.sees("is accepted");
    shop.end_round(5);

    // Round 2 has the game that was left over, a dispute, and a newcomer.
    shop.player("Iron Synod", "?open=games").sees("If it is not played by the end of Round 2, it lapses");
    phone.look("league-games");
    shop.report("Relay Tower", "Iron Synod", |_| ());
    shop.game("Free Companies", "Relay Tower").press("It ended otherwise");
    phone.press("Drawn");
    phone.press("Enter this result");
    phone.sees("The result is disputed");
    shop.player("Iron Synod", "").press("Settle it");
    phone.press("Accept this one");
    phone.sees("The result stands");

    phone.go(&(shop.origin.clone() + &shop.club.read(|it| it.invitation().unwrap().unwrap())));
    phone.fill("Your base", "Old City");
    phone.fill("Your side's name, which everyone sees", "Latecomers");
    phone.press("Join the campaign");
    phone.sees("You have joined");
    shop.challenge("Latecomers", "Black Fen");
    shop.end_round(6);

    // In round 3 a player leaves with a game open.
    shop.challenge("Wardens", "Comet Scar");
    shop.player("Star Nomads", "/seat").press("Leave");
    phone.press("Leave for good");
    phone.sees("You have left");
    shop.player("Wardens", "?open=games").sees("You have no game open");
    shop.player("Pale Court", "?open=games").press("Play a friendly");
    phone.fill("Against", "Swarm");
    phone.press_button("Play a friendly");
    phone.sees("To be played against Swarm");
    shop.report("A friendly", "Pale Court", |_| ());
    shop.confirm("Swarm");
    shop.end_round(7);

    shop.player("Latecomers", "").tab("Table");
    phone.sees("Round 4");
    phone.look("league-table");
    let rows = "return [...document.querySelectorAll('.standings tbody tr')].map((row) => row.innerText.trim().split(/\\s+/).join(' '))";
    // Rank, side, played, won, drawn, lost, points and places.
    let table = [
        "1 Wardens 1 1 0 0 3 3",
        "2 Pale Court 1 1 0 0 3 1",
        "3 Iron Synod 1 0 1 0 1 2",
        "3 Free Companies 1 0 1 0 1 2",
        "5 Swarm 1 0 0 1 0 3",
        "6 Latecomers 0 0 0 0 0 2",
        "7 Reavers 1 0 0 1 0 1",
        "7 Ashen Host 0 0 0 0 0 1",
    ];
    let shown: Vec<String> = serde_json::from_value(phone.script(rows)).unwrap();
    assert_eq!(shown.join("\n").to_lowercase(), table.join("\n").to_lowercase());
}
