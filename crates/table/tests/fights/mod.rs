//! Playing: fights and the dice tray.

mod advice;
mod aftermath;
mod faults;
mod leaks;
mod orders;
mod scene;
mod tray;
