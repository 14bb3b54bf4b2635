//! The luck that a map is made with. It is our own, since a seed must give the same map for ever.

pub struct Chance(pub u64);

impl Chance {
    pub fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = [0xbf58_476d_1ce4_e5b9, 0x94d0_49bb_1331_11eb]
            .into_iter()
            .fold(self.0, |bits, by| (bits ^ bits >> 29).wrapping_mul(by));
        ((mixed >> 32) % count as u64) as usize
    }

    /// From `-most` to `most`.
    pub fn within(&mut self, most: i64) -> i64 {
        self.below(most as usize * 2 + 1) as i64 - most
    }

    pub fn pick<T: Copy>(&mut self, from: &[T]) -> T {
        from[self.below(from.len())]
    }

    pub fn shuffled<T>(&mut self, all: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut all = Vec::from_iter(all);
        (1..all.len()).for_each(|last| all.swap(last, self.below(last + 1)));
        all
    }
}
