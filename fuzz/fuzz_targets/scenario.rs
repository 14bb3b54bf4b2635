//! Any bytes are refused, or give a campaign that runs its first turn with all accounted for.
#![no_main]

use galloper_engine::Command;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some(mut game) = galloper_fuzz::begin(bytes) {
        let _ = game.apply(&Command::Advance { dice: Vec::new(), quick_battles: true });
        assert!(game.world().is_accounted_for());
    }
});
