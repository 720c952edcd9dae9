//! `fracas odds`

use crate::terminal::Failure;

#[derive(clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_: Args) -> Result<(), Failure> {
    Err(Failure::other("`fracas odds` is not built yet"))
}
