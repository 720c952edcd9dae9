//! Odds as a table with a histogram.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use fracas_dice::{Odds, Outcome};
use fracas_engine::words::Percent;

use crate::terminal::{ACCENT, BOLD, DIM, bar, padded, widest};

/// Past this many totals, each unlikely tail shares a row.
const FEW_ROWS: usize = 40;
/// Past this many, neighbours share rows too.
const MANY_ROWS: usize = 100;
/// The least chance that does not round to 0.00%.
const VISIBLE: f64 = 0.00005;
/// A fraction of up to this many characters is shown without being asked for.
const SHORT: usize = 21;
const HEADINGS: &str = "   Chance At least  At most";

/// The totals that one row stands for.
type Row = RangeInclusive<i64>;

pub(super) fn write(
    out: &mut impl Write,
    rolls: &[Odds],
    all: bool,
    fractions: bool,
) -> io::Result<()> {
    let names = widest(rolls.iter().map(|odds| &*odds.expression));
    rolls.iter().try_for_each(|odds| write_summary(out, odds, names))?;
    let rows = rows(rolls, all || fractions);
    let shared = rows.iter().any(|row| row.start() != row.end());
    let chances = rolls.iter().flat_map(|odds| rows.iter().map(|row| chance(within(odds, row))));
    let tallest = chances.fold(0.0, f64::max);
    let short = |each: &Outcome| each.fraction.to_string().len() <= SHORT;
    let fractions =
        fractions || (!shared && rolls.len() == 1 && rolls[0].outcomes.iter().all(short));

    let first = rows.iter().map(|row| label(row).len()).fold("Total".len(), usize::max);
    let bars = if rolls.len() == 1 { 24 } else { 8 };
    writeln!(out)?;
    if rolls.len() > 1 {
        let title = |odds: &Odds| padded(&odds.expression, HEADINGS.len() + bars + 1) + " ";
        let titles: String = rolls.iter().map(title).collect();
        writeln!(out, "{:first$}   {BOLD}{}{BOLD:#}", "", titles.trim_end())?;
    }
    let headings = format!("{HEADINGS}  {:bars$}", "").repeat(rolls.len())
        + if fractions { "  Exactly" } else { "" };
    writeln!(out, "{DIM}{:>first$}{}{DIM:#}", "Total", headings.trim_end())?;

    for row in &rows {
        write!(out, "{:>first$}", label(row))?;
        for (index, odds) in rolls.iter().enumerate() {
            let parts = [row.clone(), *row.start()..=i64::MAX, i64::MIN..=*row.end()];
            let [here, above, below] = parts.map(|part| within(odds, &part));
            let at_least = percent(odds, above, above.first().map_or(0.0, |each| each.at_least));
            let at_most = percent(odds, below, below.last().map_or(0.0, |each| each.at_most));
            write!(out, "{:>9}{at_least:>9}{at_most:>9}", percent(odds, here, chance(here)))?;
            let bar = bar(chance(here) / tallest, bars);
            let ends_line = !fractions && index + 1 == rolls.len();
            match if ends_line { bar.trim_end() } else { &bar } {
                "" => {}
                bar => write!(out, "  {ACCENT}{bar}{ACCENT:#}")?,
            }
        }
        for odds in rolls.iter().filter(|_| fractions) {
            match within(odds, row) {
                [only] => write!(out, "  {}", only.fraction)?,
                _ => write!(out, "  0")?,
            }
        }
        writeln!(out)?;
    }
    if shared {
        writeln!(out, "{DIM}Some rows hold several totals. --all lists each.{DIM:#}")?;
    }
    Ok(())
}

fn write_summary(out: &mut impl Write, odds: &Odds, width: usize) -> io::Result<()> {
    let Odds { expression, mean, spread, median, .. } = odds;
    let exact = odds.mean_fraction.as_ref().map(ToString::to_string);
    let exact = exact.filter(|text| text.len() <= SHORT && !text.ends_with("/1"));
    let exact = exact.map(|text| format!(" ({text})")).unwrap_or_default();
    let name = padded(expression, width);
    writeln!(
        out,
        "{BOLD}{name}{BOLD:#}  mean {mean:.2}{exact}, spread {spread:.2}, median {median}"
    )
}

fn rows(rolls: &[Odds], all: bool) -> Vec<Row> {
    let outcomes = || rolls.iter().flat_map(|odds| &odds.outcomes);
    let mut totals: Vec<_> = outcomes().map(|each| each.value).collect();
    totals.sort();
    totals.dedup();
    if all || totals.len() <= FEW_ROWS {
        return totals.into_iter().map(|total| total..=total).collect();
    }
    let likely = outcomes().filter(|each| each.at_least.min(each.at_most) >= VISIBLE);
    let (low, high) = likely.fold((i64::MAX, i64::MIN), |(low, high), each| {
        (low.min(each.value), high.max(each.value))
    });
    let (below, rest) = totals.split_at(totals.partition_point(|&total| total < low));
    let (middle, above) = rest.split_at(rest.partition_point(|&total| total <= high));
    let step = if middle.len() <= MANY_ROWS { 1 } else { (high - low) / FEW_ROWS as i64 + 1 };
    let middle = middle.chunk_by(|left, right| (left - low) / step == (right - low) / step);
    let groups = [below].into_iter().chain(middle).chain([above]);
    groups.filter_map(|group| Some(*group.first()?..=*group.last()?)).collect()
}

fn label(row: &Row) -> String {
    match (row.start(), row.end()) {
        (first, last) if first == last => first.to_string(),
        (first, last) => format!("{first} to {last}"),
    }
}

fn within<'a>(odds: &'a Odds, row: &Row) -> &'a [Outcome] {
    let start = odds.outcomes.partition_point(|each| each.value < *row.start());
    &odds.outcomes[start..odds.outcomes.partition_point(|each| each.value <= *row.end())]
}

fn chance(outcomes: &[Outcome]) -> f64 {
    outcomes.iter().fold(0.0, |sum, each| sum + each.probability)
}

/// The chance of some of a roll's outcomes, never rounded to impossible or to certain.
fn percent(odds: &Odds, some: &[Outcome], chance: f64) -> String {
    match chance {
        _ if some.is_empty() => "·".to_owned(),
        _ if some.len() == odds.outcomes.len() && odds.unexplored.is_none() => "100%".to_owned(),
        _ => Percent::uncertain(chance, 2).to_string(),
    }
}
