//! What a piece of gear adds to the heroes' chance, beside what a growth adds.

use fracas_files::spec::GearSpec;
use fracas_games::GameId;
use fracas_games::characters::{Argument, Growth, Takes};
use schemars::JsonSchema;
use serde::Serialize;

use super::holder::{Holder, stat_of};
use super::{Piece, SLIGHT};
use crate::estimate::{Delta, Estimate};
use crate::studies::{Error, Result, Runner, Subject};

/// An outlier gives more than so many times the yardstick for its cost, or less than one over this.
const OUTLIER: f64 = 2.0;
/// Many pieces share one figure for the fight without them, and so its luck. It gets more fights.
const BASELINE: u64 = 3;

#[derive(Serialize, JsonSchema)]
pub(in crate::studies) struct GearWorth {
    pub(in crate::studies) name: String,
    /// There is none for a growth.
    pub(super) list: Option<String>,
    /// In points. A growth's is its mean.
    pub(in crate::studies) cost: Option<f64>,
    /// What it adds to the heroes' chance, over the encounters in which it was tried.
    pub(in crate::studies) change: Delta,
    /// That change for each point of its cost.
    pub(in crate::studies) per_point: Option<f64>,
    /// The least and the most, by both margins, at which it is as good a buy as the best growth.
    pub(in crate::studies) fair_cost: Option<[f64; 2]>,
    /// Who held it in each of those encounters.
    pub(in crate::studies) holders: Vec<String>,
    pub(in crate::studies) outlier: Option<GearOutlier>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(in crate::studies) enum GearOutlier {
    /// Beyond both margins, it gives over twice what the best growth does for the cost.
    Strong,
    /// Beyond both margins, it gives under half.
    Weak,
    /// The heroes do worse with it.
    Harmful,
}

#[derive(Serialize, JsonSchema)]
pub(in crate::studies) struct Untried {
    pub(in crate::studies) name: String,
    pub(in crate::studies) why: String,
}

#[derive(Default)]
pub(super) struct Weighed {
    pub(super) yardsticks: Vec<GearWorth>,
    pub(super) gear: Vec<GearWorth>,
    pub(super) untried: Vec<Untried>,
}

/// One thing's change in one encounter.
struct Trial {
    holder: String,
    cost: Option<u16>,
    change: Delta,
}

/// The heroes' chance in one encounter while one of them has just this in one list.
struct Baseline {
    place: (usize, usize, String, Vec<GearSpec>),
    chance: Estimate,
}

impl Runner<'_> {
    /// `as_written` is the heroes' chance in each encounter.
    pub(super) fn weigh_gear(
        self,
        subjects: &[Subject],
        as_written: &[Estimate],
        pieces: &[Piece],
        hero: Option<&str>,
    ) -> Result<Weighed> {
        let mut weighed = Weighed::default();
        if pieces.is_empty() {
            return Ok(weighed);
        }
        let game = subjects[0].draft.game();
        let growths = yardsticks(game);
        let count = growths.len() + pieces.len();
        for (index, (name, growth, stat)) in growths.iter().enumerate() {
            let trials = self.part(index, count).trials_by(
                subjects,
                *stat,
                hero,
                |runner, nth, holder| {
                    let (grown, cost) = holder.grown(growth)?;
                    Ok((cost, runner.chance(&grown.encounter()?)?.minus(as_written[nth])))
                },
            )?;
            weighed.add(name, None, trials);
        }
        let mut baselines: Vec<Baseline> = Vec::new();
        for (index, piece @ Piece { gear, .. }) in pieces.iter().enumerate() {
            let cost = gear.setting(game, "cost").and_then(|it| it.as_u64()?.try_into().ok());
            let (runner, stat) = (self.part(growths.len() + index, count), stat_of(gear, game));
            let trials =
                runner.trials_by(subjects, stat.as_deref(), hero, |runner, nth, holder| {
                    let with = holder.holding(gear.list(), &holder.having(piece))?.encounter()?;
                    let place =
                        (nth, holder.hero.index, gear.list().to_owned(), holder.lacking(piece));
                    let known = baselines.iter().find(|it| it.place == place).map(|it| it.chance);
                    let without = match known {
                        Some(chance) => chance,
                        None => {
                            let without = holder.holding(gear.list(), &place.3)?.encounter()?;
                            let shared =
                                Self { fights: runner.fights * BASELINE, ..runner.part(0, 2) };
                            let chance = shared.chance(&without)?;
                            baselines.push(Baseline { place, chance });
                            chance
                        }
                    };
                    Ok((cost, runner.part(1, 2).chance(&with)?.minus(without)))
                })?;
            weighed.add(&gear.name, Some(gear.list()), trials);
        }
        weighed.rank();
        Ok(weighed)
    }

