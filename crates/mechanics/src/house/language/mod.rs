//! What house rules are made of, once they have been checked. Every word has its plain words beside it, for forms to list.

mod action;
mod expression;
mod fact;
mod moment;
mod rule;
mod worded;

pub use action::{Action, Field, Holds, Key, READERS};
pub use expression::{Allegiance, Argument, Expression, Formula, Function, Group, Noun, Operator};
pub use fact::{Fact, Kind};
pub use moment::{Scope, When};
pub use rule::{Counter, Effect, House, Particular, Rule, SeenBy, Sort};
