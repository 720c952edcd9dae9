//! How often each action is taken, and what a side loses without it.

use std::collections::BTreeMap;

use fracas_engine::{Ask, Choice, Game, Side, State, legal_actions};
use fracas_files::TRAITS;
use fracas_files::spec::GearSpec;
use fracas_games::{AnyEncounter, GameId, with_position};
use schemars::JsonSchema;
use serde::Serialize;

use super::SLIGHT;
use super::holder::with_gear;
use crate::estimate::{Delta, Estimate};
use crate::sim::{Finish, Observer};
use crate::studies::{Result, Runner, Subject};

/// Listing every option is slow, so the fights that count uses are fewer by this much.
const FEWER: u64 = 5;
/// An action that is taken this often when there is another is no real choice.
const ALWAYS: f64 = 0.95;

#[derive(Serialize, JsonSchema)]
pub(in crate::studies) struct ActionWorth {
    /// As `without` and `forbid` spell it.
    pub(in crate::studies) id: String,
    /// By both sides, in a fight.
    pub(in crate::studies) uses: f64,
    /// The share of the times that it was legal in which it was taken, unless it never was legal.
    pub(in crate::studies) taken: Option<f64>,
    /// The change in the heroes' chance if they lack it, over the encounters in which they use it.
    pub(in crate::studies) heroes: Option<Delta>,
    /// The same for the foes' chance.
    pub(in crate::studies) foes: Option<Delta>,
    pub(in crate::studies) outlier: Option<ActionOutlier>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(in crate::studies) enum ActionOutlier {
    /// It was legal, and never taken.
    Unused,
    /// It was taken at least 19 times in 20 when there was something else to do.
    Always,
    /// A side does better without it, and neither does worse.
    Harmful,
}

pub(super) fn ids(game: GameId) -> Vec<String> {
    game.action_ids().into_iter().map(str::to_owned).collect()
}

impl Runner<'_> {
    /// `as_written` is each side's chance in each encounter.
    pub(super) fn weigh_actions(
        self,
        subjects: &[Subject],
        as_written: &[[Estimate; 2]],
        ids: &[String],
    ) -> Result<Vec<ActionWorth>> {
        if ids.is_empty() {
            return Ok(Vec::new());
        }
        let counting = self.between(0.0, 0.1).roughly(FEWER);
        let count = |(nth, subject): (usize, &Subject)| {
            counting.part(nth, subjects.len()).usage(&subject.encounter()?)
        };
        let usages = subjects.iter().enumerate().map(count).collect::<Result<Vec<_>>>()?;
        let mut worths = Vec::new();
        for (index, id) in ids.iter().enumerate() {
            let mut total = Counts::default();
            let mut changes = [Vec::new(), Vec::new()];
            for (nth, subject) in subjects.iter().enumerate() {
                let Some(&counts) = usages[nth].0.get(id.as_str()) else { continue };
                total.merge(counts);
                for side in Side::BOTH.into_iter().filter(|&side| counts.uses[side as usize] > 0) {
                    let runner = self.between(0.1, 1.0).part(index, ids.len());
                    let runner = runner.part(nth, subjects.len()).part(side as usize, 2);
                    let chance = runner.chances(&lacking(subject, side, id)?)?[side as usize];
                    changes[side as usize].push(chance.minus(as_written[nth][side as usize]));
                }
            }
            let changes = changes.map(|all| (!all.is_empty()).then(|| Delta::mean(&all)));
            worths.push(ActionWorth::new(
                id,
                total,
                counting.fights * subjects.len() as u64,
                changes,
            ));
        }
        worths.sort_by(|a, b| b.uses.total_cmp(&a.uses));
        Ok(worths)
    }

    fn usage(self, encounter: &AnyEncounter) -> Result<Usage> {
        with_position!(&encounter.start(), position => self.observe(position, Usage::default))
    }
}

/// The encounter with an action forbidden to all whom one side lists.
fn lacking(subject: &Subject, side: Side, id: &str) -> Result<AnyEncounter> {
    let mut changed = subject.clone();
    for fighter in subject.listed_fighters()?.iter().filter(|it| it.side == side) {
        let traits = [GearSpec::held_by(fighter, TRAITS), vec![GearSpec::forbidding(id)]].concat();
        changed = changed.rewriting(fighter, |it| with_gear(it, TRAITS, &traits))?;
    }
    changed.encounter()
}

impl ActionWorth {
    fn new(id: &str, counts: Counts, fights: u64, [heroes, foes]: [Option<Delta>; 2]) -> Self {
        let uses: u64 = counts.uses.iter().sum();
        let taken = (counts.offered > 0).then(|| uses as f64 / counts.offered as f64);
        let changes = || [heroes, foes].into_iter().flatten().map(|it| it.by);
        let outlier = if counts.offered > 0 && uses == 0 {
            Some(ActionOutlier::Unused)
        } else if changes().any(|it| it.low > SLIGHT) && changes().all(|it| it.high >= 0.0) {
            Some(ActionOutlier::Harmful)
        } else {
            let is_always = counts.preferred as f64 >= ALWAYS * counts.rivalled as f64;
            (counts.rivalled > 0 && is_always).then_some(ActionOutlier::Always)
        };
        Self { id: id.to_owned(), uses: uses as f64 / fights as f64, taken, heroes, foes, outlier }
    }
}

#[derive(Clone, Copy, Default)]
struct Counts {
    /// By each side.
    uses: [u64; 2],
    offered: u64,
    /// The times that it was legal beside another action, and those of them in which it was taken.
    rivalled: u64,
    preferred: u64,
}

impl Counts {
    fn merge(&mut self, other: Self) {
        self.uses = [0, 1].map(|side| self.uses[side] + other.uses[side]);
        self.offered += other.offered;
        self.rivalled += other.rivalled;
        self.preferred += other.preferred;
    }
}

/// By each action's id.
#[derive(Default)]
struct Usage(BTreeMap<&'static str, Counts>);

impl<G: Game> Observer<G> for Usage {
    fn wants(_: G::Event) -> bool {
        false
    }

    fn chose(&mut self, game: &G, state: &State<G>, ask: Ask<G>, choice: Choice<G>) {
        let mut legal =
            Vec::from_iter(legal_actions(game, state, ask).into_iter().map(G::action_id));
        legal.sort_unstable();
        legal.dedup();
        let has_rival = legal.len() > 1;
        for id in legal.into_iter().flatten() {
            let (counts, is_taken) =
                (self.0.entry(id).or_default(), G::action_id(choice.action) == Some(id));
            counts.uses[state[ask.who].side as usize] += u64::from(is_taken);
            counts.offered += 1;
            counts.rivalled += u64::from(has_rival);
            counts.preferred += u64::from(has_rival && is_taken);
        }
    }

    fn finish(&mut self, _: &G, _: &State<G>, _: Finish) {}

    fn merge(&mut self, other: Self) {
        other.0.into_iter().for_each(|(id, counts)| self.0.entry(id).or_default().merge(counts));
    }
}
