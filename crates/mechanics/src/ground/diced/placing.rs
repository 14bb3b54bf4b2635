//! Putting features on the table: where a side says, or where Galloper finds room.

use galloper_view::tabletop::{Edge, Form, Piece, Placing, Plan, Rolled};

use super::DicedGround;
use crate::prelude::*;

impl DicedGround {
    pub(super) fn pass_turn(&self, plan: &mut Plan, to: Role) {
        let count = plan.unplaced.len().min(self.placed_at_a_time.get().into()) as u8;
        plan.placer = (count > 0).then_some((to, count));
    }

    fn put(&self, plan: &mut Plan, index: usize, piece: Piece) {
        plan.unplaced.remove(index);
        plan.pieces.push(piece);
        match plan.placer {
            Some((role, 1)) => self.pass_turn(plan, role.other()),
            placer => plan.placer = placer.map(|(role, left)| (role, left - 1)),
        }
    }

    /// Places what the side whose turn it is has written.
    pub(super) fn place(&self, plan: &mut Plan, text: &str) -> Result<(), Refusal> {
        let (placings, left) = (Placing::read_all(text, plan.size)?, plan.placer.map_or(0, |(_, left)| left));
        if placings.is_empty() || placings.len() > left.into() {
            refuse!(
                "You have {} to place this go, and that is {}.",
                prose::count(left, "feature", "features"),
                placings.len()
            );
        }
        for placing in placings {
            let fits = |rolled: &Rolled| {
                rolled.forms.contains(&placing.form) && placing.number.is_none_or(|number| number == rolled.number)
            };
            let Some(index) = plan.unplaced.iter().position(fits) else {
                let left = plan.unplaced.iter().map(|rolled| {
                    format!("{} {}", rolled.number, prose::some(rolled.forms.iter().map(|form| form.word())))
                });
                refuse!("There is no such {} to place; there is {}.", placing.form.word(), prose::and(left))
            };
            let Rolled { size, contours, .. } = plan.unplaced[index];
            if placing.length.is_some_and(|length| length > size[0]) {
                refuse!("That {} can be at most {} inches long.", placing.form.word(), size[0]);
            }
            self.put(plan, index, placing.piece(size, contours));
        }
        Ok(())
    }

    /// Places features, largest first, for as long as it is the turn of a side that `has_left_it`.
    pub(super) fn lay_out(&self, plan: &mut Plan, has_left_it: impl Fn(Role) -> bool) {
        while plan.placer.is_some_and(|(role, _)| has_left_it(role)) {
            let rank = |rolled: &Rolled| {
                (rolled.forms[0] != Form::Ford, i32::from(rolled.size[0]) * i32::from(rolled.size[1]))
            };
            let Some((index, rolled)) = plan.unplaced.iter().enumerate().max_by_key(|(_, rolled)| rank(rolled)) else {
                return;
            };
            self.put(plan, index, best(plan, rolled));
        }
    }
}

/// A point, with how much room it takes about it.
type Spot = ([i32; 2], i32);

/// Spots spread over a piece.
fn footprint(piece: &Piece) -> Vec<Spot> {
    /// Cosines in hundredths, for every 15 degrees.
    const COSINES: [i32; 24] =
        [100, 97, 87, 71, 50, 26, 0, -26, -50, -71, -87, -97, -100, -97, -87, -71, -50, -26, 0, 26, 50, 71, 87, 97];
    let [length, breadth] = piece.size.map(i32::from);
    let step = (piece.turn as usize + 7) / 15 + if breadth > length { 6 } else { 0 };
    let (way, radius, reach) = (
        [COSINES[step % 24], COSINES[(step + 18) % 24]],
        (length.min(breadth) / 2).max(2),
        (length - breadth).abs() / 2,
    );
    let along = (-reach..=reach).step_by(radius.max(4) as usize);
    along.map(|by| ([0, 1].map(|axis| i32::from(piece.at[axis]) + way[axis] * by / 100), radius)).collect()
}

/// Where a feature covers least of what is already there. It uses no dice, so that a side can be shown it as a suggestion.
pub fn best(plan: &Plan, rolled: &Rolled) -> Piece {
    let [length, breadth] = rolled.size;
    let mut state = plan.pieces.iter().chain([&Piece::new(rolled.forms[0], [0, 0], rolled.size, 0)]).fold(
        u32::from(rolled.number),
        |hash, piece| {
            piece
                .at
                .iter()
                .chain(&piece.size)
                .fold(hash, |hash, &figure| hash.wrapping_mul(31).wrapping_add(figure as u32))
        },
    );
    let mut below = |bound: i16| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        ((state >> 16) % bound.max(1) as u32) as i16
    };
    let form = rolled.forms[below(rolled.forms.len() as i16) as usize];
    let stream = plan.pieces.iter().find(|piece| piece.form == Form::River).filter(|_| form == Form::Ford);
    if let Some((river, spots)) = stream.map(|river| (river, footprint(river))) {
        let (at, _) = spots[spots.len() / 4 + below(spots.len() as i16 / 2) as usize];
        return Piece::new(
            form,
            [0, 1].map(|axis| (at[axis] as i16).clamp(0, plan.size[axis])),
            rolled.size,
            (river.turn + 90) % 180,
        );
    }
    let taken: Vec<_> = plan
        .pieces
        .iter()
        .flat_map(|piece| footprint(piece).into_iter().map(|spot| (spot, if piece.form >= Form::Town { 6 } else { 1 })))
        .collect();
    let candidates = (0..40).map(|_| {
        let (mut at, mut turn) = ([0, 1].map(|axis| 4 + below(plan.size[axis] - 8)), below(12) * 15);
        // A road or a stream runs from one edge to the other.
        if form.is_cut_to_length() {
            let axis = below(2);
            (at[axis as usize], turn) = (plan.size[axis as usize] / 2, axis * 90);
        }
        let summit = (rolled.contours > 1).then(|| Edge::ALL[below(4) as usize]);
        Piece { contours: rolled.contours, summit, ..Piece::new(form, at, [length, breadth], turn) }
    });
    let (mut best, mut least) = (Piece::new(form, [0, 0], rolled.size, 0), i32::MAX);
    for piece in candidates {
        let add = |sum: i32, &spot| Some(sum + crowding(plan, &taken, spot)).filter(|&sum| sum < least);
        if let Some(sum) = footprint(&piece).iter().try_fold(0, add) {
            (best, least) = (piece, sum);
        }
    }
    best
}

/// How bad a spot is, for the table's edge and for the spots that are taken, each of which has its weight.
fn crowding(plan: &Plan, taken: &[(Spot, i32)], ([x, y], radius): Spot) -> i32 {
    const NEAR: i32 = 16;
    let overlap = |&(([u, v], other), weight): &(Spot, i32)| {
        let squared = (x - u).pow(2) + (y - v).pow(2);
        if squared >= (NEAR + radius + other).pow(2) {
            return 0;
        }
        let gap = squared.isqrt() - radius - other;
        // To be near another piece is a small fault, and to cover it a great one.
        (3 - gap).max(0).pow(2) * weight + (NEAR - gap) / 3
    };
    let margin = x.min(y).min(i32::from(plan.size[0]) - x).min(i32::from(plan.size[1]) - y);
    taken.iter().map(overlap).sum::<i32>() + (radius * 2 / 3 - margin).max(0).pow(2)
}
