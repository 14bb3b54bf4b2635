/// An enum whose variants are written in a file, and stored, as the first words, and are read out as the second.
macro_rules! worded {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $word:literal => $plain:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        pub enum $name { $(#[serde(rename = $word)] $variant,)* }

        impl $name {
            pub const WORDS: &[(&str, Self)] = &[$(($word, Self::$variant)),*];

            pub fn word(self) -> &'static str {
                Self::WORDS[self as usize].0
            }

            /// For a list to pick from, or a sentence.
            pub fn plain(self) -> &'static str {
                self.wordings()[0]
            }

            /// That, and what follows a bar in it, such as its denial.
            pub fn wordings(self) -> [&'static str; 2] {
                let both = [$($plain),*][self as usize];
                both.split_once('|').map_or([both; 2], Into::into)
            }
        }
    };
}
pub(super) use worded;
