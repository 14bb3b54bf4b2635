//! What one mechanic brings to a mix and another relies on.

pub use galloper_engine::provision::*;

pub const PLANS: Provision = Provision("queued actions");
pub const TURN_ABOUT: Provision = Provision("play at the board, turn about");
pub const STACKS: Provision = Provision("stands that move in stacks");
pub const MELEES: Provision = Provision("melees between stacks");
pub const CHALLENGES: Provision = Provision("challenges");
pub const TABLE: Provision = Provision("a league table");
pub const BOONS: Provision = Provision("boons of places");
pub const WEEKS: Provision = Provision("a calendar of weeks");
pub const REST_TURNS: Provision = Provision("turns of rest");
pub const CAREERS: Provision = Provision("a record of each unit");
pub const LETTERS: Provision = Provision("private letters");
pub const MONEY: Provision = Provision("an income");
pub const LONG_MARCHES: Provision = Provision("marches of many steps, reported as one");
pub const TIMED_MARCHES: Provision = Provision("marches that keep the time of day");
pub const ROAD_MEETINGS: Provision = Provision("a rule for enemies who meet between two places");
pub const LINES: Provision = Provision("supply lines");
pub const FOOD: Provision = Provision("food that is counted");
pub const BATTLES: Provision = Provision("a way to settle battles");
pub const RETREATS: Provision = Provision("a rule for retreats");
pub const INVESTMENT: Provision = Provision("a rule of contact under which towns are besieged");
pub const SIEGES: Provision = Provision("a rule for sieges");
pub const GARRISONS: Provision = Provision("a garrison in every town");
pub const DAYS: Provision = Provision("a calendar of days");
pub const HOURS: Provision = Provision("a calendar of hours");
