//! What the sky does to sight and to marching.

pub mod daily;
