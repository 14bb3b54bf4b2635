//! House rules in words: plain ones for anyone to read, and those of the file for the umpire to change.

mod clauses;
mod sums;
mod written;
