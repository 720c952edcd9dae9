//! Everything that is worth knowing about one encounter.

mod actions;
mod course;
mod layout;
mod switches;

use fracas_rules::engine::LAST_ROUND;
use fracas_rules::fight::{Audience, LineKind, Prompt};
use fracas_rules::{Encounter, Ending, GameId, Side, Status, with_moment};
use serde::Serialize;

use self::actions::{Action, Actions};
use self::course::Course;
use self::switches::Switched;
use super::measure::{Measure, Totals};
use super::subject::Subject;
use super::{Bench, Result};
use crate::best::replay;
use crate::{Budget, Fate, Length, Tally};

/// A stalemate would otherwise fill the page.
const MOST_LINES: usize = 600;

#[derive(Serialize)]
pub struct Report {
    name: String,
    description: String,
    game: GameId,
    /// The tactics that anyone follows.
    tactics: Vec<String>,
    fights: u64,
    #[serde(flatten)]
    pub(super) result: Measure,
    pub(super) length: Length,
    pub(super) fighters: Vec<Fighter>,
    pub(super) actions: Vec<Action>,
    pub(super) switches: Vec<Switched>,
    /// The switches that changed nothing in a sample of the fights.
    pub(super) untouched: Vec<String>,
    /// A typical fight, the heroes' best and their worst.
    pub(super) stories: Vec<Story>,
    /// The encounter's file.
    source: String,
}

#[derive(Serialize)]
pub(super) struct Fighter {
    #[serde(flatten)]
    pub(super) fate: Fate,
    /// The share of its figures that have been felled by the end of each round.
    pub(super) fallen_by_round: Vec<f64>,
}

#[derive(Serialize)]
pub(super) struct Story {
    kind: &'static str,
    /// Its number, by which it can be replayed.
    pub(super) fight: u64,
    pub(super) ending: Ending,
    pub(super) rounds: u32,
    /// Who is left standing.
    standing: Vec<String>,
    log: Vec<Told>,
    /// How many more lines there are.
    untold: usize,
}

#[derive(Clone, Serialize)]
pub(super) struct Told {
    pub(super) kind: LineKind,
    pub(super) text: String,
}

impl Bench<'_> {
    pub fn report(self, subject: &Subject) -> Result<Report> {
        let (encounter, bench) = (subject.encounter()?, self.between(0.0, 0.2));
        let (tally, totals, course, actions) = with_moment!(&encounter.start(), moment => {
            let ((tally, totals), (course, actions)) = bench.watch(moment, || {
                let sums = (Tally::new(moment, self.seed), Totals::new(moment));
                (sums, (Course::new(moment), Actions::new(&moment.fray)))
            })?;
            (tally, totals, course, actions.means(self.fights))
        });
        let result = bench.made_exact(&encounter, totals.measure(self.seed))?;
        // What could not be solved as it is will not be under another switch.
        let rest = Self { solves: result.heroes.exact, ..self.between(0.2, 1.0) };
        let (switches, untouched) = rest.switches(subject, &result)?;
        let length = tally.rounds();
        let fighter = |fate: Fate| Fighter {
            fallen_by_round: course.fallen_by(
                fate.id.index(),
                self.fights,
                length.longest as usize,
            ),
            fate,
        };
        let notable =
            ["typical", "best", "worst"].into_iter().zip(course.notable().into_iter().flatten());
        let stories = notable.map(|(kind, fight)| self.story(&encounter, kind, fight));
        Ok(Report {
            name: subject.name().to_owned(),
            description: subject.draft.to_json()["description"].as_str().unwrap_or("").to_owned(),
            game: encounter.game(),
            tactics: tactics(&encounter),
            fights: self.fights,
            result,
            fighters: tally.fighters().into_iter().map(fighter).collect(),
            length,
            actions,
            switches,
            untouched,
            stories: stories.collect::<Result<_>>()?,
            source: subject.draft.to_toml(),
        })
    }

    fn story(self, encounter: &Encounter, kind: &'static str, number: u64) -> Result<Story> {
        let fight =
            replay(encounter.clone(), self.seed, number, Budget::default(), || self.go_on(1.0))?;
        let view = fight.view(Audience::Gm);
        let lines = fight.log(Audience::Gm);
        let mut log: Vec<_> =
            lines.map(|(_, it)| Told { kind: it.kind, text: it.to_string() }).collect();
        let untold = log.drain(MOST_LINES.min(log.len())..).count();
        let ending = match view.prompt {
            Prompt::Over { ending } => ending,
            _ => Ending::Stalemate,
        };
        let mut left: Vec<_> =
            view.fighters.iter().filter(|it| it.status == Status::Standing).collect();
        left.sort_by_key(|it| it.side == Side::Foes);
        let standing =
            left.iter().map(|it| match it.card.figures.iter().map(|kind| kind.now).sum() {
                0u32 => it.name.clone(),
                figures => format!("{} ({figures})", it.name),
            });
        Ok(Story {
            kind,
            fight: number,
            ending,
            rounds: view.round.min(LAST_ROUND),
            standing: standing.collect(),
            log,
            untold,
        })
    }
}

fn tactics(encounter: &Encounter) -> Vec<String> {
    let setup = serde_json::json!(encounter.setup());
    let fighters = setup["fighters"].as_array().into_iter().flatten();
    let all = fighters.filter_map(|it| it["tactics"].as_str().or(setup["tactics"].as_str()));
    let distinct: std::collections::BTreeSet<&str> = all.collect();
    distinct.into_iter().map(str::to_owned).collect()
}
