//! The Fracas side of `scripts/bench`: runs one job, and prints its time and answer as JSON.
//!
//! A new kind of job is an arm in `main`, and a row in `benches/rows.py`.

mod fights;

use std::error::Error;
use std::time::Instant;

use cpu_time::ProcessTime;
use fracas_dice::{Budget, Expression};
use serde_json::{Value, json};

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> Outcome<()> {
    // Cargo passes flags of its own to every benchmark.
    let args: Vec<_> = std::env::args().skip(1).filter(|arg| !arg.starts_with("--")).collect();
    let report = match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => json!("Run scripts/bench, which times these jobs beside their peers."),
        ["odds", dice] => odds(dice)?,
        ["solve", fight] => fights::solve(fight)?,
        ["fractions", fight] => fights::fractions(fight)?,
        ["sim", fight, fights, ref settings @ ..] => fights::sim(fight, fights.parse()?, settings)?,
        _ => return Err(format!("there is no job `{}`", args.join(" ")).into()),
    };
    println!("{report}");
    Ok(())
}

/// Times `work` alone. The answer is a map from names to floats, or to exact text.
fn timed<T>(work: impl FnOnce() -> Outcome<T>, answer: impl FnOnce(T) -> Value) -> Outcome<Value> {
    let (wall, cpu) = (Instant::now(), ProcessTime::now());
    let result = work()?;
    let (cpu, wall) = (cpu.elapsed().as_secs_f64(), wall.elapsed().as_secs_f64());
    Ok(json!({"cpu": cpu, "wall": wall, "megabytes": peak_megabytes(), "answer": answer(result)}))
}

/// The most memory that the process has held, where the system says.
fn peak_megabytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let peak = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
    Some(peak.parse::<f64>().ok()? * 1024.0 / 1e6)
}

/// The time includes parsing, and reducing every fraction to lowest terms.
fn odds(dice: &str) -> Outcome<Value> {
    timed(
        || Ok(Expression::parse(dice)?.odds(Budget::default())?),
        |odds| {
            let outcomes = odds.outcomes.iter();
            outcomes.map(|each| (each.value.to_string(), each.fraction.to_string())).collect()
        },
    )
}
