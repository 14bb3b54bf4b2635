//! Points, boxes and curves on the sheet.

use std::fmt::{self, Write};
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

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y] = [self.x, self.y].map(|axis| Tenths((axis * 10.0).round() as i64));
        write!(f, "{x} {y}")
    }
}

struct Tenths(i64);

impl fmt::Display for Tenths {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (sign, whole, tenths) = (if self.0 < 0 { "-" } else { "" }, self.0.abs() / 10, self.0.abs() % 10);
        if tenths == 0 { write!(f, "{sign}{whole}") } else { write!(f, "{sign}{whole}.{tenths}") }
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

    pub fn unit(self) -> Self {
        self * (1.0 / self.length().max(0.001))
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

    /// The area that the two have in common.
    pub fn overlap(self, other: Self) -> f32 {
        let span = |low: f32, high: f32| (high - low).max(0.0);
        span(self.min.x.max(other.min.x), self.max.x.min(other.max.x))
            * span(self.min.y.max(other.min.y), self.max.y.min(other.max.y))
    }
}

/// Half of a page is paths, so they are written as steps, in tenths and with no space that can be spared.
pub fn path(spots: &[Spot]) -> String {
    let (mut path, mut last) = (String::new(), [0, 0]);
    for (index, spot) in spots.iter().enumerate() {
        path += ["M", "l"].get(index).unwrap_or(&"");
        let here = [spot.x, spot.y].map(|axis| (axis * 10.0).round() as i64);
        for step in [here[0] - last[0], here[1] - last[1]] {
            path.extend((step >= 0 && !path.ends_with(['M', 'l'])).then_some(' '));
            let _ = write!(path, "{}", Tenths(step));
        }
        last = here;
    }
    path
}

pub fn closed_path(spots: &[Spot]) -> String {
    path(spots) + "Z"
}

/// Spots from `a` up to but not including `b`, about `gap` apart.
pub fn between(a: Spot, b: Spot, gap: f32) -> impl Iterator<Item = Spot> {
    let count = ((b - a).length() / gap).ceil().clamp(1.0, 400.0);
    (0..count as usize).map(move |index| a.toward(b, index as f32 / count))
}

/// A Catmull-Rom curve through `spots`, as spots about `gap` apart.
pub fn smooth(spots: &[Spot], closed: bool, gap: f32) -> Vec<Spot> {
    let count = spots.len() as isize;
    let at = |index: isize| spots[if closed { index.rem_euclid(count) } else { index.clamp(0, count - 1) } as usize];
    let mut curve = Vec::new();
    for index in 0..count - isize::from(!closed) {
        let [a, b, c, d] = [-1, 0, 1, 2].map(|offset| at(index + offset));
        let steps = between(b, c, gap).count();
        curve.extend((0..steps).map(|step| {
            let t = step as f32 / steps as f32;
            b + ((c - a) + ((a * 2.0 - b * 5.0 + c * 4.0 - d) + ((b - c) * 3.0 + d - a) * t) * t) * (t * 0.5)
        }));
    }
    curve.extend(spots.last().filter(|_| !closed));
    curve
}

pub fn encloses(outline: &[Spot], point: Spot) -> bool {
    let edges = outline.iter().zip(outline.iter().cycle().skip(1));
    let crosses = |(a, b): &(&Spot, &Spot)| {
        (a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
    };
    edges.filter(crosses).count() % 2 == 1
}
