//! A study's result as it is shown: words, tables and charts, in no particular medium.

mod chart;
mod html;
mod loss_map;

use fracas_engine::view::LineKind;
use fracas_files::Setting;
use schemars::JsonSchema;
use serde::Serialize;

pub use self::loss_map::LossMap;
use super::wording::Unit;
use crate::estimate::{Delta, Estimate};

/// The styles of [`Presentation::html`], which take their colours from the page round them.
pub const STYLES: &str = include_str!("presentation.css");

pub struct Presentation {
    pub title: String,
    pub blocks: Vec<Block>,
}

pub enum Block {
    Heading(&'static str),
    /// The answer, in a sentence.
    Finding(String),
    Text(String),
    /// Small print.
    Note(String),
    /// The main figures, each under a label.
    Figures(Vec<(&'static str, String)>),
    Table(Table),
    /// It always comes with a table of the same figures, so a terminal can do without it.
    Chart(Chart),
    Histogram(Histogram),
    HeatMap(HeatMap),
    LossMap(LossMap),
    FightLog(FightLog),
    /// The file that was studied.
    Source(String),
}

pub struct Table {
    pub columns: Vec<String>,
    pub rows: Vec<Row>,
}

impl Table {
    /// A column with nothing in it is left out.
    pub(super) fn new(
        columns: impl IntoIterator<Item = impl Into<String>>,
        rows: impl IntoIterator<Item = Row>,
    ) -> Self {
        let mut columns: Vec<String> = columns.into_iter().map(Into::into).collect();
        let mut rows: Vec<Row> = rows.into_iter().collect();
        for column in (1..columns.len()).rev() {
            if rows.iter().all(|row| matches!(row.cells[column], Cell::Empty)) {
                columns.remove(column);
                rows.iter_mut().for_each(|row| drop(row.cells.remove(column)));
            }
        }
        Self { columns, rows }
    }

    /// Whether a column holds plain numbers, which line up on the right.
    pub fn is_numeric(&self, column: usize) -> bool {
        self.rows.iter().any(|row| matches!(row.cells[column], Cell::Number(_)))
    }
}

pub struct Row {
    pub cells: Vec<Cell>,
    /// A word that singles it out.
    pub mark: Option<&'static str>,
    pub(super) button: Option<Button>,
}

impl Row {
    pub(super) fn new(cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { cells: cells.into_iter().collect(), mark: None, button: None }
    }

    pub(super) fn marked(self, mark: Option<&'static str>) -> Self {
        Self { mark, ..self }
    }
}

pub enum Cell {
    Empty,
    Text(String),
    Number(String),
    Bar {
        share: f64,
        text: String,
    },
    /// An interval on a scale from -1 to 1.
    Change {
        low: f64,
        value: f64,
        high: f64,
        significant: bool,
        text: String,
    },
}

impl Cell {
    pub(super) fn chance(chance: Estimate) -> Self {
        Self::Bar { share: chance.value, text: chance.words(Unit::Chance) }
    }

    pub(super) fn count(count: Estimate) -> Self {
        Self::Number(count.words(Unit::Count))
    }

    pub(super) fn change(change: Delta, unit: Unit, reach: f64) -> Self {
        let [low, value, high] =
            [change.by.low, change.by.value, change.by.high].map(|it| it / reach);
        Self::Change { low, value, high, significant: change.significant, text: change.words(unit) }
    }

    /// A scale that holds all of some changes.
    pub(super) fn reach(changes: impl Iterator<Item = Delta>) -> f64 {
        changes.map(|it| it.by.high.max(-it.by.low)).fold(0.01, f64::max)
    }
}

/// What the table offers to do with part of a presentation.
#[derive(Clone, Copy)]
pub(super) enum Button {
    /// Take up the suggestion at this index.
    Use(usize),
    Replay(u64),
}

/// Chances, as lines.
pub struct Chart {
    pub(super) y: &'static str,
    pub(super) x: String,
    /// Numbers are placed by their size, and anything else evenly.
    pub(super) values: Vec<Setting>,
    pub(super) series: Vec<Series>,
    pub(super) target: Option<f64>,
    /// The index of a point to single out.
    pub(super) marked: Option<usize>,
}

impl Chart {
    pub(super) fn new<'a>(
        y: &'static str,
        x: &str,
        values: impl Iterator<Item = &'a Setting>,
    ) -> Self {
        let (x, values) = (x.to_owned(), values.cloned().collect());
        Self { y, x, values, series: Vec::new(), target: None, marked: None }
    }

    pub(super) fn of_wins<'a>(
        x: &str,
        points: impl Iterator<Item = (&'a Setting, Estimate)> + Clone,
    ) -> Self {
        let series = vec![Series::new("", points.clone().map(|point| point.1))];
        Self { series, ..Self::new("Heroes win", x, points.map(|point| point.0)) }
    }

    fn label(&self, index: usize) -> String {
        self.values[index].words()
    }
}

pub(super) struct Series {
    name: String,
    chances: Vec<Estimate>,
}

impl Series {
    pub(super) fn new(name: &str, chances: impl Iterator<Item = Estimate>) -> Self {
        Self { name: name.to_owned(), chances: chances.collect() }
    }
}

pub struct Histogram {
    pub x: &'static str,
    pub y: &'static str,
    /// Each one's label and share.
    pub bars: Vec<(String, f64)>,
}

/// A grid of shares.
pub struct HeatMap {
    pub caption: String,
    pub columns: Vec<String>,
    pub rows: Vec<(String, Vec<Option<f64>>)>,
}

/// One fight, told.
pub struct FightLog {
    pub title: String,
    pub summary: String,
    pub(super) lines: Vec<LogLine>,
    pub(super) untold: usize,
    pub(super) button: Button,
}

#[derive(Clone, Serialize, JsonSchema)]
pub(super) struct LogLine {
    pub(super) kind: LineKind,
    pub(super) text: String,
}
