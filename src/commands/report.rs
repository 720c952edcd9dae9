//! `fracas report`

use std::io::{self, Write};
use std::path::PathBuf;
use std::slice;

use fracas_engine::spelling::slug;
use fracas_playtest::studies::Study;

use super::study::Options;
use crate::terminal::{Failure, plain};

#[derive(clap::Args)]
#[command(mut_arg("html", |html| html.short('o').visible_alias("out").help(OUT)))]
pub(crate) struct Args {
    /// An encounter file, or the name of a built-in example
    #[arg(value_name = "FILE")]
    file: String,
    #[command(flatten)]
    options: Options,
}

const OUT: &str = "Where to write the page, or - for standard output [default: NAME-report.html, \
    or nowhere with --json]";

pub(crate) fn run(Args { file, mut options }: Args) -> Result<(), Failure> {
    let subject = options.subject(&file)?;
    if options.html.take_if(|path| path.as_os_str() == "-").is_some() {
        if options.json {
            return Err(Failure::input("the page and the JSON cannot both go to standard output"));
        }
        let report = options.study(slice::from_ref(&subject), |runner| runner.report(&subject))?;
        return Ok(writeln!(io::stdout(), "{}", report.present().page())?);
    }
    if options.html.is_none() && !options.json {
        let name = slug(&format!("{} report", subject.draft.name()));
        options.html = Some(PathBuf::from(name + ".html"));
    }
    options.show(&options.study(slice::from_ref(&subject), |runner| runner.report(&subject))?)?;
    if let Some(path) = &options.html {
        writeln!(io::stderr(), "Wrote {}", plain(&path.display().to_string()))?;
    }
    Ok(())
}
