//! The built-in packs and example encounters.
