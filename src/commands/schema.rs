//! `fracas schema`

use crate::terminal::Failure;

#[derive(clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_: Args) -> Result<(), Failure> {
    Err(Failure::other("`fracas schema` is not built yet"))
}
