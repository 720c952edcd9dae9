//! `fracas solve`

use crate::terminal::Failure;

#[derive(clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_: Args) -> Result<(), Failure> {
    Err(Failure::other("`fracas solve` is not built yet"))
}
