//! A presentation in the terminal.

use std::io::{self, Write};

use anstyle::Style;
use fracas_engine::words::Percent;
use fracas_playtest::studies::presentation::{
    Block, Cell, HeatMap, Histogram, Presentation, Table,
};

use crate::terminal::{ACCENT, BOLD, DIM, bar, padded, plain, widest};

const PROSE: usize = 96;
const BAR: usize = 20;
/// Columns to each side of a whisker's zero.
const WHISKER: f64 = 8.0;
const SHADES: [&str; 5] = [" ", "░", "▒", "▓", "█"];

pub(super) fn write(out: &mut impl Write, presentation: &Presentation) -> io::Result<()> {
    prose(out, &presentation.title, BOLD)?;
    let mut after_grid = true;
    for block in &presentation.blocks {
        let is_grid = matches!(
            block,
            Block::Table(_) | Block::Histogram(_) | Block::HeatMap(_) | Block::Figures(_)
        );
        if matches!(block, Block::Chart(_) | Block::LossMap(_) | Block::Source(_)) {
            continue;
        }
        if after_grid || is_grid || matches!(block, Block::Heading(_)) {
            writeln!(out)?;
        }
        after_grid = is_grid;
        match block {
            Block::Heading(text) => prose(out, text, BOLD.underline())?,
            Block::Finding(text) => prose(out, text, BOLD)?,
            Block::Text(text) => prose(out, text, Style::new())?,
            Block::Note(text) => prose(out, text, DIM)?,
            Block::FightLog(tale) => {
                prose(out, &format!("{}. {}", tale.title, tale.summary), Style::new())?
            }
            Block::Figures(figures) => {
                let width = widest(figures.iter().map(|figure| figure.0));
                for (label, figure) in figures {
                    writeln!(out, "{label:width$}  {BOLD}{figure}{BOLD:#}")?;
                }
            }
            Block::Table(table) => write_table(out, table)?,
            Block::Histogram(histogram) => write_histogram(out, histogram)?,
            Block::HeatMap(heat) => write_heat(out, heat)?,
            Block::Chart(_) | Block::LossMap(_) | Block::Source(_) => {}
        }
    }
    Ok(())
}

fn prose(out: &mut impl Write, text: &str, style: Style) -> io::Result<()> {
    // A key is not broken at its hyphens.
    let options =
        textwrap::Options::new(PROSE).word_splitter(textwrap::WordSplitter::NoHyphenation);
    writeln!(out, "{style}{}{style:#}", textwrap::fill(&plain(text), options))
}

fn on_right(text: &str, width: usize) -> String {
    format!("{}{}", " ".repeat(width.saturating_sub(widest([text]))), plain(text))
}

fn write_table(out: &mut impl Write, table: &Table) -> io::Result<()> {
    let mut lines = vec![String::new(); table.rows.len() + 1];
    for (index, title) in table.columns.iter().enumerate() {
        let cells = || table.rows.iter().map(|row| &row.cells[index]);
        // Figures line up, whether or not they have a margin.
        let margins = widest(cells().map(|cell| parts(words(cell)).1));
        let figures = widest(cells().map(|cell| parts(words(cell)).0));
        let aligned =
            |text: &str| on_right(parts(text).0, figures) + &padded(parts(text).1, margins);
        let draw = |cell: &Cell| match *cell {
            Cell::Bar { share, ref text } => {
                format!("{} {}", aligned(text), bar(share, BAR))
            }
            Cell::Change { low, value, high, significant, ref text } => {
                format!("{} {}", aligned(text), whisker([low, value, high], significant))
            }
            Cell::Number(ref text) => aligned(text),
            Cell::Empty | Cell::Text(_) => words(cell).replace('\n', " "),
        };
        let column: Vec<String> = [title.clone()].into_iter().chain(cells().map(draw)).collect();
        let width = widest(column.iter().map(String::as_str));
        let align = if table.is_numeric(index) { on_right } else { padded };
        for (line, text) in lines.iter_mut().zip(&column) {
            line.extend([&align(text, width), "  "]);
        }
    }
    writeln!(out, "{DIM}{}{DIM:#}", lines[0].trim_end())?;
    lines[1..].iter().zip(&table.rows).try_for_each(|(line, row)| match row.mark {
        Some(mark) => writeln!(out, "{ACCENT}{line}◀ {mark}{ACCENT:#}"),
        None => writeln!(out, "{}", line.trim_end()),
    })
}

/// A figure, and its margin.
fn parts(text: &str) -> (&str, &str) {
    text.split_at(text.find(" ±").unwrap_or(text.len()))
}

fn words(cell: &Cell) -> &str {
    match cell {
        Cell::Empty => "",
        Cell::Text(text)
        | Cell::Number(text)
        | Cell::Bar { text, .. }
        | Cell::Change { text, .. } => text,
    }
}

/// An interval about zero. Its dot is hollow if it is noise.
fn whisker(ends: [f64; 3], significant: bool) -> String {
    let [low, value, high] = ends.map(|end| (end * WHISKER).round() as i32);
    let letter = |at: i32| match (at, (low..=high).contains(&at)) {
        _ if at == value && significant => '●',
        _ if at == value => '○',
        (0, true) => '┼',
        (0, false) => '│',
        (_, true) => '─',
        (_, false) => ' ',
    };
    (-WHISKER as i32..=WHISKER as i32).map(letter).collect()
}

fn write_histogram(out: &mut impl Write, Histogram { x, y, bars }: &Histogram) -> io::Result<()> {
    let width = widest(bars.iter().map(|bar| bar.0.as_str()).chain([*x]));
    let tallest = bars.iter().map(|bar| bar.1).fold(0.0, f64::max);
    writeln!(out, "{DIM}{x:>width$}  {y}{DIM:#}")?;
    bars.iter().try_for_each(|(label, share)| {
        let (percent, bar) = (Percent::plain(*share, 1), bar(share / tallest, 2 * BAR));
        let line = format!("{label:>width$}  {percent:>6} {bar}");
        writeln!(out, "{}", line.trim_end())
    })
}

fn write_heat(
    out: &mut impl Write,
    HeatMap { caption, columns, rows }: &HeatMap,
) -> io::Result<()> {
    prose(out, caption, DIM)?;
    let names = widest(rows.iter().map(|row| row.0.as_str()));
    let width = widest(columns.iter().map(String::as_str)).max(3) + 1;
    let titles: String = columns.iter().map(|title| on_right(title, width) + "  ").collect();
    writeln!(out, "{DIM}{}{}{DIM:#}", padded("", names), titles.trim_end())?;
    rows.iter().try_for_each(|(name, shares)| {
        let cell = |share: &Option<f64>| match share {
            Some(share) => {
                let shade = SHADES[(share.clamp(0.0, 1.0) * 4.0).round() as usize];
                format!("{:width$.0}{shade}{shade}", share * 100.0)
            }
            None => on_right("–", width) + "  ",
        };
        let line = on_right(name, names) + &shares.iter().map(cell).collect::<String>();
        writeln!(out, "{}", line.trim_end())
    })
}
