//! What a change does to an encounter, and whether that is more than noise.

use schemars::JsonSchema;
use serde::Serialize;

use super::measure::Difference;
use super::presentation::{Block, Cell, Presentation, Row, Table};
use super::subject::Subject;
use super::wording::{Unit, method};
use super::{Error, Result, Runner, Study, refuse};
use crate::estimate::{Delta, Estimate};
use crate::forecast::Forecast;

const MAX_VARIANTS: usize = 50;

pub struct Variant {
    name: String,
    label: String,
    subject: Subject,
}

impl Variant {
    /// Each encounter as it is, and then under each set of changes.
    pub fn all(subjects: &[Subject], changes: &[String]) -> Result<Vec<Self>> {
        if subjects.len() * (changes.len() + 1) > MAX_VARIANTS {
            return refuse(format!("a comparison holds {MAX_VARIANTS} variants at most"));
        }
        let mut variants: Vec<Self> = Vec::new();
        for (index, subject) in subjects.iter().enumerate() {
            let namesakes = subjects.iter().filter(|other| other.name() == subject.name());
            let name = match namesakes.count() {
                1 => subject.name().to_owned(),
                _ => format!("{} ({})", subject.name(), index + 1),
            };
            variants.push(Self {
                name: name.clone(),
                label: name.clone(),
                subject: subject.clone(),
            });
            for change in changes {
                let (changed, words) = subject.changed_in_words(change)?;
                let [name, label] = [change.clone(), words]
                    .map(|it| if subjects.len() > 1 { format!("{name}, {it}") } else { it });
                variants.push(Self { name, label, subject: changed });
            }
        }
        Ok(variants)
    }
}

#[derive(Serialize, JsonSchema)]
pub struct Comparison {
    pub(super) variants: Vec<Compared>,
    fights: u64,
    seed: u64,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Compared {
    name: String,
    /// The same, with its changes in words.
    label: String,
    #[serde(flatten)]
    pub(super) forecast: Forecast,
    /// From the first variant, which has none.
    pub(super) difference: Option<Difference>,
}

impl Runner<'_> {
    /// Sets each variant against the first. Each rolls its own dice.
    pub fn compare(self, variants: &[Variant]) -> Result<Comparison> {
        if variants.len() < 2 {
            return refuse("there is nothing to compare it with: add an encounter or a change");
        }
        let encounters = variants.iter().map(|Variant { label, subject, .. }| {
            subject.encounter().map_err(|error| Error::Refused(format!("{label}: {error}")))
        });
        let mut compared: Vec<Compared> = Vec::new();
        for (index, encounter) in encounters.collect::<Result<Vec<_>>>()?.iter().enumerate() {
            let forecast = self.part(index, variants.len()).forecast(encounter)?;
            let difference = compared.first().map(|base| forecast.minus(&base.forecast));
            let Variant { name, label, .. } = &variants[index];
            compared.push(Compared {
                name: name.clone(),
                label: label.clone(),
                forecast,
                difference,
            });
        }
        Ok(Comparison { variants: compared, fights: self.fights, seed: self.seed })
    }
}

/// One of the things that are compared.
struct Metric {
    title: &'static str,
    unit: Unit,
    figure: fn(&Forecast) -> Estimate,
    change: fn(&Difference) -> Delta,
    /// The words for going up and for going down.
    words: [&'static str; 2],
}

const METRICS: [Metric; 4] = [
    Metric {
        title: "Heroes win",
        unit: Unit::Chance,
        figure: |it| it.heroes,
        change: |it| it.heroes,
        words: ["more", "less"],
    },
    Metric {
        title: "Rounds",
        unit: Unit::Count,
        figure: |it| it.rounds,
        change: |it| it.rounds,
        words: ["longer", "shorter"],
    },
    Metric {
        title: "Heroes fallen",
        unit: Unit::Count,
        figure: |it| it.heroes_fallen,
        change: |it| it.heroes_fallen,
        words: ["more", "fewer"],
    },
    Metric {
        title: "Foes fallen",
        unit: Unit::Count,
        figure: |it| it.foes_fallen,
        change: |it| it.foes_fallen,
        words: ["more", "fewer"],
    },
];

impl Metric {
    fn table(&self, variants: &[Compared]) -> Table {
        let change = |variant: &Compared| variant.difference.as_ref().map(self.change);
        let reach = Cell::reach(variants.iter().filter_map(change));
        let rows = variants.iter().map(|variant| {
            let figure = Cell::Number((self.figure)(&variant.forecast).words(self.unit));
            let verdict = change(variant).map(|it| it.verdict(self.words[0], self.words[1]));
            Row::new([
                Cell::Text(variant.label.clone()),
                figure,
                change(variant)
                    .map_or(Cell::Empty, |change| Cell::change(change, self.unit, reach)),
                Cell::Text(verdict.unwrap_or_default().to_owned()),
            ])
        });
        Table::new([self.title, "", "Change", ""], rows)
    }
}

impl Compared {
    fn finding(&self) -> Option<String> {
        let (name, wins) = (&self.label, self.difference?.heroes);
        let points = wins.words(Unit::Chance);
        Some(match (wins.significant, wins.by.exact) {
            (true, _) => {
                let way = wins.verdict("more", "less");
                format!("{name}: the heroes win {way} often ({points} points).")
            }
            (false, true) => format!("{name}: the heroes win exactly as often."),
            (false, false) => format!("{name}: the change in wins ({points} points) is noise."),
        })
    }
}

impl Study for Comparison {
    fn present(&self) -> Presentation {
        let findings = self.variants.iter().filter_map(Compared::finding);
        let mut blocks: Vec<Block> = findings.map(Block::Finding).collect();
        blocks.extend(METRICS.iter().map(|metric| Block::Table(metric.table(&self.variants))));
        let figures = || self.variants.iter().flat_map(|variant| variant.forecast.figures());
        blocks.push(Block::Note(method(figures(), self.fights, self.seed)));
        blocks.extend(figures().any(|it| !it.exact).then(|| Block::Note(NOISE.to_owned())));
        Presentation { title: format!("Compared with {}", self.variants[0].label), blocks }
    }
}

pub(super) const NOISE: &str =
    "Noise is a change within its margin. One false alarm in 20 is to be expected.";
