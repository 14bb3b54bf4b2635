//! What a mechanic is written with.

pub use easy_ext::ext;
pub use galloper_engine::world::*;
pub use galloper_engine::{
    Arrival, Audience, Clause, Cue, Dice, Errand, Event, Listing, Mechanic, Moment, Offers, Origin, Play, Progress,
    Prospect, Regrouping, Roller, Rulebook, Seats, Seed, Setup, Step, Stride, Toll,
};
pub use galloper_view::setting::{counts, modifier, money, percent, roll_of, score_of, strength};
pub use galloper_view::*;
pub use schemars::JsonSchema;
pub use serde::{Deserialize, Serialize};

pub use crate::common::{Battles, Plans, Purchases, Purse, Sight, Troops, unseen_by};
pub use crate::provision;
