//! Writes figures and paths. They are most of a map, and the standard formatter would be most of the time taken to draw one.

use maud::Render;

use crate::geometry::Spot;

/// A length or a position, which is written to a tenth.
#[derive(Clone, Copy)]
pub struct Tenths(pub f32);

fn tenths(figure: f32) -> i32 {
    (figure * 10.0 + 0.5_f32.copysign(figure)) as i32
}

fn write_tenths(tenths: i32, text: &mut String) {
    fn digits(number: u32, text: &mut String) {
        if number > 9 {
            digits(number / 10, text);
        }
        text.push(char::from(b'0' + (number % 10) as u8));
    }
    if tenths < 0 {
        text.push('-');
    }
    digits(tenths.unsigned_abs() / 10, text);
    if tenths % 10 != 0 {
        text.push('.');
        digits(tenths.unsigned_abs() % 10, text);
    }
}

impl Render for Tenths {
    fn render_to(&self, text: &mut String) {
        write_tenths(tenths(self.0), text);
    }
}

impl Render for Spot {
    fn render_to(&self, text: &mut String) {
        Tenths(self.x).render_to(text);
        text.push(' ');
        Tenths(self.y).render_to(text);
    }
}

/// Lines and curves, written as steps with no space that can be spared.
#[derive(Clone, Default)]
pub struct Path {
    text: String,
    /// Where the pen is, in tenths.
    at: [i32; 2],
}

impl Path {
    /// Lifts the pen, and puts it down here.
    pub fn start(&mut self, at: Spot) -> &mut Self {
        self.at = [0, 0];
        self.step("M", &[at])
    }

    pub fn line_to(&mut self, end: Spot) -> &mut Self {
        if [end.x, end.y].map(tenths) == self.at { self } else { self.step("l", &[end]) }
    }

    /// A curve that is drawn toward one spot on its way to another.
    pub fn bend(&mut self, toward: Spot, end: Spot) -> &mut Self {
        self.step("q", &[toward, end])
    }

    /// A cubic Bézier curve, from its first point to its last.
    pub fn curve(&mut self, points: &[Spot; 4]) -> &mut Self {
        self.start(points[0]).step("c", &points[1..])
    }

    /// A stroke through all of these.
    pub fn through(&mut self, spots: &[Spot]) -> &mut Self {
        let [first, second, rest @ ..] = spots else { return self };
        self.text.reserve(spots.len() * 9);
        self.start(*first).step("l", &[*second]);
        rest.iter().fold(self, |path, &next| path.step("", &[next]))
    }

    /// Back to where it last started.
    pub fn close(&mut self) -> &mut Self {
        self.text.push('Z');
        self
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    fn step(&mut self, command: &str, spots: &[Spot]) -> &mut Self {
        self.text.push_str(command);
        let (from, mut follows_a_figure) = (self.at, command.is_empty());
        for spot in spots {
            self.at = [tenths(spot.x), tenths(spot.y)];
            for step in [self.at[0].saturating_sub(from[0]), self.at[1].saturating_sub(from[1])] {
                if follows_a_figure && step >= 0 {
                    self.text.push(' ');
                }
                write_tenths(step, &mut self.text);
                follows_a_figure = true;
            }
        }
        self
    }
}

impl Render for Path {
    fn render_to(&self, text: &mut String) {
        text.push_str(&self.text);
    }
}

pub fn path(spots: &[Spot]) -> Path {
    let mut path = Path::default();
    path.through(spots);
    path
}

pub fn closed_path(spots: &[Spot]) -> Path {
    let mut path = path(spots);
    path.close();
    path
}
