//! `fracas sim`

use std::io::{self, BufWriter, Write};

use anstyle::Style;
use fracas_engine::words::Percent;
use fracas_engine::{Ending, Side};
use fracas_playtest::Decided;
use fracas_playtest::{
    FighterSummary, Plan, Proportion, RoundsSummary, SolveError, Tally, simulate,
};

use super::source::{Loaded, Source};
use crate::terminal;
use crate::terminal::{ACCENT, BAD, BOLD, DIM, Failure, GOOD, NOTE, Progress, bar, padded};

/// The width of a full bar, in columns.
pub(super) const BAR: usize = 30;
const MAX_HISTOGRAM_ROWS: usize = 12;

pub(super) const ENDINGS: [(Ending, &str, Style); 3] = [
    (Ending::Heroes, "Heroes win", GOOD),
    (Ending::Foes, "Foes win", BAD),
    (Ending::Stalemate, "Stalemate", NOTE),
];

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    source: Source,
    /// How many fights to play [default: 100,000, or 10,000 on a map]
    #[arg(short = 'n', long, value_parser = terminal::count(1..=1_000_000_000_000))]
    fights: Option<u64>,
    /// The same seed gives the same result [default: drawn from the system, and shown]
    #[arg(long)]
    seed: Option<u64>,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let Loaded { encounter, draft, .. } = args.source.load()?;
    let plan = Plan {
        fights: args.fights.unwrap_or(if draft.has_map() { 10_000 } else { 100_000 }),
        seed: args.seed.unwrap_or_else(fracas_dice::fresh_seed),
        threads: args.threads.map_or(0, usize::from),
    };
    let progress = Progress::new();
    let tally = simulate(&encounter.start(), &plan, |done| {
        progress.show(done, plan.fights);
        true
    });
    drop(progress);
    let tally = tally.map_err(|error: SolveError| {
        Failure::input(format!("{error}, which `best` tactics need; use `smart` instead"))
    })?;
    if args.json {
        return terminal::print_json(&tally);
    }
    let mut out = BufWriter::new(terminal::out());
    let (name, fights) = (terminal::plain(encounter.name()), counted(plan.fights, "fight"));
    writeln!(out, "{BOLD}{name}{BOLD:#}: {fights}, seed {}\n", plan.seed)?;
    write_endings(&mut out, &tally)?;
    write_decided(&mut out, &tally.decided_by(), 1)?;
    write_length(&mut out, &tally.rounds(), plan.fights)?;
    write_fighters(&mut out, &tally.fighters())?;
    Ok(out.flush()?)
}

fn write_endings(out: &mut impl Write, tally: &Tally) -> io::Result<()> {
    for (ending, label, style) in ENDINGS {
        let Proportion { value, low, high } = tally.chance(ending);
        let (bar, value) = (bar(value, BAR), Percent::new(value, 1));
        let interval =
            format!("95% interval {} to {}", Percent::new(low, 1), Percent::new(high, 1));
        writeln!(out, "{label:<10} {value:>7} {style}{bar}{style:#} {DIM}{interval}{DIM:#}")?;
    }
    Ok(())
}

/// With so many decimal places.
pub(super) fn write_decided(
    out: &mut impl Write,
    decided: &[Decided],
    places: usize,
) -> io::Result<()> {
    if !decided.is_empty() {
        writeln!(out, "\n{BOLD}Decided by{BOLD:#}")?;
    }
    decided.iter().try_for_each(|it| {
        writeln!(
            out,
            "{:>width$}  {}",
            Percent::new(it.chance, places),
            terminal::plain(&it.text),
            width = places + 6
        )
    })
}

fn write_length(out: &mut impl Write, length: &RoundsSummary, fights: u64) -> io::Result<()> {
    let RoundsSummary { mean, median, shortest, longest, counts, .. } = length;
    let summary = format!("mean {mean:.1}, median {median}, from {shortest} to {longest}");
    writeln!(out, "\n{BOLD}Rounds{BOLD:#}: {summary}")?;
    let rows = histogram(counts, fights);
    let tallest = rows.iter().map(|row| row.1).max().unwrap_or(1);
    for (rounds, count) in rows {
        let share = Percent::new(count as f64 / fights as f64, 1);
        let bar = bar(count as f64 / tallest as f64, BAR);
        writeln!(out, "{rounds:>10} {share:>7} {ACCENT}{}{ACCENT:#}", bar.trim_end())?;
    }
    Ok(())
}

