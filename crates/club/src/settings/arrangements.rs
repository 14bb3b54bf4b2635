//! How one campaign is run: its clock, its silent players, its battles and its public.

use galloper_engine::world::Patience;
use serde::{Deserialize, Serialize};

use super::contact::{email, web_address};
use super::zone::find_zone;
use super::{Contact, Hour, Turns, settings};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Arrangements {
    /// With one, the campaign is played by the clock.
    pub deadline: Option<Hour>,
    pub zone: String,
    pub results: Option<Hour>,
    pub post: Option<Hour>,
    pub remind_hours: Vec<u8>,
    pub run_early: bool,
    pub stand_in_after: Option<u8>,
    /// With none the umpire has not said, and it is 0 until there is a deadline.
    pub war_goes_on: Option<Turns>,
    pub players_report: bool,
    pub quick_after_days: Option<u8>,
    pub host_plays: bool,
    pub gazette_behind: Option<u8>,
    pub names_at_the_end: bool,
    pub channel: Contact,
    pub umpire: Contact,
}

impl Default for Arrangements {
    fn default() -> Self {
        Self {
            deadline: None,
            zone: String::new(),
            results: None,
            post: Some(Hour::daily(18)),
            remind_hours: vec![24],
            run_early: false,
            stand_in_after: None,
            war_goes_on: None,
            players_report: false,
            quick_after_days: None,
            host_plays: false,
            gazette_behind: None,
            names_at_the_end: false,
            channel: Contact::default(),
            umpire: Contact::default(),
        }
    }
}

impl Arrangements {
    /// A battle waits one to three weeks for its table.
    pub const USUAL_WAIT: Turns = Turns(2);

    pub fn patience(&self) -> Patience {
        let turns = self.war_goes_on.map_or(0, |turns| turns.0);
        Patience { turns, by_deadlines: turns > 0 && self.deadline.is_some() }
    }
}

settings! {
    Arrangements:
    "deadline" => deadline, Line, "Orders are due",
        "Such as Friday midnight, daily 8pm or every other Sunday 18:00. With none, you run each turn.";
    "zone" => zone, Zone(find_zone), "Time zone",
        "Such as Europe/London or UTC-6. Each player sees times in his own.";
    "results" => results, Line, "Results come out",
        "Such as Monday 18:00. With none, they come out as soon as the turn is played.";
    "post" => post, Line, "The evening post goes",
        "Under rules that count real days. With none, it goes at midnight.";
    "remind" => remind_hours, Line, "Remind the silent, hours before",
        "Such as 24 and 3. In a turn too short for that, it comes half way through.";
    "run-early" => run_early, Tick, "Run the turn once all orders are in",
        "It waits ten minutes after the last, for second thoughts.";
    "stand-in-after" => stand_in_after, Line, "The computer stands in after this many missed turns",
        "It steps aside when the player orders again. With none, it never does.";
    "war-goes-on" => war_goes_on, Wait, "While a battle waits for its table, the war goes on for this many turns",
        "With 0 the whole map waits for every battle. With a deadline it counts deadlines, and is 2 unless you say otherwise.";
    "quick-after" => quick_after_days, Line, "A battle goes to the quick battle after this many days",
        "With none, it waits for its table.";
    "players-report" => players_report, Tick, "Players enter their battles' results",
        "Each sees his battle's whole brief. One enters the result, and his opponent confirms it.";
    "host-plays" => host_plays, Tick, "The host plays too, and is shown no secrets",
        "Players report their own battles. All are told when this is turned on or off.";
    "gazette-behind" => gazette_behind, Line, "The gazette shows the truth, this many turns behind",
        "Where armies move in secret. Players can read it too. With none, it waits for the end.";
    "names-at-the-end" => names_at_the_end, Tick, "Name the players in the replay, once it is over",
        "Ask them first.";
    "channel" => channel.webhook, Line(web_address), "Discord webhook of the public channel",
        "It gets each public report with its map, the games' photographs and the proclamations.";
    "umpire-email" => umpire.email, Line(email), "The umpire's mail address",
        "You are told when a battle or the clock waits for you.";
}
