use crate::prelude::*;

/// Turns are just numbered, and may have parts.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Numbered {
    /// Such as "Move".
    #[schemars(title = "What a turn is called")]
    word: String,
    /// How many numbered turns there are.
    #[schemars(title = "Length of the campaign", transform = counts("turns"))]
    count: std::num::NonZeroU16,
    /// Such as "first half, second half". With none, a turn is played whole.
    #[schemars(title = "Parts of a turn")]
    #[serde(default)]
    parts: Vec<String>,
}

pub static LISTING: Listing = Listing::of::<Numbered>("calendar.numbered");

impl Mechanic for Numbered {
    fn date(&self, turn: Turn) -> Option<Date> {
        let parts = self.parts.len().max(1);
        let (number, part) = (turn.index() / parts + 1, turn.index() % parts);
        let label = self
            .parts
            .get(part)
            .into_iter()
            .fold(format!("{} {number}", self.word), |label, part| format!("{label}, {part}"));
        (number <= self.count.get().into()).then(|| Date { label, midweek: part + 1 < parts, ..Default::default() })
    }
}