/// Rows of equal spans of rounds, with the longest hundredth of the fights gathered in a last one.
fn histogram(counts: &[u64], fights: u64) -> Vec<(String, u64)> {
    let shortest = counts.iter().position(|&count| count > 0).unwrap_or(0);
    let from = |round: usize| counts[round..].iter().sum::<u64>();
    let tail = (shortest..counts.len()).find(|&round| from(round) <= fights / 100);
    let tail = tail.unwrap_or(counts.len());
    let span = (tail - shortest).div_ceil(MAX_HISTOGRAM_ROWS).max(1);
    let row = |first: usize| {
        let last = (first + span).min(counts.len()) - 1;
        match first {
            _ if first == last && last + 1 == counts.len() => (first.to_string(), from(first)),
            _ if first >= tail => (format!("{first}+"), from(first)),
            _ if first == last => (first.to_string(), counts[first]),
            _ => (format!("{first}-{last}"), from(first) - from(last + 1)),
        }
    };
    (shortest..counts.len().min(tail + span)).step_by(span).map(row).collect()
}

/// Its title, whether it is shown, and a fighter's cell.
type Column<'a> = (&'a str, bool, &'a dyn Fn(&FighterSummary) -> String);

/// A column is shown only if it has something to say of somebody.
fn write_fighters(out: &mut impl Write, fighters: &[FighterSummary]) -> io::Result<()> {
    let any = |test: fn(&FighterSummary) -> bool| fighters.iter().any(test);
    let columns: [Column; 6] = [
        ("Flees", any(|it| it.flees > 0.0), &|it| Percent::new(it.flees, 1).to_string()),
        ("Tamed", any(|it| it.tamed > 0.0), &|it| Percent::new(it.tamed, 1).to_string()),
        ("Deals", true, &|it| format!("{:.1}", it.damage_dealt)),
        ("Takes", true, &|it| format!("{:.1}", it.damage_taken)),
        ("Figures left", any(|it| it.figures != 1), &|it| match it.figures {
            0 => format!("{:.1}", it.figures_left),
            1 => "-".to_owned(),
            figures => format!("{:.1} of {figures}", it.figures_left),
        }),
        ("Fled", any(|it| it.figures > 1 && it.figures_fled > 0.0), &|it| match it.figures {
            1 => "-".to_owned(),
            _ => format!("{:.1}", it.figures_fled),
        }),
    ];
    let (mut heading, mut cells) = (String::new(), vec![String::new(); fighters.len()]);
    for (title, _, cell) in columns.into_iter().filter(|column| column.1) {
        let texts: Vec<_> = fighters.iter().map(cell).collect();
        let width = terminal::widest(texts.iter().map(String::as_str).chain([title]));
        heading += &format!("  {title:>width$}");
        cells.iter_mut().zip(texts).for_each(|(row, text)| *row += &format!("  {text:>width$}"));
    }
    let rows = fighters.iter().zip(cells).map(|(it, more)| (&*it.name, it.side, it.falls, more));
    write_falls(out, &heading, &rows.collect::<Vec<_>>())
}

/// Each fighter's name, side and chance of falling, and any more cells to follow them.
pub(super) fn write_falls(
    out: &mut impl Write,
    more_headings: &str,
    rows: &[(&str, Side, f64, String)],
) -> io::Result<()> {
    const WIDTH: usize = BAR / 2;
    let names = terminal::widest(rows.iter().map(|row| row.0)).max(10);
    let heading = format!("{:<names$} {:>7} {:WIDTH$}{more_headings}", "Fighter", "Falls", "");
    writeln!(out, "\n{BOLD}{}{BOLD:#}", heading.trim_end())?;
    for (name, side, falls, more) in rows {
        let style = if *side == Side::Heroes { GOOD } else { BAD };
        let (name, share, bar) = (padded(name, names), Percent::new(*falls, 1), bar(*falls, WIDTH));
        let bar = if more.is_empty() { bar.trim_end() } else { &bar };
        writeln!(out, "{name} {share:>7} {style}{bar}{style:#}{more}")?;
    }
    Ok(())
}

/// "1 fight", or "200,000 fights".
pub(super) fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", indicatif::HumanCount(count), if count == 1 { "" } else { "s" })
}
