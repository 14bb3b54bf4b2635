//! Rules that are ready to be taken as they are. The editor's shelf, the docs' cookbook and its cases all come from here.

use std::sync::LazyLock;

#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    pub name: &'static str,
    pub about: &'static str,
    /// Its `[[counters]]` and `[[house_rules]]`, to go at the end of a scenario.
    pub toml: &'static str,
}

pub fn cookbook() -> &'static [Recipe] {
    /// Each begins with a line `## NAME`, and a comment that says what it does.
    static RECIPES: LazyLock<Vec<Recipe>> = LazyLock::new(|| {
        let recipe = |part: &'static str| {
            let (name, rest) = part.split_once('\n')?;
            let (about, toml) = rest.split_once('\n')?;
            Some(Recipe { name: name.trim(), about: about.trim_start_matches('#').trim(), toml })
        };
        include_str!("cookbook.toml").split("## ").filter_map(recipe).collect()
    });
    &RECIPES
}
