//! The report, section by section.

use fracas_engine::words::{counted, percent};
use fracas_engine::{Ending, Side};
use fracas_files::Setting;

use super::{FighterReport, NotableFight, Report};
use crate::estimate::Estimate;
use crate::studies::Study;
use crate::studies::compare::NOISE;
use crate::studies::presentation::{
    Block, Button, Cell, FightLog, HeatMap, Histogram, LossMap, Presentation, Row, Table,
};
use crate::studies::wording::{Unit, grouped, method};

/// The most columns for rounds, in the chart of lengths and in the map of falls.
const LENGTHS: usize = 20;
const STAGES: usize = 8;
/// The squares that are listed under the map.
const WORST_SQUARES: usize = 5;
/// The charts stop where this share of the fights is over.
const NEARLY_ALL: f64 = 0.99;

impl Study for Report {
    fn present(&self) -> Presentation {
        let sections = [
            self.result(),
            self.length(),
            self.falls(),
            self.places(),
            self.actions(),
            self.switches(),
            self.stories(),
        ];
        Presentation { title: self.name.clone(), blocks: sections.into_iter().flatten().collect() }
    }
}

impl Report {
    fn result(&self) -> Vec<Block> {
        let it = &self.result;
        let mut figures = vec![
            ("Heroes win", it.heroes.words(Unit::Chance)),
            ("Rounds", it.rounds.words(Unit::Count)),
            ("Heroes fallen", it.heroes_fallen.words(Unit::Count)),
            ("Foes fallen", it.foes_fallen.words(Unit::Count)),
        ];
        if it.stalemate.value > 0.0 {
            figures.insert(1, ("Stalemate", it.stalemate.words(Unit::Chance)));
        }
        let mut blocks = Vec::from_iter(
            (!self.description.is_empty()).then(|| Block::Text(self.description.clone())),
        );
        blocks.push(Block::Figures(figures));
        let (game, tactics) = (self.game.title(), self.tactics.join(" and "));
        let method = method(it.figures(), self.fights, it.seed).replace(" each,", ",");
        blocks.push(Block::Note(format!("{game}, with {tactics} tactics. {method}")));
        if !self.decided_by.is_empty() {
            let rest = 1.0 - self.decided_by.iter().map(|it| it.chance).sum::<f64>();
            let rest = (rest * self.fights as f64 > 0.5)
                .then_some(("The fall of a side, or time running out", rest));
            let rows = self.decided_by.iter().map(|it| (it.text.as_str(), it.chance)).chain(rest);
            let rows = rows.map(|(text, share)| {
                Row::new([Cell::Text(text.to_owned()), Cell::Bar { share, text: percent(share) }])
            });
            blocks
                .push(Block::Table(Table::new(["Decided by", "Share of simulated fights"], rows)));
        }
        blocks
    }

    /// The round by which nearly every fight is over.
    fn horizon(&self) -> usize {
        let mut so_far = 0;
        let is_nearly_all = |count: &u64| {
            so_far += count;
            so_far as f64 >= NEARLY_ALL * self.fights as f64
        };
        self.length.counts.iter().position(is_nearly_all).unwrap_or(1).max(1)
    }

    fn sampled(&self) -> Block {
        let margin = Estimate::widest_margin(self.fights) * 100.0;
        let (fights, seed) = (grouped(self.fights), self.result.seed);
        Block::Note(format!(
            "Simulated: {fights} fights, seed {seed}, so shares are good to ±{margin:.1} points."
        ))
    }

