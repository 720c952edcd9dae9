//! `fracas grow`

use crate::terminal::Failure;

#[derive(clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_: Args) -> Result<(), Failure> {
    Err(Failure::other("`fracas grow` is not built yet"))
}
