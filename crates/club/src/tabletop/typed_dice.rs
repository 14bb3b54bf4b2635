use std::str::FromStr;

use galloper_view::{Refusal, prose};

/// The umpire's own rolls, written as "5,3,6" or "5 3 6".
#[derive(Clone, Debug, Default)]
pub struct TypedDice(pub Vec<u8>);

impl FromStr for TypedDice {
    type Err = Refusal;

    fn from_str(written: &str) -> Result<Self, Refusal> {
        let face = |word: &str| {
            let refusal = || Refusal(format!("\"{word}\" is not a die's face; write your rolls like 5,3,6."));
            word.parse().ok().filter(|&face| face > 0).ok_or_else(refusal)
        };
        let words = written.split(|letter: char| letter.is_whitespace() || [',', ';'].contains(&letter));
        words.filter(|word| !word.is_empty()).map(face).collect::<Result<_, _>>().map(Self)
    }
}

/// The note for dice that were typed in and not needed.
pub fn left_over(unused: &[u8]) -> Option<String> {
    let faces = prose::and(unused.iter().map(u8::to_string));
    (!unused.is_empty()).then(|| format!("No roll called for the last of your dice, so these were dropped: {faces}."))
}
