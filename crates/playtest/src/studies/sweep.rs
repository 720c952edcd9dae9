//! Every value of one or two keys: a line or a heat map.

use fracas_files::Setting;
use schemars::JsonSchema;
use serde::Serialize;

use super::presentation::{Block, Cell, Chart, HeatMap, Presentation, Row, Table};
use super::subject::Subject;
use super::variable::{POINTS, Variable};
use super::wording::{Unit, grouped, method};
use super::{Error, Result, Runner, Study, refuse};
use crate::forecast::Forecast;

/// The most values of a range along each side of a heat map, unless it is asked for more.
const SIDE: u64 = 12;
const MAX_CELLS: usize = 2500;

#[derive(Serialize, JsonSchema)]
pub struct Sweep {
    name: String,
    axes: Vec<Axis>,
    /// For each value of the first axis in turn, every value of the second.
    pub(super) points: Vec<SweepPoint>,
    fights: u64,
    seed: u64,
}

#[derive(Serialize, JsonSchema)]
struct Axis {
    vary: String,
    /// That key in words.
    label: String,
    values: Vec<Setting>,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct SweepPoint {
    /// One for each axis.
    pub(super) values: Vec<Setting>,
    #[serde(flatten)]
    pub(super) forecast: Option<Forecast>,
    /// Why these values give no legal encounter.
    #[serde(skip_serializing_if = "Option::is_none")]
    skipped: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    warning: Option<String>,
}

impl Runner<'_> {
    pub fn sweep(self, subject: &Subject, variables: &[Variable]) -> Result<Sweep> {
        let most = match variables {
            [_] => POINTS,
            [one, other] if one.path == other.path => return refuse("vary two different things"),
            [_, _] => SIDE,
            _ => return refuse("a sweep varies one thing or two"),
        };
        let axis = |variable: &Variable| Axis {
            vary: variable.path.clone(),
            label: variable.label.clone(),
            values: variable.listed(most),
        };
        let axes: Vec<Axis> = variables.iter().map(axis).collect();
        let grid = axes.iter().fold(vec![Vec::new()], |grid: Vec<Vec<Setting>>, axis| {
            let longer = |values: &Vec<Setting>| {
                axis.values
                    .iter()
                    .map(|it| [&values[..], std::slice::from_ref(it)].concat())
                    .collect::<Vec<_>>()
            };
            grid.iter().flat_map(longer).collect()
        });
        if grid.len() > MAX_CELLS {
            return refuse(format!("a heat map holds {MAX_CELLS} cells at most"));
        }
        let (count, mut points) = (grid.len(), Vec::new());
        for (index, values) in grid.into_iter().enumerate() {
            let changed = variables
                .iter()
                .zip(&values)
                .try_fold(subject.clone(), |subject, (variable, value)| {
                    subject.with(&variable.path, &value.to_string())
                });
            let encounter = changed.and_then(|subject| subject.encounter());
            let warning = encounter.as_ref().ok().and_then(|it| subject.new_warning(it));
            let (forecast, skipped) = match encounter {
                Ok(encounter) => (Some(self.part(index, count).forecast(&encounter)?), None),
                Err(error) => (None, Some(error.to_string())),
            };
            points.push(SweepPoint { values, forecast, skipped, warning });
        }
        if points.iter().all(|point| point.forecast.is_none()) {
            return Err(Error::Refused(points.swap_remove(0).skipped.unwrap_or_default()));
        }
        let name = subject.name().to_owned();
        Ok(Sweep { name, axes, points, fights: self.fights, seed: self.seed })
    }
}

impl Sweep {
    fn measured(&self) -> impl Iterator<Item = (&[Setting], &Forecast)> + Clone {
        self.points.iter().filter_map(|point| Some((&point.values[..], point.forecast.as_ref()?)))
    }

    fn line(&self, axis: &Axis) -> Vec<Block> {
        let points = self.measured().map(|(values, forecast)| (&values[0], forecast.heroes));
        let rows = self.measured().map(|(values, it)| {
            let counts = [it.rounds, it.heroes_fallen, it.foes_fallen].map(Cell::count);
            Row::new(
                [Cell::Number(values[0].words()), Cell::chance(it.heroes)]
                    .into_iter()
                    .chain(counts),
            )
        });
        let columns = [&axis.label, "Heroes win", "Rounds", "Heroes fallen", "Foes fallen"];
        vec![
            Block::Chart(Chart::of_wins(&axis.label, points)),
            Block::Table(Table::new(columns, rows)),
            Block::Note(method(
                self.measured().flat_map(|it| it.1.figures()),
                self.fights,
                self.seed,
            )),
        ]
    }

    fn heat_map(&self, down: &Axis, across: &Axis) -> Vec<Block> {
        let chance = |point: &SweepPoint| point.forecast.map(|forecast| forecast.heroes.value);
        let rows = down.values.iter().zip(self.points.chunks(across.values.len()));
        let heat = HeatMap {
            caption: format!(
                "The heroes' wins in 100, by {} (down) and {} (across)",
                down.label, across.label
            ),
            columns: across.values.iter().map(Setting::words).collect(),
            rows: rows
                .map(|(value, row)| (value.words(), row.iter().map(chance).collect()))
                .collect(),
        };
        let wins = self.measured().map(|(_, forecast)| forecast.heroes);
        let margin = wins.clone().map(|it| it.margin).fold(0.0, f64::max);
        let note = match margin > 0.0 {
            true => format!(
                "{} the cells are simulated: {} fights each, seed {}, good to ±{:.1} points (95%).",
                if wins.clone().any(|it| it.exact) { "Some of" } else { "All" },
                grouped(self.fights),
                self.seed,
                margin * 100.0
            ),
            false => method(wins, self.fights, self.seed),
        };
        vec![Block::HeatMap(heat), Block::Note(note)]
    }

    fn finding(&self) -> Option<String> {
        let by_wins =
            |a: &(_, &Forecast), b: &(_, &Forecast)| a.1.heroes.value.total_cmp(&b.1.heroes.value);
        let words = |(values, forecast): (&[Setting], &Forecast)| {
            let values: Vec<_> = values.iter().map(Setting::words).collect();
            format!("{} (at {})", forecast.heroes.words(Unit::Chance), values.join(", "))
        };
        let (least, most) = (self.measured().min_by(by_wins)?, self.measured().max_by(by_wins)?);
        Some(format!("The heroes win from {} to {}.", words(least), words(most)))
    }
}

impl Study for Sweep {
    fn present(&self) -> Presentation {
        let mut blocks = Vec::from_iter(self.finding().map(Block::Finding));
        blocks.extend(match &self.axes[..] {
            [down, across] => self.heat_map(down, across),
            axes => self.line(&axes[0]),
        });
        let skipped = self.points.iter().find_map(|point| point.skipped.as_ref());
        blocks.extend(skipped.map(|why| Block::Note(format!("Some values were left out: {why}."))));
        blocks.extend(self.points.iter().find_map(|point| {
            let values: Vec<_> = point.values.iter().map(Setting::words).collect();
            Some(Block::Text(format!("At {}, {}.", values.join(", "), point.warning.as_ref()?)))
        }));
        let varied: Vec<&str> = self.axes.iter().map(|axis| axis.label.as_str()).collect();
        Presentation { title: format!("{}, by {}", self.name, varied.join(" and ")), blocks }
    }
}
