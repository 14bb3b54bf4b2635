//! The command line's grammar. Scripts rely on it: add to it, but never rename or remove.

mod battles;
mod options;
mod players;

use std::net::SocketAddr;
use std::path::PathBuf;

pub use battles::*;
use clap::{Parser, Subcommand};
use galloper_club::tabletop::typed_dice::TypedDice;
pub use options::*;
pub use players::*;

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
        #[arg(long, default_value = galloper_club::settings::links::USUAL_ADDRESS, value_name = "ADDRESS:PORT")]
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
        /// Check it with these variants
        #[arg(long, value_delimiter = ',', value_name = "VARIANT,...")]
        variant: Vec<String>,
    },
    /// Read a scenario's house rules back in plain words, and show what they do in a sample game
    Try {
        /// A bundled scenario's id, or a file
        scenario: String,
        /// The rule's name [default: all of them]
        rule: Option<String>,
        /// Another number gives other dice
        #[arg(long, value_name = "N", default_value_t = 1)]
        seed: u64,
    },
    /// Make up a scenario for a league, with a map that is fair to every player
    Generate(Generate),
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
    /// Show, open, close or replace the invitation, or have a side join or leave
    Invitation(Invitation),
    /// Show a player's roster, or read an army list into it
    Army(Army),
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
        /// It is one of those that wait to be given again, after the umpire has gone back
        #[arg(long, requires = "number")]
        kept: bool,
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
    /// List the games and the standings, or give a game its date, a photograph or a few words
    Games(Games),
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
    /// List what the computer was planning at each turn, once the campaign is over
    Plans { name: String },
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
