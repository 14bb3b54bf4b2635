//! How hard the computer thinks.

use galloper_view::{Refusal, names};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Level {
    #[default]
    Easy,
    Fair,
    Hard,
}

impl Level {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Fair, Self::Hard];

    pub fn word(self) -> &'static str {
        ["easy", "fair", "hard"][self as usize]
    }

    pub fn meaning(self) -> &'static str {
        ["rules of thumb", "thinks a little", "thinks hard"][self as usize]
    }

    pub fn named(asked: &str) -> Result<Self, Refusal> {
        names::find("level", asked, Self::ALL.map(|it| (it, it.word())))
    }

    /// The general's, in percent. With none, the staff commands.
    pub fn effort(self) -> Option<u32> {
        [None, Some(15), Some(100)][self as usize]
    }
}
