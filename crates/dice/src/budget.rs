//! How much an exact answer may cost, whether it is a roll's odds or a fight's.

/// A limit on work and memory. The default is a few seconds, and about a gigabyte.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Budget(f64);

impl Budget {
    /// A multiple of the default, which may be less than one.
    pub const fn times(multiple: f64) -> Self {
        Self(multiple)
    }

    pub const fn multiple(self) -> f64 {
        self.0
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self::times(1.0)
    }
}
