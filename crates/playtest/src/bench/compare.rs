//! What a change does to an encounter, and whether that is more than noise.

use serde::Serialize;

use super::estimate::{Change, Estimate, Unit, method};
use super::exhibit::{Block, Cell, Exhibit, Row, Table};
use super::measure::{Difference, Measure};
use super::subject::Subject;
use super::{Bench, Error, Result, Study, refuse};

const MOST_VARIANTS: usize = 50;

pub struct Variant {
    name: String,
    subject: Subject,
}

impl Variant {
    /// Each encounter as it is, and then under each set of changes.
    pub fn all(subjects: &[Subject], changes: &[String]) -> Result<Vec<Self>> {
        if subjects.len() * (changes.len() + 1) > MOST_VARIANTS {
            return refuse(format!("a comparison holds {MOST_VARIANTS} variants at most"));
        }
        let mut variants: Vec<Self> = Vec::new();
        for (index, subject) in subjects.iter().enumerate() {
            let namesakes = subjects.iter().filter(|other| other.name() == subject.name());
            let name = match namesakes.count() {
                1 => subject.name().to_owned(),
                _ => format!("{} ({})", subject.name(), index + 1),
            };
            variants.push(Self { name: name.clone(), subject: subject.clone() });
            for change in changes {
                let name =
                    if subjects.len() > 1 { format!("{name}, {change}") } else { change.clone() };
                variants.push(Self { name, subject: subject.changed(change)? });
            }
        }
        Ok(variants)
    }
}

#[derive(Serialize)]
pub struct Comparison {
    pub(super) variants: Vec<Weighed>,
    fights: u64,
    seed: u64,
}

#[derive(Serialize)]
pub(super) struct Weighed {
    pub(super) name: String,
    #[serde(flatten)]
    pub(super) measure: Measure,
    /// From the first variant, which has none.
    pub(super) difference: Option<Difference>,
}

impl Bench<'_> {
    /// Sets each variant against the first. Each rolls its own dice.
    pub fn compare(self, variants: &[Variant]) -> Result<Comparison> {
        if variants.len() < 2 {
            return refuse("there is nothing to compare it with: add an encounter or a change");
        }
        let encounters = variants.iter().map(|Variant { name, subject }| {
            subject.encounter().map_err(|error| Error::Refused(format!("{name}: {error}")))
        });
        let mut weighed: Vec<Weighed> = Vec::new();
        for (index, encounter) in encounters.collect::<Result<Vec<_>>>()?.iter().enumerate() {
            let measure = self.part(index, variants.len()).measure(encounter)?;
            let difference = weighed.first().map(|base| measure.minus(&base.measure));
            weighed.push(Weighed { name: variants[index].name.clone(), measure, difference });
        }
        Ok(Comparison { variants: weighed, fights: self.fights, seed: self.seed })
    }
}

/// One of the things that are compared.
struct Aspect {
    title: &'static str,
    unit: Unit,
    figure: fn(&Measure) -> Estimate,
    change: fn(&Difference) -> Change,
    /// The words for going up and for going down.
    words: [&'static str; 2],
}

const ASPECTS: [Aspect; 4] = [
    Aspect {
        title: "Heroes win",
        unit: Unit::Chance,
        figure: |it| it.heroes,
        change: |it| it.heroes,
        words: ["more", "less"],
    },
    Aspect {
        title: "Rounds",
        unit: Unit::Count,
        figure: |it| it.rounds,
        change: |it| it.rounds,
        words: ["longer", "shorter"],
    },
    Aspect {
        title: "Heroes fallen",
        unit: Unit::Count,
        figure: |it| it.heroes_fallen,
        change: |it| it.heroes_fallen,
        words: ["more", "fewer"],
    },
    Aspect {
        title: "Foes fallen",
        unit: Unit::Count,
        figure: |it| it.foes_fallen,
        change: |it| it.foes_fallen,
        words: ["more", "fewer"],
    },
];

impl Aspect {
    fn table(&self, variants: &[Weighed]) -> Table {
        let change = |variant: &Weighed| variant.difference.as_ref().map(self.change);
        let reach = Cell::reach(variants.iter().filter_map(change));
        let rows = variants.iter().map(|variant| {
            let figure = Cell::Number((self.figure)(&variant.measure).words(self.unit));
            let verdict = change(variant).map(|it| it.verdict(self.words[0], self.words[1]));
            Row::new([
                Cell::Text(variant.name.clone()),
                figure,
                change(variant)
                    .map_or(Cell::Empty, |change| Cell::change(change, self.unit, reach)),
                Cell::Text(verdict.unwrap_or_default().to_owned()),
            ])
        });
        Table::new([self.title, "", "Change", ""], rows)
    }
}

impl Weighed {
    fn finding(&self) -> Option<String> {
        let (name, wins) = (&self.name, self.difference?.heroes);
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
    fn exhibit(&self) -> Exhibit {
        let findings = self.variants.iter().filter_map(Weighed::finding);
        let mut blocks: Vec<Block> = findings.map(Block::Finding).collect();
        blocks.extend(ASPECTS.iter().map(|aspect| Block::Table(aspect.table(&self.variants))));
        let figures = || self.variants.iter().flat_map(|variant| variant.measure.figures());
        blocks.push(Block::Note(method(figures(), self.fights, self.seed)));
        blocks.extend(figures().any(|it| !it.exact).then(|| Block::Note(NOISE.to_owned())));
        Exhibit { title: format!("Compared with {}", self.variants[0].name), blocks }
    }
}

pub(super) const NOISE: &str =
    "Noise is a change within its margin. One false alarm in 20 is to be expected.";
