//! What can be asked of the bench, in the words of the command line.

use fracas_playtest::bench::exhibit::Exhibit;
use fracas_playtest::bench::{Bench, Field, Knob, Study, Subject, Target, Variant};
use fracas_rules::files::Library;
use rusqlite::Connection;
use serde::Deserialize;
use serde_json::Value;

use crate::campaigns;
use crate::error::{Error, Result};
use crate::store::campaigns::Campaign;
use crate::store::{Id, Keys};

const MOST_FIGHTS: u64 = 1_000_000;
const MOST_ENCOUNTERS: usize = 20;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Kind {
    Balance,
    Suggest,
    Compare,
    Sweep,
    Builds,
    Report,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Question {
    encounters: Vec<Id>,
    set: Vec<String>,
    fights: Option<u64>,
    seed: Option<u64>,
    simulate: bool,
    /// A number or a word.
    target: Option<Value>,
    vary: Vec<String>,
    with: Vec<String>,
    hero: Option<String>,
    gear: Option<String>,
    carry: Vec<String>,
}

/// A question, with all that it needs from the store.
pub(super) struct Posed {
    question: Question,
    subjects: Vec<Subject>,
    library: Library,
    house_rules: Keys,
}

pub(super) struct Answer {
    pub(super) result: Value,
    pub(super) exhibit: Exhibit,
}

impl Question {
    pub(super) fn pose(self, db: &Connection, campaign: &Campaign) -> Result<Posed> {
        if self.fights.is_some_and(|fights| !(2..=MOST_FIGHTS).contains(&fights)) {
            return Err(Error::bad(format!("`fights` runs from 2 to {MOST_FIGHTS}.")));
        }
        if self.encounters.len() > MOST_ENCOUNTERS {
            return Err(Error::bad(format!("A study takes {MOST_ENCOUNTERS} encounters at most.")));
        }
        let subjects = self.encounters.iter().map(|&id| campaigns::subject(db, campaign, id));
        Ok(Posed {
            subjects: subjects.collect::<Result<_>>()?,
            library: campaigns::library(db, campaign)?,
            house_rules: campaign.rules.clone(),
            question: self,
        })
    }
}

impl Posed {
    pub(super) fn answer(
        self,
        kind: Kind,
        progress: &(dyn Fn(f64) -> bool + Sync),
    ) -> Result<Answer> {
        let Question { set, fights, seed, simulate, target, vary, with, .. } = &self.question;
        let mut bench = Bench::new(seed.unwrap_or_else(fracas_dice::fresh_seed), progress);
        // Threads of its own would not have the worker's low priority on every system.
        (bench.fights, bench.solves, bench.threads) =
            (fights.unwrap_or(Bench::FIGHTS), !simulate, 1);
        let changed = |subject: &Subject| {
            set.iter().try_fold(subject.clone(), |it, change| it.changed(change))
        };
        let subjects = self.subjects.iter().map(changed).collect::<Result<Vec<_>, _>>()?;
        let only = || match &subjects[..] {
            [only] => Ok(only),
            _ => Err(Error::bad("This study takes one encounter.")),
        };
        let knobs =
            || vary.iter().map(|it| Ok(Knob::parse(it, only()?)?)).collect::<Result<Vec<_>>>();
        let target = match target {
            Some(Value::String(word)) => word.parse()?,
            Some(number) => number.to_string().parse()?,
            None => Target::default(),
        };
        match kind {
            Kind::Balance if vary.len() > 1 => Err(Error::bad("Balancing varies one thing.")),
            Kind::Balance => shown(bench.balance(only()?, knobs()?.pop(), target)?),
            Kind::Suggest => shown(bench.suggest(only()?, target)?),
            Kind::Compare => shown(bench.compare(&Variant::all(&subjects, with)?)?),
            Kind::Sweep => shown(bench.sweep(only()?, &knobs()?)?),
            Kind::Report => shown(bench.report(only()?)?),
            Kind::Builds => {
                let Question { hero, gear, carry, .. } = &self.question;
                let field = Field::new(&self.library, gear.as_deref(), carry)?;
                if !subjects.is_empty() {
                    return shown(bench.trials(&field, &subjects, hero.as_deref())?);
                }
                let mut arena = field.arena()?;
                arena.draft.set_json("rules", &self.house_rules.clone().into())?;
                shown(bench.duels(&field, &changed(&arena)?)?)
            }
        }
    }
}

fn shown(study: impl Study) -> Result<Answer> {
    Ok(Answer { result: serde_json::to_value(&study)?, exhibit: study.exhibit() })
}
