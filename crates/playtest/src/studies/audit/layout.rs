//! An audit as it is shown.

use fracas_engine::words::{Percent, capitalized, listed};

use super::Audit;
use super::actions::{ActionOutlier, ActionWorth};
use super::gear::{GearOutlier, GearWorth, yardstick};
use crate::estimate::Delta;
use crate::studies::Study;
use crate::studies::compare::NOISE;
use crate::studies::presentation::{Block, Cell, Presentation, Row, Table};
use crate::studies::wording::{Unit, method};

const GEAR_MARKS: [(GearOutlier, &str, &str); 3] = [
    (GearOutlier::Strong, "strong", "Over twice the best growth"),
    (GearOutlier::Weak, "weak", "Under half the best growth"),
    (GearOutlier::Harmful, "harmful", "Worse than nothing"),
];

const ACTION_MARKS: [(ActionOutlier, &str, &str); 3] = [
    (ActionOutlier::Always, "always", "Nearly always taken"),
    (ActionOutlier::Unused, "unused", "Never taken"),
    (ActionOutlier::Harmful, "harmful", "A side does better without"),
];

fn mark<T: PartialEq>(
    marks: &[(T, &'static str, &str)],
    outlier: Option<T>,
) -> Option<&'static str> {
    marks.iter().find(|it| Some(&it.0) == outlier.as_ref()).map(|it| it.1)
}

/// A sentence for each mark that any of them has.
fn findings<T: PartialEq>(marks: &[(T, &str, &str)], all: &[(String, Option<T>)]) -> Vec<Block> {
    let finding = |(outlier, _, words): &(T, &str, &str)| {
        let marked = all.iter().filter(|it| it.1.as_ref() == Some(outlier));
        let names = Vec::from_iter(marked.map(|it| it.0.clone()));
        (!names.is_empty()).then(|| Block::Finding(format!("{words}: {}.", names.join(", "))))
    };
    marks.iter().filter_map(finding).collect()
}

fn number(value: Option<f64>, places: usize) -> Cell {
    // Adding 0 turns -0 into 0.
    let rounded =
        |it: f64| (it * 10f64.powi(places as i32)).round() / 10f64.powi(places as i32) + 0.0;
    value.map_or(Cell::Empty, |it| Cell::Number(format!("{:.places$}", rounded(it))))
}

impl GearWorth {
    fn row(&self, reach: f64) -> Row {
        let mut holders = self.holders.clone();
        holders.sort();
        holders.dedup();
        let places = usize::from(self.cost.is_some_and(|cost| cost.fract() != 0.0));
        Row::new([
            Cell::Text(self.name.clone()),
            Cell::change(self.change, Unit::Chance, reach),
            number(self.cost, places),
            number(self.per_point.map(|it| it * 100.0), 2),
            match self.fair_cost.map(|range| range.map(f64::round)) {
                Some([least, most]) if least < most => Cell::Number(format!("{least}–{most}")),
                range => number(range.map(|it| it[0]), 0),
            },
            Cell::Text(holders.join(", ")),
        ])
        .marked(mark(&GEAR_MARKS, self.outlier))
    }
}

impl ActionWorth {
    fn title(&self) -> String {
        capitalized(&self.id.replace('-', " "))
    }

    /// There is none if it was never legal.
    fn row(&self) -> Option<Row> {
        let change =
            |it: Option<Delta>| it.map_or(Cell::Empty, |it| Cell::Number(it.words(Unit::Chance)));
        let row = Row::new([
            Cell::Text(self.title()),
            number(Some(self.uses), 2),
            Cell::Number(Percent::new(self.taken?, 1).to_string()),
            change(self.heroes),
            change(self.foes),
        ]);
        Some(row.marked(mark(&ACTION_MARKS, self.outlier)))
    }
}

impl Audit {
    fn gear_blocks(&self) -> Vec<Block> {
        let reach = Cell::reach(self.yardsticks.iter().chain(&self.gear).map(|it| it.change));
        let table = |title: &str, list: Option<&str>, all: &[GearWorth]| {
            let rows = all.iter().filter(|it| it.list.as_deref() == list).map(|it| it.row(reach));
            let columns = [title, "Win points", "Cost", "For each point", "Fair cost", "Held by"];
            Block::Table(Table::new(columns, rows))
        };
        let mut blocks = vec![Block::Heading("Gear")];
        let marked = Vec::from_iter(self.gear.iter().map(|it| (it.name.clone(), it.outlier)));
        blocks.extend(findings(&GEAR_MARKS, &marked));
        if !self.yardsticks.is_empty() {
            blocks.push(Block::Text(match yardstick(&self.yardsticks) {
                Some(GearWorth { name, change, .. }) => {
                    format!("{name} is the best growth, at {} points.", change.words(Unit::Chance))
                }
                None => {
                    "No growth helps clearly enough to price gear by. Try more fights, or closer \
                         encounters."
                        .to_owned()
                }
            }));
            blocks.push(table("Growth", None, &self.yardsticks));
        }
        let mut lists = Vec::from_iter(self.gear.iter().filter_map(|it| it.list.as_deref()));
        lists.sort_unstable();
        lists.dedup();
        blocks.extend(
            lists.into_iter().map(|list| table(&capitalized(list), Some(list), &self.gear)),
        );
        let untried = self.untried.iter();
        blocks.extend(
            untried.map(|it| Block::Text(format!("{} was not tried: {}.", it.name, it.why))),
        );
        blocks.push(Block::Note(
            "Win points are what a piece adds to the heroes' chance. A power, an item or a spell \
             is tried as the only one that its holder has, so it may start from a lower chance than \
             the encounter's own. What needs a mob, a beast or a map is \
             worth nothing in an encounter that has none."
                .to_owned(),
        ));
        blocks
    }

    fn action_blocks(&self) -> Vec<Block> {
        let columns = ["Action", "In a fight", "Taken", "Heroes without it", "Foes without it"];
        let mut blocks = vec![Block::Heading("Actions")];
        let marked = Vec::from_iter(self.actions.iter().map(|it| (it.title(), it.outlier)));
        blocks.extend(findings(&ACTION_MARKS, &marked));
        let rows = Vec::from_iter(self.actions.iter().filter_map(ActionWorth::row));
        blocks.extend((!rows.is_empty()).then(|| Block::Table(Table::new(columns, rows))));
        let barred = Vec::from_iter(
            self.actions.iter().filter(|it| it.taken.is_none()).map(ActionWorth::title),
        );
        if !barred.is_empty() {
            blocks.push(Block::Text(format!("Never legal here: {}.", barred.join(", "))));
        }
        blocks.push(Block::Note(
            "Taken is of the times that it was legal. Each change is in that side's own chance, \
             over the encounters in which it uses the action. Without Move or Attack a side also \
             lacks whatever includes one."
                .to_owned(),
        ));
        blocks
    }
}

impl Study for Audit {
    fn present(&self) -> Presentation {
        let mut blocks = Vec::new();
        if !self.gear.is_empty() || !self.untried.is_empty() {
            blocks.extend(self.gear_blocks());
        }
        if !self.actions.is_empty() {
            blocks.extend(self.action_blocks());
        }
        let row =
            |(name, &wins): (&String, _)| Row::new([Cell::Text(name.clone()), Cell::chance(wins)]);
        let rows = self.against.iter().zip(&self.heroes).map(row);
        blocks.push(Block::Heading("Encounters"));
        blocks.push(Block::Table(Table::new(["Encounter", "Heroes win"], rows)));
        let gear = self.yardsticks.iter().chain(&self.gear).map(|it| it.change);
        let actions = self.actions.iter().flat_map(|it| [it.heroes, it.foes]).flatten();
        let figures =
            Vec::from_iter(gear.chain(actions).map(|it| it.by).chain(self.heroes.clone()));
        blocks.push(Block::Note(method(figures.iter().copied(), self.fights, self.seed)));
        blocks.extend(figures.iter().any(|it| !it.exact).then(|| Block::Note(NOISE.to_owned())));
        let title = match self.against.len() {
            0..=3 => format!("Audit of {}", listed(&self.against)),
            count => format!("Audit of {count} encounters"),
        };
        Presentation { title, blocks }
    }
}