    /// Tries one thing wherever a hero is suited to its stat or, if none is, everywhere. The inner
    /// error says why it could be tried nowhere.
    fn trials_by(
        self,
        subjects: &[Subject],
        stat: Option<&str>,
        hero: Option<&str>,
        mut try_it: impl FnMut(Self, usize, &Holder) -> Result<(Option<u16>, Delta)>,
    ) -> Result<Result<Vec<Trial>, String>> {
        let picked = subjects.iter().map(|subject| Holder::pick(subject, stat, hero));
        let (holders, lacks): (Vec<_>, Vec<_>) = picked.enumerate().partition(|it| it.1.is_ok());
        if let ([], Some((_, Err(lack)))) = (&holders[..], lacks.into_iter().next()) {
            return Err(lack);
        }
        let mut holders =
            Vec::from_iter(holders.into_iter().filter_map(|it| Some((it.0, it.1.ok()?))));
        if holders.iter().any(|it| it.1.is_suited) {
            holders.retain(|it| it.1.is_suited);
        }
        let (mut trials, mut refusal) = (Vec::new(), String::new());
        for (index, (nth, holder)) in holders.iter().enumerate() {
            match try_it(self.part(index, holders.len()), *nth, holder) {
                Ok((cost, change)) => {
                    trials.push(Trial { holder: holder.hero.name.clone(), cost, change })
                }
                Err(Error::Refused(why)) => refusal = why,
                Err(Error::Cancelled) => return Err(Error::Cancelled),
            }
        }
        Ok(if trials.is_empty() { Err(refusal) } else { Ok(trials) })
    }
}

/// Each with its name, and the stat that it raises.
fn yardsticks(game: GameId) -> Vec<(String, Growth, Option<&'static str>)> {
    let mut all = Vec::new();
    for &(kind, name) in game.character_options().yardsticks {
        match kind.takes {
            Takes::Stat(stats) => {
                all.extend(stats.keys.iter().zip(stats.names).map(|(&key, stat)| {
                    (name.replace("{}", stat), kind.of(Argument::Stat(key)), Some(key))
                }))
            }
            Takes::Nothing | Takes::Amount | Takes::Name => {
                all.push((name.to_owned(), kind.of(Argument::Nothing), None));
            }
        }
    }
    all
}

impl Weighed {
    fn add(&mut self, name: &str, list: Option<&str>, trials: Result<Vec<Trial>, String>) {
        let name = name.to_owned();
        let trials = match trials {
            Ok(trials) => trials,
            Err(why) => return self.untried.push(Untried { name, why }),
        };
        let costs: Option<f64> = trials.iter().map(|it| it.cost.map(f64::from)).sum();
        let cost = costs.map(|sum| sum / trials.len() as f64);
        let change = Delta::mean(&Vec::from_iter(trials.iter().map(|it| it.change)));
        let worths = if list.is_some() { &mut self.gear } else { &mut self.yardsticks };
        worths.push(GearWorth {
            name,
            list: list.map(str::to_owned),
            cost,
            change,
            per_point: cost.filter(|&cost| cost > 0.0).map(|cost| change.by.value / cost),
            fair_cost: None,
            holders: trials.into_iter().map(|it| it.holder).collect(),
            outlier: None,
        });
    }

    fn rank(&mut self) {
        for worths in [&mut self.yardsticks, &mut self.gear] {
            let buy = |it: &GearWorth| {
                (it.per_point.is_some(), it.per_point.unwrap_or(it.change.by.value))
            };
            worths.sort_by(|a, b| buy(b).0.cmp(&buy(a).0).then(buy(b).1.total_cmp(&buy(a).1)));
        }
        let best = yardstick(&self.yardsticks);
        for worth in &mut self.gear {
            let Estimate { low, high, .. } = worth.change.by;
            // Where growths are gifts, a piece is set against a whole one.
            let par = best.and_then(|best| {
                let share = best.cost.map_or(Some(1.0), |cost| Some(worth.cost? / cost))?;
                Some([best.change.by.low * share, best.change.by.high * share])
            });
            worth.fair_cost = best.and_then(|best| {
                let (cost, by) = (best.cost?, best.change.by);
                Some([low / by.high, high / by.low].map(|share| (share * cost).max(0.0)))
            });
            worth.outlier = match par {
                _ if high < -SLIGHT => Some(GearOutlier::Harmful),
                Some([_, most]) if low > most * OUTLIER => Some(GearOutlier::Strong),
                Some([least, _]) if high < least / OUTLIER => Some(GearOutlier::Weak),
                _ => None,
            };
        }
    }
}

/// The best of some ranked growths, unless its margin is too wide to measure anything by.
pub(super) fn yardstick(growths: &[GearWorth]) -> Option<&GearWorth> {
    growths.first().filter(|it| it.change.by.low > SLIGHT.max(it.change.by.value / 2.0))
}
