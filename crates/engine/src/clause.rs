use serde::{Deserialize, Serialize};

/// A rule as players read it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Clause {
    pub id: String,
    pub section: String,
    /// The mechanic that it comes and goes with.
    pub of: Option<String>,
    /// The author's rule.
    #[serde(default)]
    pub text: String,
    /// What Galloper decides where the author is silent.
    #[serde(default)]
    pub ruling: String,
    /// The keys of the reports that this clause explains.
    #[serde(default)]
    pub explains: Vec<String>,
    /// It is the umpire's own, or has a number of his in it.
    #[serde(skip)]
    pub is_house_rule: bool,
}
