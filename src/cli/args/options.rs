//! The options of the commands that have many.

use std::path::PathBuf;

use clap::{ArgGroup, Args, ValueEnum};
use galloper_club::tabletop::typed_dice::TypedDice;

#[derive(Args)]
pub struct Edit {
    pub file: PathBuf,
    /// Make the file, with no map or sides, for this rulebook
    #[arg(long, value_name = "ID")]
    pub new: Option<String>,
    /// A scan or photograph of the map
    #[arg(long, value_name = "FILE")]
    pub picture: Option<PathBuf>,
    /// A table of places: a name, and x and y or longitude and latitude
    #[arg(long, value_name = "FILE")]
    pub places: Option<PathBuf>,
    /// A table of links: from and to, and perhaps km or miles
    #[arg(long, value_name = "FILE")]
    pub links: Option<PathBuf>,
    /// The map's scale: "5 km" to a square, or "25 miles per 1000" of x and y
    #[arg(long)]
    pub scale: Option<String>,
    /// A table of units, as CSV, xlsx or ods
    #[arg(long, value_name = "FILE")]
    pub roster: Option<PathBuf>,
    /// Say what a column holds, such as "Bde=formation"
    #[arg(long, value_name = "HEADING=KIND")]
    pub column: Vec<String>,
    /// Say what a row is, such as "7=left out"; a roster's can also be a unit, heading, side, commander or total
    #[arg(long, value_name = "ROW=KIND")]
    pub row: Vec<String>,
    /// Say what a cell should hold, such as "7:Type=cavalry"
    #[arg(long, value_name = "ROW:COLUMN=TEXT")]
    pub cell: Vec<String>,
    /// Say how many men there are in what the roster counts, such as "battalion=600"
    #[arg(long, requires = "roster", value_name = "WORD=N")]
    pub each: Vec<String>,
    /// Bring the places in the other way up
    #[arg(long, requires = "places")]
    pub turn_over: bool,
    /// The encoding of a CSV file, such as macintosh or windows-1250 [default: guessed]
    #[arg(long, value_name = "NAME")]
    pub encoding: Option<String>,
    /// The sheet of a workbook [default: the likeliest]
    #[arg(long)]
    pub sheet: Option<String>,
    /// Whose roster it is, if no column says
    #[arg(long, requires = "roster")]
    pub side: Option<String>,
    /// Turn the roster's men into the rules' figures or points
    #[arg(long, requires = "roster", value_name = "N")]
    pub divide_by: Option<std::num::NonZeroU32>,
    /// Show what every row would become, and change nothing
    #[arg(long)]
    pub preview: bool,
}

#[derive(Args)]
#[command(group(ArgGroup::new("source").required(true)))]
pub struct Roster {
    #[arg(group = "source")]
    pub name: Option<String>,
    /// A bundled scenario's id, or a file, in place of a campaign
    #[arg(long, group = "source")]
    pub scenario: Option<String>,
    /// Only this seat's side, as it knows it
    #[arg(long = "as", value_name = "SEAT")]
    pub seat: Option<String>,
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
}

#[derive(Args)]
pub struct New {
    pub name: String,
    /// A bundled scenario's id, or a file
    #[arg(long)]
    pub scenario: String,
    /// Play these variants of the rules, which `check` lists
    #[arg(long, value_delimiter = ',', value_name = "VARIANT,...")]
    pub variant: Vec<String>,
    /// Begin with no sides, and an invitation for players to join by
    #[arg(long, conflicts_with_all = ["sides", "solo"])]
    pub by_invitation: bool,
    /// Make the dice predictable, for trying things out
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Only these sides play, and the others' places are neutral
    #[arg(long, value_delimiter = ',', value_name = "SIDE,...")]
    pub sides: Vec<String>,
    /// Give these seats to the computer
    #[arg(long, value_delimiter = ',', value_name = "SEAT,...")]
    pub computer: Vec<String>,
    /// Leave these seats without a player, to do as their superiors' orders say
    #[arg(long, value_delimiter = ',', value_name = "SEAT,...")]
    pub no_player: Vec<String>,
    /// You play too, and are shown no secrets
    #[arg(long)]
    pub host_plays: bool,
    /// Play this side alone, against the computer
    #[arg(long, value_name = "SIDE", conflicts_with_all = ["computer", "no_player"])]
    pub solo: Option<String>,
    /// How the computer plays: cautious, steady or bold
    #[arg(long, value_name = "TEMPERAMENT")]
    pub temperament: Option<String>,
    /// How hard the computer is to beat: easy, fair or hard
    #[arg(long, value_name = "LEVEL")]
    pub level: Option<String>,
}

