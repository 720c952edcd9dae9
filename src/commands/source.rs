//! Where commands get their encounters and characters: files, or built-in examples.
