//! How much a file may ask for. `docs/files.md` lists these.

/// The size of an encounter, character, pack or campaign file.
pub const MAX_BYTES: usize = 5 * MEGABYTE;
pub(crate) const MEGABYTE: usize = 1 << 20;
/// Keys, values and punctuation in a file.
pub(crate) const MAX_TOKENS: usize = 600_000;
/// Brackets within brackets, and `use` within `use`.
pub(crate) const DEEPEST: usize = 16;
/// Entries in one list of a pack.
pub(crate) const MAX_ENTRIES: usize = 5_000;
/// Files that one file names, directly or not.
pub(crate) const MAX_FILES: usize = 600;
/// Their size together.
pub(crate) const MAX_NAMED_BYTES: usize = 2 * MAX_BYTES;
/// The memory that spelling out every `use` and `count` may take.
pub(crate) const MAX_SPELLED_OUT: usize = 64 * MEGABYTE;
/// Characters in any other text but a map.
pub(crate) const LONGEST_TEXT: usize = 10_000;
/// Problems listed at once.
pub(crate) const MAX_PROBLEMS: usize = 100;
