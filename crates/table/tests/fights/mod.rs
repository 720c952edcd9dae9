//! Playing: fights and the dice tray.

mod advice;
mod aftermath;
mod effects;
mod exploring;
mod faults;
mod fog;
mod leaks;
mod news;
mod numbers;
mod orders;
mod paired;
mod pointing;
mod scene;
mod tray;
