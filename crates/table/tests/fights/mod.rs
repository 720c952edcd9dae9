//! Fights at the table.