#[derive(Args)]
pub struct Seats {
    pub name: String,
    /// The seat to change
    pub seat: Option<String>,
    /// Note who plays it; only the umpire sees this
    #[arg(long, requires = "seat", value_name = "PERSON")]
    pub player: Option<String>,
    /// Give it to the computer
    #[arg(long, requires = "seat")]
    pub computer: bool,
    /// Take it back from the computer
    #[arg(long, requires = "seat", conflicts_with = "computer")]
    pub human: bool,
    /// Replace its link, so that the old one opens nothing
    #[arg(long, requires = "seat")]
    pub new_link: bool,
    /// Give it to a newcomer, with a new link and a briefing
    #[arg(long, requires = "seat", value_name = "PERSON")]
    pub hand_over: Option<String>,
    /// Make a link for a co-umpire
    #[arg(long, value_name = "PERSON")]
    pub co_umpire: Option<String>,
    /// Revoke a co-umpire's link
    #[arg(long, value_name = "PERSON")]
    pub dismiss: Option<String>,
    /// Replace the umpire's link
    #[arg(long)]
    pub new_umpire_link: bool,
    /// Replace the gazette's link
    #[arg(long)]
    pub new_gazette_link: bool,
    /// Send each player his link, by mail or Discord
    #[arg(long)]
    pub send: bool,
    /// Where players reach the server
    #[arg(long, value_name = "URL")]
    pub address: Option<String>,
}

#[derive(Args)]
pub struct AsSeat {
    pub name: String,
    #[arg(long = "as", value_name = "SEAT")]
    pub seat: String,
    /// Log this as the umpire's amendment, which keeps the seat's place in the order of receipt
    #[arg(long)]
    pub reason: Option<String>,
}

#[derive(Args)]
pub struct Viewed {
    pub name: String,
    /// As this seat [default: as the umpire]
    #[arg(long = "as", value_name = "SEAT")]
    pub seat: Option<String>,
}

#[derive(Args)]
pub struct Running {
    /// Your own rolls, such as 5,3,6, used before any seeded die
    #[arg(long)]
    pub dice: Option<TypedDice>,
    /// Show what would follow, and change nothing
    #[arg(long)]
    pub preview: bool,
    /// Go on, turn after turn, until somebody has something to decide
    #[arg(long)]
    pub run_on: bool,
}

