/// An enum whose variants are written in a file, and stored, as these words.
macro_rules! worded {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $words:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        pub enum $name { $(#[serde(rename = $words)] $variant,)* }

        impl $name {
            pub const WORDS: &[(&str, Self)] = &[$(($words, Self::$variant)),*];

            pub fn word(self) -> &'static str {
                Self::WORDS[self as usize].0
            }
        }
    };
}
pub(super) use worded;
