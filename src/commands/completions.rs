//! `fracas completions`

use std::io::{self, Write};
use std::path::PathBuf;

use clap::CommandFactory;
use clap_complete::Shell;

use super::Cli;
use crate::terminal::Failure;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The shell to complete for
    #[arg(required_unless_present = "man", conflicts_with = "man")]
    shell: Option<Shell>,
    /// Write the manual pages into this folder instead
    #[arg(long, value_name = "FOLDER")]
    man: Option<PathBuf>,
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    if let Some(folder) = &args.man {
        let written = std::fs::create_dir_all(folder);
        let written = written.and_then(|()| clap_mangen::generate_to(Cli::command(), folder));
        let cannot = |error| format!("cannot write in {}: {error}", folder.display());
        written.map_err(|error| Failure::other(cannot(error)))?;
    }
    if let Some(shell) = args.shell {
        // The generator panics if a write fails, as it does on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut Cli::command(), "fracas", &mut script);
        io::stdout().write_all(&script)?;
    }
    Ok(())
}
