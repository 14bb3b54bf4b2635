//! Where a force may be ordered, and the steps that it then proposes.

pub mod allowance;
pub mod by_link;
pub mod marches;

use super::prelude::*;
use crate::agenda::Stride;

/// Has every force that has a next stride make it at the same time, and then go on to the one after.
fn step(play: &mut Play, forces: &[ForceId], next_stride: fn(&mut Play, ForceId) -> Option<Stride>) {
    let strides: Vec<Stride> = forces.iter().filter_map(|&force| next_stride(play, force)).collect();
    if !strides.is_empty() {
        let marching = strides.iter().map(|stride| stride.force).collect();
        play.then(Moment::Enter(strides));
        play.then(Moment::March(marching));
    }
}
