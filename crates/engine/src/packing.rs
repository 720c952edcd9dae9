//! Small fields, side by side in one word.
//!
//! The solver keys a state by what its `Hash` writes, so a few words make it quicker and smaller
//! than a write for each field.

/// Packs values into the given numbers of bits.
#[inline(always)]
pub fn pack<const N: usize>(fields: [(u32, u32); N]) -> u64 {
    debug_assert!(fields.iter().map(|field| field.1).sum::<u32>() <= u64::BITS);
    fields.into_iter().fold(0, |word, (value, bits)| {
        debug_assert!(u64::from(value) >> bits == 0);
        word << bits | u64::from(value)
    })
}
