//! The designer's tools.
