//! The invitation, and a player's own roster.

use std::path::PathBuf;

use clap::Args;

#[derive(Args)]
pub struct Invitation {
    pub name: String,
    /// Let newcomers join by its link
    #[arg(long, group = "deed")]
    pub open: bool,
    /// Let nobody else join
    #[arg(long, group = "deed")]
    pub close: bool,
    /// Give it a new link, so that the old one opens nothing
    #[arg(long, group = "deed")]
    pub replace: bool,
    /// Have a side of this name join, and print its link
    #[arg(long, groups = ["deed", "comer"], value_name = "SIDE")]
    pub join: Option<String>,
    /// Put a side out of the campaign, and kill its link
    #[arg(long, group = "deed", value_name = "SIDE")]
    pub remove: Option<String>,
    /// Let a side that has left come back
    #[arg(long, groups = ["deed", "comer"], value_name = "SIDE")]
    pub readmit: Option<String>,
    /// The base of whoever joins or comes back [default: the first on offer]
    #[arg(long, requires = "comer", value_name = "PLACE")]
    pub base: Option<String>,
    /// Also draw its QR code, as a .svg or .png file
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

#[derive(Args)]
pub struct Army {
    pub name: String,
    #[arg(long = "as", value_name = "SEAT")]
    pub seat: String,
    /// An army list, or - to read one from standard input; it is shown as it was read
    pub list: Option<PathBuf>,
    /// Put the list on the roster
    #[arg(long, requires = "list")]
    pub take: bool,
    /// Take just these lines for units
    #[arg(long, requires = "list", value_delimiter = ',', value_name = "N,...")]
    pub lines: Option<Vec<usize>>,
    /// Retire the units that are not in the list
    #[arg(long, requires = "list")]
    pub retire_the_rest: bool,
    /// The force that new units join, if the seat has several
    #[arg(long, requires = "list")]
    pub force: Option<String>,
}
