//! Points, boxes and curves on the sheet.

use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spot {
    pub x: f32,
    pub y: f32,
}

pub const fn spot(x: f32, y: f32) -> Spot {
    Spot { x, y }
}

impl Add for Spot {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        spot(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Spot {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        spot(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Spot {
    type Output = Self;
    fn mul(self, factor: f32) -> Self {
        spot(self.x * factor, self.y * factor)
    }
}

impl Spot {
    /// At `radius` from the origin, a fraction `turn` of the way round from straight up.
    pub fn round_from_top(turn: f32, radius: f32) -> Self {
        let (sine, cosine) = (turn * std::f32::consts::TAU).sin_cos();
        spot(sine, -cosine) * radius
    }

    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    /// The square of the distance, which does for telling which of two is the nearer.
    pub fn remoteness(self, other: Self) -> f32 {
        (self - other).dot(self - other)
    }

    pub fn unit(self) -> Self {
        self * (1.0 / self.length().max(0.001))
    }

    /// Its bearing, as SVG turns things.
    pub fn degrees(self) -> f32 {
        self.y.atan2(self.x).to_degrees()
    }

    pub fn across(self) -> Self {
        spot(-self.y, self.x)
    }

    pub fn toward(self, other: Self, share: f32) -> Self {
        self + (other - self) * share
    }

    /// A number from 0 to 1 that looks random but depends only on the spot, so that a map is always drawn the same.
    pub fn chance(self, salt: u32) -> f32 {
        let mut bits =
            (self.x as i32 as u32).wrapping_mul(0x9e37_79b1) ^ (self.y as i32 as u32).wrapping_mul(0x85eb_ca6b) ^ salt;
        for factor in [0x7feb_352d, 0x846c_a68b] {
            bits = (bits ^ bits >> 15).wrapping_mul(factor);
        }
        (bits >> 16) as f32 / 65_536.0
    }

    /// A number from -1 to 1 that changes smoothly, and by all that much in about this distance.
    pub fn noise(self, distance: f32, salt: u32) -> f32 {
        // It is taken aslant, or its hills would stand in rows.
        let at = spot(self.x * 0.8 + self.y * 0.6, self.y * 0.8 - self.x * 0.6) * (1.0 / distance);
        let corner = spot(at.x.floor(), at.y.floor());
        let [east, south] = [at.x - corner.x, at.y - corner.y].map(|share| share * share * (3.0 - 2.0 * share));
        let height = |x, y| (corner + spot(x, y)).chance(salt.wrapping_mul(0x0101_0101));
        let row = |y| height(0.0, y) * (1.0 - east) + height(1.0, y) * east;
        (row(0.0) * (1.0 - south) + row(1.0) * south) * 2.0 - 1.0
    }

    /// Nudged as a hand would, and alike for near spots, so that lines which met still meet.
    pub fn wavered(self, by: f32) -> Self {
        let wave = |a: f32, b: f32| (a / 31.0 + b / 53.0).sin() * 0.65 + (a / 11.0 - b / 17.0).sin() * 0.35;
        self + spot(wave(self.y, self.x), wave(self.x + 90.0, self.y)) * by
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Rect {
    pub min: Spot,
    pub max: Spot,
}

impl Rect {
    pub fn about(centre: Spot, size: Spot) -> Self {
        Self { min: centre - size * 0.5, max: centre + size * 0.5 }
    }

    pub fn holding(spots: &[Spot]) -> Self {
        let fold = |start, pick: fn(f32, f32) -> f32| {
            spots.iter().fold(start, |a: Spot, b| spot(pick(a.x, b.x), pick(a.y, b.y)))
        };
        let first = spots.first().copied().unwrap_or_default();
        Self { min: fold(first, f32::min), max: fold(first, f32::max) }
    }

    pub fn grown(self, by: Spot) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    pub fn size(self) -> Spot {
        self.max - self.min
    }

    pub fn centre(self) -> Spot {
        self.min.toward(self.max, 0.5)
    }

    pub fn corners(self) -> [Spot; 4] {
        [self.min, spot(self.max.x, self.min.y), self.max, spot(self.min.x, self.max.y)]
    }

    /// The part of it that is within `other`.
    pub fn cut_to(self, other: Self) -> Self {
        Self {
            min: spot(self.min.x.max(other.min.x), self.min.y.max(other.min.y)),
            max: spot(self.max.x.min(other.max.x), self.max.y.min(other.max.y)),
        }
    }

    /// The area that the two have in common.
    pub fn overlap(self, other: Self) -> f32 {
        let common = self.cut_to(other).size();
        common.x.max(0.0) * common.y.max(0.0)
    }
}

/// Spots from `a` up to but not including `b`, about `gap` apart.
pub fn between(a: Spot, b: Spot, gap: f32) -> impl Iterator<Item = Spot> {
    let count = steps(a, b, gap);
    (0..count).map(move |index| a.toward(b, index as f32 / count as f32))
}

fn steps(a: Spot, b: Spot, gap: f32) -> usize {
    ((b - a).length() / gap).ceil().clamp(1.0, 400.0) as usize
}

/// Spots about `gap` apart on a cubic Bézier curve, with both its ends and at least one between.
pub fn along(curve: [Spot; 4], gap: f32) -> impl Iterator<Item = Spot> {
    let count = steps(curve[0], curve[3], gap).max(2);
    (0..=count).map(move |index| on_curve(curve, index as f32 / count as f32))
}

/// `t` is 0 at its start and 1 at its end.
pub fn on_curve([a, b, c, d]: [Spot; 4], t: f32) -> Spot {
    a + ((b - a) * 3.0 + ((a - b * 2.0 + c) * 3.0 + (d - a + (b - c) * 3.0) * t) * t) * t
}

/// A Catmull-Rom curve through `spots`, as spots about `gap` apart.
pub fn smooth(spots: &[Spot], closed: bool, gap: f32) -> Vec<Spot> {
    let count = spots.len() as isize;
    let at = |index: isize| spots[if closed { index.rem_euclid(count) } else { index.clamp(0, count - 1) } as usize];
    let mut curve = Vec::new();
    for index in 0..count - isize::from(!closed) {
        let [a, b, c, d] = [-1, 0, 1, 2].map(|offset| at(index + offset));
        let steps = steps(b, c, gap);
        curve.extend((0..steps).map(|step| {
            let t = step as f32 / steps as f32;
            b + ((c - a) + ((a * 2.0 - b * 5.0 + c * 4.0 - d) + ((b - c) * 3.0 + d - a) * t) * t) * (t * 0.5)
        }));
    }
    curve.extend(spots.last().filter(|_| !closed));
    curve
}

pub fn encloses(outline: &[Spot], point: Spot) -> bool {
    let (mut a, mut is_inside) = (outline.last().copied().unwrap_or_default(), false);
    for &b in outline {
        is_inside ^= (a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x);
        a = b;
    }
    is_inside
}
