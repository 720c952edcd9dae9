use fracas_dice::Roller;

/// The suite's own seeded chance.
pub(crate) struct Random(Roller);

impl Random {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Roller::new(seed, u64::MAX))
    }

    pub(crate) fn below(&mut self, bound: u32) -> u32 {
        self.0.pick(bound)
    }

    pub(crate) fn between(&mut self, least: u32, most: u32) -> u32 {
        least + self.below(most - least + 1)
    }

    pub(crate) fn chance(&mut self, percent: u32) -> bool {
        self.below(100) < percent
    }

    pub(crate) fn one_of<'a, T>(&mut self, things: &'a [T]) -> &'a T {
        &things[self.below(things.len() as u32) as usize]
    }
}