#[derive(Args)]
pub struct Battlefield {
    /// plain, arid, rough or hilly
    #[arg(long)]
    pub terrain: String,
    /// A great river runs along this edge: north, east, south or west
    #[arg(long, value_name = "EDGE")]
    pub river: Option<String>,
    /// Crop it to your table, in feet, such as 6x4
    #[arg(long, value_name = "FEET")]
    pub table: Option<String>,
    /// Get the same field again by its number
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Draw it, as a .svg or .png file
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

#[derive(Args)]
pub struct Gazette {
    pub name: String,
    /// Such as "Spring 1918" [default: the latest published]
    #[arg(long)]
    pub turn: Option<String>,
    /// Set your account of the turn; - reads standard input
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub narrative: Option<String>,
    /// Print these of the turn's proclamations, or 0 for none
    #[arg(long, value_delimiter = ',', value_name = "N,...")]
    pub print: Option<Vec<usize>>,
    /// Add a photograph
    #[arg(long, value_name = "FILE")]
    pub photograph: Option<PathBuf>,
    #[arg(long, requires = "photograph", default_value = "")]
    pub caption: String,
    /// Take out this photograph, counting from 1
    #[arg(long, value_name = "N")]
    pub remove_photograph: Option<usize>,
    /// Write the issue for a blog: .html, or .md with its pictures beside it
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

#[derive(Args)]
pub struct Simulate {
    /// A bundled scenario's id, or a file
    pub scenario: String,
    /// Play these variants of the rules, which `check` lists
    #[arg(long, value_delimiter = ',', value_name = "VARIANT,...")]
    pub variant: Vec<String>,
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    pub games: u64,
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    pub threads: Option<u16>,
    /// Who plays every seat; `staff` is the steady one, and `general` thinks ahead
    #[arg(long, value_enum, default_value_t = Commander::Staff)]
    pub commander: Commander,
    /// Has another commander play this side. It can be given again
    #[arg(long, value_name = "SIDE=COMMANDER")]
    pub side_commander: Vec<String>,
    /// The share of his usual budget that the general has
    #[arg(long, value_name = "PERCENT", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..=1_000))]
    pub effort: u32,
    /// Compare these values of a setting, or a house rule on and off, on the same seeds
    #[arg(long, value_name = "SETTING=A,B,C")]
    pub vary: Option<String>,
    /// Draw where the fighting falls, as a .svg or .png file
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    #[arg(long)]
    pub json: bool,
}

#[derive(Clone, Copy, ValueEnum, PartialEq)]
pub enum Commander {
    Staff,
    Cautious,
    Steady,
    Bold,
    Random,
    General,
}

#[derive(Args)]
pub struct Clock {
    pub name: String,
    #[arg(long)]
    pub pause: bool,
    /// Also gives the players until the next deadline, if one passed while Galloper was off
    #[arg(long, conflicts_with = "pause")]
    pub resume: bool,
    /// Put this deadline off, such as by "2 days"
    #[arg(long, value_name = "BY")]
    pub extend: Option<String>,
    /// Make this deadline sooner, such as by "12 hours"
    #[arg(long, value_name = "BY", conflicts_with = "extend")]
    pub bring_forward: Option<String>,
    /// Have the notices that failed tried again
    #[arg(long)]
    pub retry: bool,
    /// Print the deadlines as a calendar file
    #[arg(long)]
    pub calendar: bool,
    /// Put the dates of this seat's battles in the calendar too
    #[arg(long = "as", value_name = "SEAT", requires = "calendar")]
    pub seat: Option<String>,
}

#[derive(Args)]
pub struct Hosting {
    /// Such as address=https://wars.example.org; with none, all are listed
    #[arg(value_name = "SETTING=VALUE", value_parser = setting)]
    pub changes: Vec<(String, String)>,
    /// Send a test to this mail address or webhook
    #[arg(long, value_name = "ADDRESS")]
    pub test: Option<String>,
    /// See that Galloper answers at the public address
    #[arg(long)]
    pub test_address: bool,
    /// Replace the host's link, so that the old one opens nothing
    #[arg(long)]
    pub new_link: bool,
}

#[derive(Args)]
#[command(group(ArgGroup::new("way").required(true)))]
pub struct Post {
    pub name: String,
    /// Write a .txt, a .png and a .eml file for each player into this folder
    #[arg(short, long, group = "way", value_name = "DIR")]
    pub output: Option<PathBuf>,
    /// Take in these replies: .eml files, or text pasted from mail or chat; - reads standard input
    #[arg(long, group = "way", num_args = 1.., value_name = "FILE")]
    pub replies: Vec<PathBuf>,
    /// Show how each reply is understood, and take none
    #[arg(long, conflicts_with = "output")]
    pub preview: bool,
}

pub fn setting(written: &str) -> Result<(String, String), String> {
    written.split_once('=').map(|(key, value)| (key.into(), value.into())).ok_or("write it as SETTING=VALUE".into())
}

#[derive(Args)]
pub struct Generate {
    /// From 2 to 40
    #[arg(long, value_name = "N")]
    pub players: usize,
    /// Another number gives another map
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// regions, stars or dots
    #[arg(long, default_value = "regions")]
    pub look: String,
    /// The scenario's title [default: an invented one]
    #[arg(long)]
    pub title: Option<String>,
    /// The scenario file to write [default: print it]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Also draw the map, as a .svg or .png file
    #[arg(long, value_name = "FILE")]
    pub draw: Option<PathBuf>,
}
