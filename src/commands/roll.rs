//! `fracas roll`

use crate::terminal::Failure;

#[derive(clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_: Args) -> Result<(), Failure> {
    Err(Failure::other("`fracas roll` is not built yet"))
}
