//! What can be asked of a study, in the words of the command line.

use fracas_campaign::{Campaign, DocumentId};
use fracas_files::Library;
use fracas_files::spec::HouseRules;
use fracas_playtest::studies::presentation::Presentation;
use fracas_playtest::studies::{
    Audit, AuditScope, Balance, Builds, Comparison, Report, Runner, StartingBuilds, Study, Subject,
    Suggestions, Sweep, Target, Variable, Variant,
};
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};

const MAX_FIGHTS: u64 = 1_000_000;
const MAX_ENCOUNTERS: usize = 20;

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub(super) enum StudyKind {
    Balance,
    Suggest,
    Compare,
    Sweep,
    Builds,
    Audit,
    Report,
}

/// Keys and values are spelled as on the command line.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(super) struct StudyRequest {
    /// Up to 20. Each is studied with the party and the house rules in it.
    encounters: Vec<DocumentId>,
    /// Changes to make first, such as `morale=false`.
    set: Vec<String>,
    /// For each figure: from 2 to 1,000,000.
    fights: Option<u64>,
    seed: Option<u64>,
    /// Simulates even what could be solved exactly.
    simulate: bool,
    /// For `balance` and `suggest`.
    target: Option<TargetChance>,
    /// One at most for `balance`, and one or two for `sweep`.
    vary: Vec<String>,
    /// For `compare`.
    with: Vec<String>,
    /// For `builds`, the hero whose place each takes. For `audit`, the one who holds each piece.
    hero: Option<String>,
    /// For `builds`, the list of gear to vary. For `audit`, the only one to weigh.
    gear: Option<String>,
    /// For `builds`, what they all carry.
    carry: Vec<String>,
    /// For `audit`, the only pieces and actions to weigh.
    only: Vec<String>,
}

/// The chance of winning that the heroes should have: `70`, `0.7`, `"70%"` or `"hard"`.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "a target is a number or a word")]
enum TargetChance {
    Number(f64),
    Word(String),
}

/// What the study's command gives with `--json`.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged)]
pub(super) enum StudyResult {
    Balance(Box<Balance>),
    Suggestions(Suggestions),
    Comparison(Comparison),
    Sweep(Sweep),
    Builds(Builds),
    Audit(Audit),
    Report(Box<Report>),
}

/// A request, with all that it needs from the store.
pub(super) struct PreparedStudy {
    request: StudyRequest,
    subjects: Vec<Subject>,
    library: Library,
    house_rules: HouseRules,
}

pub(super) struct Answer {
    pub(super) result: StudyResult,
    pub(super) presentation: Presentation,
}

impl Answer {
    fn new<S: Study>(study: S, wrap: fn(S) -> StudyResult) -> Self {
        Self { presentation: study.present(), result: wrap(study) }
    }
}

/// An encounter as it would be fought, to be studied.
pub(super) fn subject(campaign: &Campaign, encounter: DocumentId) -> Result<Subject> {
    Ok(Subject { draft: campaign.export_encounter(encounter)?, library: campaign.library()? })
}

impl StudyRequest {
    pub(super) fn prepare(self, campaign: &Campaign) -> Result<PreparedStudy> {
        if self.fights.is_some_and(|fights| !(2..=MAX_FIGHTS).contains(&fights)) {
            return Err(Error::bad(format!("`fights` runs from 2 to {MAX_FIGHTS}.")));
        }
        if self.encounters.len() > MAX_ENCOUNTERS {
            return Err(Error::bad(format!("A study takes {MAX_ENCOUNTERS} encounters at most.")));
        }
        let subjects = self.encounters.iter().map(|&id| subject(campaign, id));
        Ok(PreparedStudy {
            subjects: subjects.collect::<Result<_>>()?,
            library: campaign.library()?,
            house_rules: campaign.rules.clone(),
            request: self,
        })
    }
}

impl PreparedStudy {
    pub(super) fn run(
        self,
        kind: StudyKind,
        progress: &(dyn Fn(f64) -> bool + Sync),
    ) -> Result<Answer> {
        let StudyRequest { set, fights, seed, simulate, target, vary, with, .. } = &self.request;
        let mut runner = Runner::new(seed.unwrap_or_else(fracas_dice::fresh_seed), progress);
        // Threads of its own would not have the worker's low priority on every system.
        (runner.fights, runner.solves, runner.threads) =
            (fights.unwrap_or(Runner::FIGHTS), !simulate, 1);
        let changed = |subject: &Subject| {
            set.iter().try_fold(subject.clone(), |it, change| it.changed(change))
        };
        let subjects = self.subjects.iter().map(changed).collect::<Result<Vec<_>, _>>()?;
        let only = || match &subjects[..] {
            [only] => Ok(only),
            _ => Err(Error::bad("This study takes one encounter.")),
        };
        let variables =
            || vary.iter().map(|it| Ok(Variable::parse(it, only()?)?)).collect::<Result<Vec<_>>>();
        let target = match target {
            Some(TargetChance::Word(word)) => word.parse()?,
            Some(TargetChance::Number(number)) => number.to_string().parse()?,
            None => Target::default(),
        };
        Ok(match kind {
            StudyKind::Balance if vary.len() > 1 => {
                return Err(Error::bad("Balancing varies one thing."));
            }
            StudyKind::Balance => {
                let balance = runner.balance(only()?, variables()?.pop(), target)?;
                Answer::new(balance, |balance| StudyResult::Balance(balance.into()))
            }
            StudyKind::Suggest => {
                Answer::new(runner.suggest(only()?, target)?, StudyResult::Suggestions)
            }
            StudyKind::Compare => Answer::new(
                runner.compare(&Variant::all(&subjects, with)?)?,
                StudyResult::Comparison,
            ),
            StudyKind::Sweep => {
                Answer::new(runner.sweep(only()?, &variables()?)?, StudyResult::Sweep)
            }
            StudyKind::Report => {
                Answer::new(runner.report(only()?)?, |report| StudyResult::Report(report.into()))
            }
            StudyKind::Audit => {
                let StudyRequest { hero, gear, only, .. } = &self.request;
                let scope = AuditScope { gear: gear.as_deref(), only, hero: hero.as_deref() };
                Answer::new(runner.audit(&self.library, &subjects, scope)?, StudyResult::Audit)
            }
            StudyKind::Builds => {
                let StudyRequest { hero, gear, carry, .. } = &self.request;
                let starting = StartingBuilds::new(&self.library, gear.as_deref(), carry)?;
                let builds = if subjects.is_empty() {
                    let mut arena = starting.arena()?;
                    self.house_rules.apply_to(&mut arena.draft)?;
                    runner.duels(&starting, &changed(&arena)?)?
                } else {
                    runner.trials(&starting, &subjects, hero.as_deref())?
                };
                Answer::new(builds, StudyResult::Builds)
            }
        })
    }
}
