//! Any text is refused or carried out, as a seat's orders and as the umpire's, in each bundled scenario.
#![no_main]

use std::sync::LazyLock;

use galloper_engine::{Command, Game};

/// Each scenario once its armies are on the map.
static GAMES: LazyLock<Vec<Game>> = LazyLock::new(|| {
    let under_way = |(_, text): (_, &str)| {
        let mut game = galloper_fuzz::begin(text.as_bytes()).unwrap();
        game.apply(&Command::Advance { dice: Vec::new(), quick_battles: true }).unwrap();
        game
    };
    galloper_fuzz::files("scenarios").into_iter().map(under_way).collect()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = galloper_scenario::text::decode(bytes).text;
    for game in GAMES.iter() {
        let seat = game.theatre().seat_ids().next().unwrap();
        let orders = game.rules().read_orders(&game.view(seat), &text);
        let as_a_seat = orders.map(|orders| Command::Order { seat, orders, reason: None });
        let reason = Some("Fuzzing".into());
        let as_umpire = game.read_umpire_order(&text).map(|order| Command::Umpire { order, reason, dice: Vec::new() });
        for command in [as_a_seat, as_umpire].into_iter().flatten() {
            let mut game = game.clone();
            let _ = game.apply(&command);
            assert!(game.world().is_accounted_for());
        }
    }
});
