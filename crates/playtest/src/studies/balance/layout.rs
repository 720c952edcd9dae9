//! A balance, as it is shown.

use super::{Balance, BalancePoint, FAR, Skipped};
use crate::studies::Study;
use crate::studies::presentation::{Block, Cell, Chart, Presentation, Row, Table};
use crate::studies::wording::{Unit, grouped, method, set_to};

/// A step that moves the chance this much is a cliff.
const CLIFF: f64 = 0.2;

impl Balance {
    /// The steepest single step beside the best value, if it is a cliff.
    fn cliff(&self) -> Option<String> {
        let drop = |pair: &[BalancePoint]| (pair[0].heroes.value - pair[1].heroes.value).abs();
        let is_one_step =
            |pair: &[BalancePoint]| match (pair[0].value.as_u64(), pair[1].value.as_u64()) {
                (Some(one), Some(next)) => one.abs_diff(next) == 1,
                _ => true,
            };
        let beside =
            |pair: &[BalancePoint]| pair.iter().any(|point| point.value == self.best.value);
        let steps = self.curve.windows(2).filter(|pair| is_one_step(pair) && beside(pair));
        let pair =
            steps.filter(|pair| drop(pair) >= CLIFF).max_by(|a, b| drop(a).total_cmp(&drop(b)))?;
        let [from, to] = [&pair[0], &pair[1]].map(|point| point.value.words());
        Some(format!(
            "Mind the cliff: the step from {from} to {to} moves the chance by {:.0} points.",
            drop(pair) * 100.0
        ))
    }
}

impl Study for Balance {
    fn present(&self) -> Presentation {
        let (setting, chance) =
            (set_to(&self.label, &self.best.value), self.best.heroes.words(Unit::Chance));
        let target = self.target.words();
        let finding = match self.reached {
            true => format!("{setting} gives the heroes {chance}, the nearest to {target}."),
            false => format!("Nothing gives {target}. The nearest is {setting}, with {chance}."),
        };
        let is_best = |point: &BalancePoint| point.value == self.best.value;
        let row = |point: &BalancePoint| {
            Row::new([Cell::Number(point.value.words()), Cell::chance(point.heroes)])
                .marked(is_best(point).then_some("nearest"))
        };
        let points = self.curve.iter().map(|point| (&point.value, point.heroes));
        let chart = Chart {
            target: Some(self.target.0),
            marked: self.curve.iter().position(is_best),
            ..Chart::of_wins(&self.label, points)
        };
        let mut blocks = vec![Block::Finding(finding)];
        blocks.extend(self.warnings.iter().map(|it| Block::Text(format!("As it stands, {it}."))));
        blocks.extend(self.cliff().map(Block::Text));
        blocks.push(Block::Chart(chart));
        blocks.push(Block::Table(Table::new(
            [&self.label, "Heroes win"],
            self.curve.iter().map(row),
        )));
        blocks.extend(self.skipped.first().map(|Skipped { value, reason }| {
            let others = match self.skipped.len() - 1 {
                0 => String::new(),
                more => format!(" and {} more", grouped(more as u64)),
            };
            Block::Note(format!("Left out {}{others}: {reason}.", value.words()))
        }));
        blocks.extend(self.curve.iter().find_map(|point| {
            Some(Block::Text(format!("At {}, {}.", point.value.words(), point.warning.as_ref()?)))
        }));
        let figures = self.curve.iter().map(|point| point.heroes);
        let mut note = method(figures.clone(), self.fights, self.seed);
        if figures.into_iter().any(|it| !it.exact && self.target.miss(it.value) > FAR) {
            note += " Values far from the target may have had fewer fights.";
        }
        if self.was_close {
            note += " Close rivals for the nearest had more.";
        }
        blocks.push(Block::Note(note));
        Presentation { title: format!("Balancing {}", self.name), blocks }
    }
}
