//! Fair dice that can be shown to be so.
//!
//! A roll is read from a ChaCha stream that is named by the turn, the purpose and the subject. Previewing, going back
//! or another seat's order therefore never rolls it afresh.

use std::fmt;

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};
use galloper_view::{Roll, Test, Turn};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seed(pub [u8; 32]);

impl Seed {
    /// A seed that anyone who knows `number` can work out.
    pub fn predictable(number: u64) -> Self {
        Self([0; 32]).derive(&format!("seed {number}"))
    }

    /// Another seed, from which this one cannot be recovered.
    pub fn derive(&self, purpose: &str) -> Self {
        Self(Sha256::new().chain_update(self.0).chain_update(purpose).finalize().into())
    }

    pub fn hex(&self) -> String {
        self.0.iter().map(|byte| format!("{byte:02x}")).collect()
    }

    /// The SHA-256 of the seed's bytes, which is published before play.
    pub fn fingerprint(&self) -> String {
        self.derive("").hex()
    }

    /// The stream with this key, after so many words of it.
    fn stream(&self, key: u64, read: u32) -> DiceStream {
        let mut words = ChaCha8Rng::from_seed(self.0);
        words.set_stream(key);
        if read > 0 {
            words.set_word_pos(read.into());
        }
        DiceStream { words, key, read }
    }

    /// Whether every face of `roll` that the umpire did not type comes from this seed.
    pub fn confirms(&self, roll: &Roll) -> bool {
        let dice = Dice::one(roll.sides.max(1)).times(roll.faces.len() as u32);
        let seeded = self.stream(roll.key, roll.skip).roll(dice, std::iter::empty()).roll.faces;
        seeded.iter().zip(&roll.faces).skip(roll.typed as usize).all(|(seeded, face)| seeded == face)
    }
}

impl fmt::Debug for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Seed(secret)")
    }
}

/// Dice, written like "d6", "2d6" or "d6-2".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
pub struct Dice {
    pub count: u32,
    pub sides: u8,
    pub plus: i16,
}

impl Dice {
    pub const fn one(sides: u8) -> Self {
        Self { count: 1, sides, plus: 0 }
    }

    pub fn times(self, times: u32) -> Self {
        Self {
            count: self.count * times,
            plus: self.plus.saturating_mul(i16::try_from(times).unwrap_or(i16::MAX)),
            ..self
        }
    }
}

impl TryFrom<String> for Dice {
    type Error = String;

    fn try_from(written: String) -> Result<Self, String> {
        let read = || {
            let compact = written.to_lowercase().replace(' ', "");
            let (count, rest) = compact.split_once('d')?;
            let (sides, plus) = rest.split_at(rest.find(['+', '-']).unwrap_or(rest.len()));
            Some(Self {
                count: if count.is_empty() { 1 } else { count.parse::<u8>().ok()?.into() },
                sides: sides.parse().ok().filter(|&sides| sides > 0)?,
                plus: if plus.is_empty() { 0 } else { plus.parse().ok()? },
            })
        };
        read().ok_or_else(|| format!("\"{written}\" is not dice; write them like \"d6\", \"2d6\" or \"d6-2\""))
    }
}

impl From<Dice> for String {
    fn from(Dice { count, sides, plus }: Dice) -> Self {
        let count = if count == 1 { String::new() } else { count.to_string() };
        if plus == 0 { format!("{count}d{sides}") } else { format!("{count}d{sides}{plus:+}") }
    }
}

/// The campaign's dice.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Roller {
    pub seed: Seed,
    /// The keys rolled this turn, so that a second roll for one purpose and subject has a stream of its own.
    used: Vec<u64>,
}

impl Roller {
    pub fn new(seed: Seed) -> Self {
        Self { seed, used: Vec::new() }
    }

    pub fn start_turn(&mut self) {
        self.used.clear();
    }

    /// How many have been taken this turn.
    pub fn streams(&self) -> usize {
        self.used.len()
    }

    pub fn stream(&mut self, turn: Turn, about: &[&str]) -> DiceStream {
        let key = key(turn, about);
        let earlier = self.used.iter().filter(|&&used| used == key).count();
        self.used.push(key);
        self.seed.stream(mix(key, earlier as u64), 0)
    }

    /// For a stream that is read just once.
    pub fn roll(&mut self, turn: Turn, about: &[&str], dice: Dice, typed: impl Iterator<Item = u8>) -> Test {
        self.stream(turn, about).roll(dice, typed)
    }
}

/// The dice for one purpose and subject, such as a force whose units each roll in turn.
pub struct DiceStream {
    words: ChaCha8Rng,
    key: u64,
    read: u32,
}

impl DiceStream {
    /// Rolls `dice`, taking the first faces from `typed` while it lasts.
    pub fn roll(&mut self, dice: Dice, typed: impl Iterator<Item = u8>) -> Test {
        let Dice { count, sides, plus } = dice;
        let mut roll = Roll { sides, plus, faces: Default::default(), typed: 0, key: self.key, skip: self.read };
        (0..count).for_each(|_| roll.faces.push(self.face(sides.into())));
        roll.typed = roll.faces.iter_mut().zip(typed).map(|(face, own)| *face = own).count() as u32;
        Test { roll, modifiers: Vec::new(), needed: None }
    }

    fn face(&mut self, sides: u32) -> u8 {
        loop {
            let word = self.words.next_u32();
            self.read += 1;
            // Words in the last, incomplete run of `sides` would favour the low faces.
            if (word - word % sides).checked_add(sides).is_some() {
                return (word % sides) as u8 + 1;
            }
        }
    }
}

/// Our own mixing, because it must never change, as a library's hasher may. Rolls whose keys collide are still fair.
fn mix(hash: u64, word: u64) -> u64 {
    (hash ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
}

fn key(turn: Turn, about: &[&str]) -> u64 {
    about.iter().fold(mix(1, turn.0.into()), |hash, part| {
        let (whole, rest) = part.as_bytes().as_chunks();
        let hash = whole.iter().fold(hash, |hash, &bytes| mix(hash, u64::from_le_bytes(bytes)));
        mix(hash, rest.iter().fold(1, |word, &byte| word << 8 | u64::from(byte)))
    })
}
