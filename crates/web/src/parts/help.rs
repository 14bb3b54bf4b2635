//! Which page of the manual explains each screen.

/// The first of these words that is a part of a screen's path decides.
const PAGES: [(&str, &str); 22] = [
    ("balance", "computer.md#the-balance-report"),
    ("drafts", "editor.md"),
    ("league", "first-league.md"),
    ("invitation", "territories.md"),
    ("join", "territories.md"),
    ("screen", "territories.md"),
    ("invite", "hosting.md"),
    ("backups", "hosting.md#backups"),
    ("house-rules", "house-rules.md"),
    ("clock", "by-the-clock.md"),
    ("post", "by-the-clock.md#by-post"),
    ("battles", "battles.md"),
    ("battlefield", "battles.md"),
    ("games", "games.md"),
    ("roster", "rosters.md"),
    ("muster", "lines-of-communication.md"),
    ("rules", "rulebooks.md"),
    ("table", "qaam.md"),
    ("play", "playing.md"),
    ("umpire", "umpiring.md"),
    ("new", "first-campaign.md"),
    ("host", "README.md"),
];

pub fn link(page: &str) -> String {
    format!("/manual/{page}")
}

pub fn for_path(path: &str) -> Option<String> {
    PAGES.iter().find(|(word, _)| path.split('/').any(|part| part == *word)).map(|(_, page)| link(page))
}
