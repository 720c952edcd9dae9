//! `fracas odds`

mod chart;

use std::io::{self, BufWriter, Write};

use fracas_dice::{Budget, Odds, Outcome, Unexplored};

use super::roll::{NOTATION, explain, parse};
use crate::terminal::{self, Failure};

#[derive(clap::Args)]
#[command(after_help = NOTATION)]
pub(crate) struct Args {
    /// The roll, such as 4d6kh3+2. Quote it if it has any of > < ( { [ # ! *
    #[arg(allow_hyphen_values = true)]
    dice: String,
    /// Other rolls, to show beside it
    more: Vec<String>,
    /// Give every total a row, however many there are
    #[arg(long)]
    all: bool,
    /// Show every exact fraction, however long
    #[arg(long)]
    fractions: bool,
    /// Allow this many times the usual work and memory
    #[arg(long, value_name = "TIMES", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    budget: u32,
    /// Print CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print JSON: an object, or a list of them for several rolls
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let texts = rejoin(args.dice, args.more);
    let budget = Budget::times(f64::from(args.budget) / texts.len() as f64);
    let odds_of = |text: &String| parse(text)?.odds(budget).map_err(|error| explain(text, error));
    let rolls = texts.iter().map(odds_of).collect::<Result<Vec<_>, _>>()?;
    if args.json {
        return match rolls.as_slice() {
            [only] => terminal::print_json(only),
            several => terminal::print_json(&several),
        };
    }
    let mut out = BufWriter::new(terminal::out());
    if args.csv {
        write_csv(&mut out, &rolls)?;
        write_unexplored(&mut io::stderr(), &rolls)?;
    } else {
        chart::write(&mut out, &rolls, args.all, args.fractions)?;
        write_unexplored(&mut out, &rolls)?;
    }
    Ok(out.flush()?)
}

/// Puts back together what the shell has split, as in `fracas odds 2d6 + 3`.
fn rejoin(first: String, more: Vec<String>) -> Vec<String> {
    const OPERATORS: [char; 4] = ['+', '-', '*', '/'];
    const COMMANDS: [&str; 4] = ["/r", "/roll", "!r", "!roll"];
    let mut texts = vec![first];
    for word in more {
        let continues = word == "-" || word.starts_with(['+', '*', '/', '[', '#']);
        let is_open = |text: &str| text.ends_with(OPERATORS) || COMMANDS.contains(&text);
        match texts.last_mut() {
            Some(last) if continues || is_open(last) => last.extend([" ", &word]),
            _ => texts.push(word),
        }
    }
    texts
}

fn write_csv(out: &mut impl Write, rolls: &[Odds]) -> io::Result<()> {
    const HEADINGS: [&str; 7] =
        ["expression", "value", "probability", "numerator", "denominator", "at_least", "at_most"];
    let mut csv = csv::Writer::from_writer(out);
    csv.write_record(HEADINGS)?;
    for Odds { expression, outcomes, .. } in rolls {
        // A spreadsheet would take a leading sign for a formula, and 1/6 for a date.
        let guard = if expression.starts_with(['+', '-']) { "'" } else { "" };
        for Outcome { value, probability, fraction, at_least, at_most, .. } in outcomes {
            let fraction = fraction.to_string();
            let [chance, at_least, at_most] =
                [probability, at_least, at_most].map(|it| format!("{it:?}"));
            let opening = [format!("{guard}{expression}"), value.to_string(), chance];
            let parts = fraction.split('/').map(str::to_owned);
            csv.write_record(opening.into_iter().chain(parts).chain([at_least, at_most]))?;
        }
    }
    csv.flush()
}

fn write_unexplored(out: &mut impl Write, rolls: &[Odds]) -> io::Result<()> {
    for Odds { expression, unexplored, .. } in rolls {
        if let Some(Unexplored { depth, probability, .. }) = unexplored {
            writeln!(
                out,
                "\n{expression} was followed to a depth of {depth} explosions. \
                 A probability of {probability:.1e} lies past that."
            )?;
        }
    }
    Ok(())
}
