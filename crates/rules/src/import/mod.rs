//! Creatures from spreadsheets and pasted stat blocks.
