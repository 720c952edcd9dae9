//! `fracas solve`

use std::io::{self, BufWriter, Write};
use std::time::{Duration, Instant};

use fracas_engine::words::Percent;
use fracas_playtest::{Budget, Fractions, Solution, SolveError, solve, solve_fractions};

use super::sim::{BAR, ENDINGS, counted, write_decided, write_falls};
use super::source::Source;
use crate::terminal;
use crate::terminal::{BOLD, Failure, bar};

/// The budget counts work, but can only guess what tactics cost. This bounds the wait regardless.
const PATIENCE: Duration = Duration::from_secs(9);

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    source: Source,
    /// Give exact fractions too, which only a small fight allows
    #[arg(long)]
    fractions: bool,
    /// Allow this many times the usual work and memory
    #[arg(long, value_name = "TIMES", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    budget: u32,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let encounter = args.source.load()?.encounter;
    let (position, budget) = (encounter.start(), Budget::times(args.budget.into()));
    let solver = if args.fractions { solve_fractions } else { solve };
    let began = Instant::now();
    let go_on = || began.elapsed() < PATIENCE * args.budget;
    let solution = solver(&position, budget, go_on).map_err(|_| {
        let error = SolveError::OverBudget;
        let floats = if args.fractions { "leave out --fractions, " } else { "" };
        let (file, more) = (&args.source.file, args.budget.saturating_mul(4));
        Failure::input(format!(
            "{error}\nEstimate it with `fracas sim {file}`, {floats}or try --budget {more}."
        ))
    })?;
    if args.json {
        return terminal::print_json(&solution);
    }
    let mut out = BufWriter::new(terminal::out());
    write(&mut out, &terminal::plain(encounter.name()), &solution)?;
    Ok(out.flush()?)
}

fn write(out: &mut impl Write, name: &str, solution: &Solution) -> io::Result<()> {
    let states = counted(solution.states as u64, "state");
    writeln!(out, "{BOLD}{name}{BOLD:#}: solved exactly, over {states}\n")?;
    for (ending, label, style) in ENDINGS {
        let chance = solution.chance(ending);
        let (value, bar) = (Percent::new(chance, 4), bar(chance, BAR));
        let bar = if chance > 0.0 {
            format!(" {style}{}{style:#}", bar.trim_end())
        } else {
            String::new()
        };
        writeln!(out, "{label:<10} {value:>9}{bar}")?;
    }
    write_decided(out, &solution.decided_by, 4)?;
    match solution.rounds {
        Some(rounds) => writeln!(out, "\n{BOLD}Rounds{BOLD:#}: mean {rounds:.3}")?,
        None => writeln!(out, "\n{BOLD}Rounds{BOLD:#}: it might never end")?,
    }
    let rows = solution.fighters.iter().map(|it| (&*it.name, it.side, it.falls, String::new()));
    write_falls(out, "", &rows.collect::<Vec<_>>())?;
    solution.fractions.iter().try_for_each(|fractions| write_fractions(out, fractions))
}

fn write_fractions(out: &mut impl Write, fractions: &Fractions) -> io::Result<()> {
    writeln!(out, "\n{BOLD}Fractions{BOLD:#}")?;
    for (ending, label, _) in ENDINGS {
        writeln!(out, "{label:<10} {}", fractions.chance(ending))?;
    }
    fractions.rounds.iter().try_for_each(|rounds| writeln!(out, "{:<10} {rounds}", "Rounds"))
}
