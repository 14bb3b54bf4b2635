//! The tests are one program, so that they are linked once.

mod cases;
mod support;