    fn length(&self) -> Vec<Block> {
        let (length, horizon) = (&self.length, self.horizon());
        let shortest = (length.shortest as usize).min(horizon);
        let width = (horizon + 1 - shortest).div_ceil(LENGTHS);
        let bar = |from: usize| {
            let is_last = from + width > horizon;
            let to = if is_last { length.longest as usize } else { from + width - 1 };
            let label = match (from == to, is_last) {
                (true, _) => from.to_string(),
                (false, true) => format!("{from}+"),
                (false, false) => format!("{from}–{to}"),
            };
            (label, length.counts[from..=to].iter().sum::<u64>() as f64 / self.fights as f64)
        };
        let bars = (shortest..=horizon).step_by(width).map(bar).collect();
        vec![
            Block::Heading("How long it lasts"),
            Block::Text(format!(
                "Half of the fights are over by round {}. The shortest took {}, and the longest {}.",
                length.median,
                counted(length.shortest, "round"),
                length.longest
            )),
            Block::Histogram(Histogram { x: "Rounds", y: "Share of fights", bars }),
            self.sampled(),
        ]
    }

    fn places(&self) -> Vec<Block> {
        let Some(rows) = self.opening.map.clone().filter(|_| !self.losses.is_empty()) else {
            return Vec::new();
        };
        let mut worst = self.losses.clone();
        worst.sort_by(|a, b| b.life.total_cmp(&a.life));
        let all: f64 = worst.iter().map(|it| it.life).sum();
        let worst = worst.iter().take(WORST_SQUARES).map(|it| {
            let life = Cell::Bar { share: it.life / all, text: format!("{:.2}", it.life) };
            Row::new([
                Cell::Text(it.at.to_string()),
                life,
                Cell::Number(format!("{:.2}", it.falls)),
            ])
        });
        vec![
            Block::Heading("Where the heroes are hurt"),
            Block::LossMap(LossMap {
                rows,
                scene: self.opening.scene.clone(),
                losses: self.losses.clone(),
            }),
            Block::Table(Table::new(["Square", "Life lost a fight", "Falls"], worst)),
        ]
    }

    fn falls(&self) -> Vec<Block> {
        let present = || self.fighters.iter().filter(|it| it.fate.figures > 0);
        let rows = present().map(|FighterReport { fate, .. }| {
            let figures = f64::from(fate.figures);
            let fallen = (1.0 - (fate.figures_left + fate.figures_fled) / figures).max(0.0);
            let name = if fate.figures > 1 {
                format!("{} ({figures})", fate.name)
            } else {
                fate.name.clone()
            };
            Row::new([
                Cell::Text(name),
                Cell::Text(fate.side.to_string()),
                Cell::Bar { share: fallen, text: percent(fallen) },
                Cell::Number(percent(fate.figures_fled / figures)),
                Cell::Number(format!("{:.1}", fate.damage_dealt)),
                Cell::Number(format!("{:.1}", fate.damage_taken)),
            ])
        });
        let columns = ["Fighter", "Side", "Fallen at the end", "Fled", "Damage dealt", "Taken"];
        let step = self.horizon().div_ceil(STAGES);
        let rounds: Vec<usize> =
            (1..=self.horizon().div_ceil(step)).map(|nth| nth * step).collect();
        let by_round = |FighterReport { fate, fallen_by_round: shares }: &FighterReport| {
            let share = |&round: &usize| shares.get(round - 1).or(shares.last()).copied();
            (fate.name.clone(), rounds.iter().map(share).collect())
        };
        let heat = HeatMap {
            caption: "Felled by the end of each round, in 100".to_owned(),
            columns: rounds.iter().map(usize::to_string).collect(),
            rows: present().map(by_round).collect(),
        };
        let note = "A mob's shares are of its figures. The felled include any who rise again.";
        vec![
            Block::Heading("Who falls, and when"),
            Block::Table(Table::new(columns, rows)),
            Block::HeatMap(heat),
            Block::Note(note.to_owned()),
        ]
    }

