//! Everything that is worth knowing about one encounter.

mod actions;
mod layout;
mod losses;
mod switches;
mod timeline;

use std::collections::BTreeSet;

use fracas_dice::Budget;
use fracas_engine::fight::{Audience, Dice};
use fracas_engine::view::{Prompt, View};
use fracas_engine::{Ending, FighterId, LAST_ROUND, Side, Status};
use fracas_games::{AnyEncounter, GameId, with_position};
use schemars::JsonSchema;
use serde::Serialize;

use self::actions::{ActionReport, Actions};
use self::losses::Losses;
pub(super) use self::losses::SquareLoss;
use self::switches::SwitchEffect;
use self::timeline::Timeline;
use super::presentation::LogLine;
use super::subject::Subject;
use super::{Result, Runner};
use crate::best::replay;
use crate::decided::Decided;
use crate::forecast::{Forecast, Totals};
use crate::sim::{FighterSummary, RoundsSummary, Tally};

/// A stalemate would otherwise fill the page.
const MAX_LINES: usize = 600;

#[derive(Serialize, JsonSchema)]
pub struct Report {
    name: String,
    description: String,
    game: GameId,
    /// The tactics that anyone follows.
    tactics: Vec<String>,
    fights: u64,
    #[serde(flatten)]
    pub(super) result: Forecast,
    pub(super) length: RoundsSummary,
    pub(super) fighters: Vec<FighterReport>,
    /// The objectives that ended fights, and what could not be reached.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    decided_by: Vec<Decided>,
    /// On a map, where the heroes lose life and fall.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) losses: Vec<SquareLoss>,
    /// For the map.
    #[serde(skip)]
    opening: View,
    pub(super) actions: Vec<ActionReport>,
    pub(super) switches: Vec<SwitchEffect>,
    /// The switches that changed nothing in a sample of the fights.
    pub(super) untouched: Vec<String>,
    #[serde(skip)]
    untouched_labels: Vec<String>,
    /// A typical fight, the heroes' best and their worst.
    pub(super) stories: Vec<NotableFight>,
    /// The encounter's file, from which its fights can be replayed.
    source: String,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct FighterReport {
    #[serde(flatten)]
    pub(super) fate: FighterSummary,
    /// The share of its figures that have been felled by the end of each round.
    pub(super) fallen_by_round: Vec<f64>,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct NotableFight {
    kind: &'static str,
    /// Its number, by which it can be replayed.
    pub(super) fight: u64,
    pub(super) ending: Ending,
    pub(super) rounds: u32,
    /// Who is left standing.
    standing: Vec<String>,
    log: Vec<LogLine>,
    /// How many more lines there are.
    untold: usize,
}

impl Runner<'_> {
    pub fn report(self, subject: &Subject) -> Result<Report> {
        let (encounter, runner) = (subject.encounter()?, self.between(0.0, 0.2));
        let (tally, totals, timeline, actions, losses) = with_position!(&encounter.start(), position => {
            let ((tally, totals), (timeline, (actions, losses))) = runner.observe(position, || {
                let sums = (Tally::new(position, self.seed), Totals::new(position));
                (sums, (Timeline::new(position), (Actions::new(&position.state), Losses::new(position))))
            })?;
            (tally, totals, timeline, actions.means(self.fights), losses.means(self.fights))
        });
        let result = runner.made_exact(&encounter, totals.forecast(self.seed))?;
        // What could not be solved as it is will not be under another switch.
        let rest = Self { solves: result.heroes.exact, ..self.between(0.2, 1.0) };
        let (switches, untouched) = rest.switches(subject, &result)?;
        let (untouched, untouched_labels) =
            untouched.into_iter().map(|dial| (dial.path, dial.label)).unzip();
        let length = tally.rounds();
        let fighter = |fate: FighterSummary| FighterReport {
            fallen_by_round: timeline.fallen_by(
                fate.id.index(),
                self.fights,
                length.longest as usize,
            ),
            fate,
        };
        let notable =
            ["typical", "best", "worst"].into_iter().zip(timeline.notable().into_iter().flatten());
        let stories = notable.map(|(kind, fight)| self.story(&encounter, kind, fight));
        Ok(Report {
            name: subject.name().to_owned(),
            description: subject.draft.description().to_owned(),
            game: encounter.game(),
            tactics: tactics(&encounter),
            fights: self.fights,
            result,
            fighters: tally.fighters().into_iter().map(fighter).collect(),
            decided_by: tally.decided_by(),
            losses,
            opening: encounter.play(self.seed, Dice::Rolled).view(Audience::Gm),
            length,
            actions,
            switches,
            untouched,
            untouched_labels,
            stories: stories.collect::<Result<_>>()?,
            source: subject.draft.to_toml(),
        })
    }

    fn story(
        self,
        encounter: &AnyEncounter,
        kind: &'static str,
        number: u64,
    ) -> Result<NotableFight> {
        let fight =
            replay(encounter.clone(), self.seed, number, Budget::default(), || self.go_on(1.0))?;
        let view = fight.view(Audience::Gm);
        let lines = fight.log(Audience::Gm);
        let mut log: Vec<_> =
            lines.map(|(_, it)| LogLine { kind: it.kind, text: it.to_string() }).collect();
        let untold = log.drain(MAX_LINES.min(log.len())..).count();
        let ending =
            if let Prompt::Over { ending } = view.prompt { ending } else { Ending::Stalemate };
        let mut left: Vec<_> =
            view.fighters.iter().filter(|it| it.status == Status::Standing).collect();
        left.sort_by_key(|it| it.side == Side::Foes);
        let standing =
            left.iter().map(|it| match it.card.figures.iter().map(|kind| kind.now).sum() {
                0u32 => it.name.clone(),
                figures => format!("{} ({figures})", it.name),
            });
        Ok(NotableFight {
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

fn tactics(encounter: &AnyEncounter) -> Vec<String> {
    let roster = encounter.roster();
    let everyone = (0..roster.members().len() as u16).map(FighterId);
    let distinct: BTreeSet<String> = everyone.map(|id| roster.tactics(id).to_string()).collect();
    distinct.into_iter().collect()
}
