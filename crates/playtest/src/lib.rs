//! This crate is internal: use the `fracas` library, whose API is kept.
