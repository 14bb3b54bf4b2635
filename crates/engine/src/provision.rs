/// Something that one mechanic brings to a mix and another relies on, in words. Those here are the ones that the engine
/// or the front ends ask about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Provision(pub &'static str);

pub const ORDERS: Provision = Provision("armies that are given orders for the turn");
pub const REAL_DAYS: Provision = Provision("a schedule of real days");
pub const SLOW_WORD: Provision = Provision("word that takes time to arrive");
pub const OPEN_SIGHT: Provision = Provision("every force in plain sight");
pub const SIDE_SIGHT: Provision = Provision("commanders who see all their own forces");
pub const SECOND_DAYS: Provision = Provision("battles that can go on for a second day");
pub const PRISONERS: Provision = Provision("a count of prisoners");
pub const SUBORDINATES: Provision = Provision("a chain of command");
pub const GAMES: Provision = Provision("battles or games on the table");
pub const ROUNDS: Provision = Provision("rounds in which things happen at once");
pub const NEWCOMERS: Provision = Provision("sides that join by invitation");
