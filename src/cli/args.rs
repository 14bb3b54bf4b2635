//! The command line's grammar. Scripts rely on it: add to it, but never rename or remove.

use std::net::SocketAddr;
use std::path::PathBuf;

use clap::{ArgGroup, Args, Parser, Subcommand, ValueEnum};

use crate::typed_dice::TypedDice;

/// An umpire for tabletop wargame campaigns. With no command, it starts and opens your browser.
#[derive(Parser)]
#[command(name = "galloper", version)]
pub struct Cli {
    /// Where campaigns are kept [default: your data folder]
    #[arg(long, global = true, env = "GALLOPER_DATA", value_name = "DIR", display_order = 100)]
    pub data: Option<PathBuf>,
    #[command(subcommand)]
    pub command: Option<Task>,
}

#[derive(Subcommand)]
pub enum Task {
    /// Run the web app, and print the host's private link
    Serve {
        #[arg(long, default_value = crate::links::USUAL_ADDRESS, value_name = "ADDRESS:PORT")]
        listen: SocketAddr,
    },
    /// List the bundled scenarios, or print one to start your own from
    Scenarios {
        /// Print this scenario's file
        id: Option<String>,
    },
    /// Report every fault in a scenario, and warn of what may be a slip
    Check {
        /// A bundled scenario's id, or a file
        scenario: String,
    },
    /// Bring a picture, places, links or a roster into a scenario file, keeping its comments
    Edit(Edit),
    /// Write a campaign's or a scenario's roster as CSV
    Roster(Roster),
    /// Start a campaign
    New(New),
    /// List the campaigns
    List,
    /// List the seats with their links, or change who sits at one
    Seats(Seats),
    /// Show or change how a campaign is run: deadlines, stand-ins, the gazette and more
    Arrange {
        name: String,
        /// Such as deadline="Friday 23:59"; with none, all are listed
        #[arg(value_name = "SETTING=VALUE", value_parser = setting)]
        changes: Vec<(String, String)>,
    },
    /// Show, pause, resume or extend a campaign's clock
    Clock(Clock),
    /// Do whatever the clock has made due and send the notices, as `serve` does all the time
    Tick,
    /// Show or change a player's addresses, zone and standing orders
    Player {
        name: String,
        seat: String,
        /// Such as email=name@example.org; with none, all are listed
        #[arg(value_name = "SETTING=VALUE", value_parser = setting)]
        changes: Vec<(String, String)>,
    },
    /// Show or change the public address and the mail server, or test them
    Hosting(Hosting),
    /// For a campaign by post: write each player's report, map and order form, or take in replies
    Post(Post),
    /// Show an earlier turn as someone saw it, or with no --turn list the turns
    Replay {
        #[command(flatten)]
        viewed: Viewed,
        #[arg(long)]
        turn: Option<String>,
        /// Also draw its map, as a .svg or .png file
        #[arg(short, long, value_name = "FILE", requires = "turn")]
        output: Option<PathBuf>,
    },
    /// Back every campaign up now, or list or restore the backups
    Backup {
        #[arg(long)]
        list: bool,
        /// Put everything back as it was in this one
        #[arg(long, value_name = "BACKUP", conflicts_with = "list")]
        restore: Option<String>,
    },
    /// Print a script that has your shell complete these commands
    Completions { shell: clap_complete::Shell },
    /// Give a seat's orders, one a line; they are accepted together or not at all
    Order {
        #[command(flatten)]
        seat: AsSeat,
        /// The orders, or - to read them from standard input
        #[arg(allow_hyphen_values = true)]
        text: String,
        /// Show the route, the days and the food, and give no order
        #[arg(long)]
        preview: bool,
    },
    /// Take back a seat's orders
    Withdraw {
        #[command(flatten)]
        seat: AsSeat,
        /// Which one, as `show` numbers them [default: all]
        #[arg(value_parser = clap::value_parser!(u16).range(1..))]
        number: Option<u16>,
    },
    /// List what can be ordered now, and how to write it
    Options(Viewed),
    /// Give whoever has not answered their default, and run on until a person is needed
    Advance {
        name: String,
        /// Settle every battle by the quick battle
        #[arg(long)]
        quick_battles: bool,
        #[command(flatten)]
        running: Running,
    },
    /// Print the brief for a battle that is waiting
    Brief {
        #[command(flatten)]
        viewed: Viewed,
        /// The battle's place, if several are waiting
        #[arg(long, value_name = "PLACE")]
        at: Option<String>,
        /// Also draw the plan of the table, as a .svg or .png file
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
    /// Dice for a battlefield, with no campaign
    Battlefield(Battlefield),
    /// Enter a battle's result, and run on
    Result(Outcome),
    /// Give the umpire's own orders: amend the campaign, write to seats, start a new day
    #[command(visible_alias = "amend")]
    Umpire {
        name: String,
        /// The orders, or - to read them from standard input; `galloper options NAME` lists them
        #[arg(allow_hyphen_values = true)]
        text: String,
        /// In a game that you play alone, amend a force of this seat's
        #[arg(long = "as", value_name = "SEAT")]
        seat: Option<String>,
        /// Why, which an amendment needs for the log
        #[arg(long)]
        reason: Option<String>,
        /// Your own rolls, such as 5,3,6
        #[arg(long)]
        dice: Option<TypedDice>,
    },
    /// Go back to an earlier step, or with no --reason list the steps
    Back {
        name: String,
        /// The step [default: the latest]
        #[arg(long, value_name = "STEP", requires = "reason")]
        to: Option<u32>,
        /// Why; the players are told
        #[arg(long)]
        reason: Option<String>,
    },
    /// Show the campaign as the umpire or a seat sees it
    Show {
        #[command(flatten)]
        viewed: Viewed,
        #[arg(long)]
        json: bool,
    },
    /// Show where every figure is
    Muster(Viewed),
    /// Print the umpire's log, or all that a seat has been sent
    Log(Viewed),
    /// Print the rules in force, with this campaign's numbers
    Rules {
        name: String,
        /// List the numbers that can be changed in play instead
        #[arg(long)]
        settings: bool,
    },
    /// List the mechanics that a scenario can mix, with what each needs
    Mechanics {
        /// Print this one's usual settings, as a scenario would write them
        name: Option<String>,
    },
    /// Print the JSON Schema of a scenario file, for a text editor
    Schema,
    /// Print an issue of the gazette, or write your part of it
    Gazette(Gazette),
    /// Draw the map
    Map {
        #[command(flatten)]
        viewed: Viewed,
        /// A .svg or .png file
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
    },
    /// Play whole games between computer commanders, and report how fair the scenario is
    Simulate(Simulate),
    /// Write a campaign to one file, secrets and all
    Export {
        name: String,
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
    },
    /// Add a campaign from an exported file
    Import {
        file: PathBuf,
        /// Call it this instead
        #[arg(long)]
        name: Option<String>,
    },
    /// Check every die, replay the campaign, and list all that the umpire did by hand
    Verify { name: String },
    /// Delete a campaign for good
    Delete {
        /// Its whole name
        name: String,
        /// Confirm that you mean it
        #[arg(long, required = true)]
        yes: bool,
    },
}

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
    /// A table of links: from and to
    #[arg(long, value_name = "FILE")]
    pub links: Option<PathBuf>,
    /// A table of units, as CSV, xlsx or ods
    #[arg(long, value_name = "FILE")]
    pub roster: Option<PathBuf>,
    /// Say what a column holds, such as "Bde=formation"
    #[arg(long, value_name = "HEADING=KIND")]
    pub column: Vec<String>,
    /// The sheet of a workbook [default: the likeliest]
    #[arg(long)]
    pub sheet: Option<String>,
    /// Whose roster it is, if no column says
    #[arg(long, requires = "roster")]
    pub side: Option<String>,
    /// Turn the roster's men into the rules' figures or points
    #[arg(long, requires = "roster", value_name = "N")]
    pub divide_by: Option<std::num::NonZeroU32>,
    /// Show how the tables would be read, and change nothing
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
#[command(group(ArgGroup::new("decision").required(true)))]
pub struct Outcome {
    pub name: String,
    /// The battle's place, if several are waiting
    #[arg(long, value_name = "PLACE")]
    pub at: Option<String>,
    /// A side, a force, "attacker" or "defender"
    #[arg(long, group = "decision")]
    pub winner: Option<String>,
    /// Neither side won
    #[arg(long, group = "decision")]
    pub draw: bool,
    /// Night falls on it, and it goes on tomorrow
    #[arg(long, group = "decision")]
    pub goes_on: bool,
    /// Settle it by the quick battle
    #[arg(long, group = "decision", conflicts_with_all = ["loss", "prisoners", "commander", "retreat_to"])]
    pub quick: bool,
    /// Enter it as this player, for his opponent to confirm
    #[arg(long = "as", value_name = "SEAT", conflicts_with_all = ["dice", "preview"])]
    pub seat: Option<String>,
    /// Confirm the result that the opponent has entered
    #[arg(long, group = "decision", requires = "seat")]
    pub confirm: bool,
    /// "FORCE: UNIT 4, UNIT 2", or "FORCE: 4 0 2" for every unit in turn; a unit left out lost nothing
    #[arg(long, value_name = "LOSSES")]
    pub loss: Vec<String>,
    /// Those taken prisoner, on top of the losses, and written as they are
    #[arg(long, value_name = "PRISONERS")]
    pub prisoners: Vec<String>,
    /// "NAME: wounded", or killed, captured, fit, or "to FORMATION"
    #[arg(long, value_name = "FATE")]
    pub commander: Vec<String>,
    /// Where the loser goes [default: by the rules]
    #[arg(long, value_name = "PLACE")]
    pub retreat_to: Option<String>,
    #[command(flatten)]
    pub running: Running,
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
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u64).range(1..))]
    pub games: u64,
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    pub threads: Option<u16>,
    /// Who plays every seat; `staff` is the steady one
    #[arg(long, value_enum, default_value_t = Commander::Staff)]
    pub commander: Commander,
    /// Compare these values of a setting, or a house rule on and off, on the same seeds
    #[arg(long, value_name = "SETTING=A,B,C")]
    pub vary: Option<String>,
    /// Draw where the fighting falls, as a .svg or .png file
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    #[arg(long)]
    pub json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Commander {
    Staff,
    Cautious,
    Steady,
    Bold,
    Random,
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
    /// Have the notices that failed tried again
    #[arg(long)]
    pub retry: bool,
    /// Print the deadlines as a calendar file
    #[arg(long)]
    pub calendar: bool,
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
}

fn setting(written: &str) -> Result<(String, String), String> {
    written.split_once('=').map(|(key, value)| (key.into(), value.into())).ok_or("write it as SETTING=VALUE".into())
}