    fn actions(&self) -> Vec<Block> {
        let table = |side: Side| {
            let or_blank = |value: f64, text: String| {
                if value > 0.0 { Cell::Number(text) } else { Cell::Empty }
            };
            let small =
                |value: f64| if value < 0.005 { "<0.01".to_owned() } else { format!("{value:.2}") };
            let theirs = || self.actions.iter().filter(|it| it.side == side);
            let most = theirs().map(|it| it.uses).fold(0.0, f64::max);
            let rows = theirs().map(|it| {
                let feats = if it.feats.is_empty() {
                    String::new()
                } else {
                    format!(" ({})", it.feats.join(", "))
                };
                Row::new([
                    Cell::Text(format!("{}{feats}", it.name)),
                    Cell::Bar { share: it.uses / most, text: small(it.uses) },
                    or_blank(it.achieves, percent(it.achieves)),
                    or_blank(it.damage, small(it.damage)),
                    or_blank(it.felled, small(it.felled)),
                    or_blank(it.hurt, percent(it.hurt)),
                ])
            });
            let who = if side == Side::Heroes { "Heroes" } else { "Foes" };
            Block::Table(Table::new(
                [who, "Uses a fight", "Lands", "Damage", "Fells", "Hurt"],
                rows,
            ))
        };
        let note = "An action lands if it hurts, heals or otherwise changes someone. Damage and \
            fells are for each use. Hurt is how often its user is hurt before the action is over.";
        vec![
            Block::Heading("What they do"),
            table(Side::Heroes),
            table(Side::Foes),
            Block::Note(note.to_owned()),
        ]
    }

    fn switches(&self) -> Vec<Block> {
        let reach = Cell::reach(self.switches.iter().map(|it| it.difference.heroes));
        let rows = self.switches.iter().map(|it| {
            let wins = it.difference.heroes;
            let from = it.from.as_ref().map_or("as usual".to_owned(), Setting::words);
            Row::new([
                Cell::Text(format!("{}: {from} → {}", it.label, it.to.words())),
                Cell::change(wins, Unit::Chance, reach),
                Cell::Text(wins.verdict("more", "less").to_owned()),
                Cell::Number(it.difference.rounds.words(Unit::Count)),
            ])
        });
        let mut blocks = vec![Block::Heading("What the switches are worth")];
        if !self.switches.is_empty() {
            blocks.push(Block::Table(Table::new(
                ["Switch", "Heroes win, in points", "", "Rounds"],
                rows,
            )));
            let changes = || {
                self.switches
                    .iter()
                    .flat_map(|it| [it.difference.heroes.by, it.difference.rounds.by])
            };
            let noise = if changes().all(|it| it.exact) { "" } else { NOISE };
            let method = method(changes(), self.fights, self.result.seed);
            blocks.push(Block::Note(format!("{method} {noise}").trim_end().to_owned()));
        }
        if !self.untouched.is_empty() {
            let keys = self.untouched_labels.join(", ").to_lowercase();
            blocks.push(Block::Note(format!(
                "With the same dice, a sample of the fights went just the same under: {keys}."
            )));
        }
        blocks
    }

    fn stories(&self) -> Vec<Block> {
        let seed = self.result.seed;
        let replay = format!(
            "To replay any fight by its number: fracas play FILE --seed {seed} --replay NUMBER"
        );
        let mut blocks = vec![Block::Heading("Three fights")];
        blocks.extend(self.stories.iter().map(NotableFight::log).map(Block::FightLog));
        blocks.extend([Block::Note(replay), Block::Source(self.source.clone())]);
        blocks
    }
}

impl NotableFight {
    fn log(&self) -> FightLog {
        let title = match self.kind {
            "typical" => "A typical fight".to_owned(),
            kind => format!("The heroes' {kind}"),
        };
        let ending = match self.ending {
            Ending::Heroes => "the heroes win",
            Ending::Foes => "the foes win",
            Ending::Stalemate => "stalemate",
        };
        let standing =
            if self.standing.is_empty() { "nobody".to_owned() } else { self.standing.join(", ") };
        FightLog {
            title,
            summary: format!(
                "Fight {}: {ending} in round {}. Left standing: {standing}.",
                self.fight, self.rounds
            ),
            lines: self.log.clone(),
            untold: self.untold,
            button: Button::Replay(self.fight),
        }
    }
}
