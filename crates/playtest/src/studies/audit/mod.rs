//! What each piece of gear and each action is worth, over a set of encounters.

mod actions;
mod gear;
mod holder;
mod layout;
mod sample;
#[cfg(test)]
mod tests;

use fracas_engine::spelling::{slug, suggest};
use fracas_files::Library;
use fracas_files::spec::GearSpec;
use fracas_games::GameId;
use schemars::JsonSchema;
use serde::Serialize;

use self::actions::ActionWorth;
use self::gear::{GearWorth, Untried};
pub use self::sample::Sample;
use super::subject::{Subject, all_of};
use super::{Result, Runner, refuse};
use crate::estimate::Estimate;

const MAX_PIECES: usize = 200;
/// A change in a chance of less than this is no harm worth marking, however sure it is.
const SLIGHT: f64 = 0.005;

/// Which things to audit.
#[derive(Clone, Copy, Default)]
pub struct AuditScope<'a> {
    /// One list of gear, in place of the game's usual ones and the actions.
    pub gear: Option<&'a str>,
    /// Just these pieces and actions, if any are named.
    pub only: &'a [String],
    /// Who holds each piece, in place of whoever is best at it.
    pub hero: Option<&'a str>,
}

#[derive(Serialize, JsonSchema)]
pub struct Audit {
    /// The encounters' names.
    against: Vec<String>,
    /// The heroes' chance in each, as it is written.
    heroes: Vec<Estimate>,
    /// The growths that gear is weighed against, the best buy first.
    pub(super) yardsticks: Vec<GearWorth>,
    /// The best buy first.
    pub(super) gear: Vec<GearWorth>,
    pub(super) untried: Vec<Untried>,
    /// The commonest first.
    pub(super) actions: Vec<ActionWorth>,
    /// For each figure, in each encounter.
    fights: u64,
    seed: u64,
}

impl Runner<'_> {
    /// `library` has the gear to try, besides any that the encounters list themselves.
    pub fn audit(
        self,
        library: &Library,
        subjects: &[Subject],
        scope: AuditScope,
    ) -> Result<Audit> {
        all_of(library.game(), subjects)?;
        if subjects.is_empty() {
            return refuse("an audit needs at least one encounter");
        }
        let (pieces, actions) = scope.pick(library, subjects)?;
        let [start, gear_runner, action_runner] = {
            let gear = 0.02 + 0.98 * pieces.len() as f64 / (pieces.len() + actions.len()) as f64;
            [self.between(0.0, 0.02), self.between(0.02, gear), self.between(gear, 1.0)]
        };
        let as_written = |(nth, subject): (usize, &Subject)| {
            start.part(nth, subjects.len()).chances(&subject.encounter()?)
        };
        let chances = subjects.iter().enumerate().map(as_written).collect::<Result<Vec<_>>>()?;
        let heroes = Vec::from_iter(chances.iter().map(|it| it[0]));
        let weighed = gear_runner.weigh_gear(subjects, &heroes, &pieces, scope.hero)?;
        Ok(Audit {
            against: subjects.iter().map(|subject| subject.name().to_owned()).collect(),
            heroes,
            yardsticks: weighed.yardsticks,
            gear: weighed.gear,
            untried: weighed.untried,
            actions: action_runner.weigh_actions(subjects, &chances, &actions)?,
            fights: self.fights,
            seed: self.seed,
        })
    }
}

/// A piece of gear, with those that it cannot be had without.
struct Piece {
    gear: GearSpec,
    needs: Vec<GearSpec>,
}

impl Piece {
    fn new(gear: GearSpec, library: &Library) -> Self {
        let mut needs: Vec<GearSpec> = Vec::new();
        while let Some(name) = needs.last().unwrap_or(&gear).setting(library.game(), "requires") {
            let id = slug(&name.to_string());
            let is_new = needs.iter().chain([&gear]).all(|it| slug(&it.name) != id);
            match GearSpec::all_in(library, gear.list()).find(|it| it.0 == id && is_new) {
                Some((_, needed)) => needs.push(needed),
                None => break,
            }
        }
        Self { gear, needs }
    }
}

impl AuditScope<'_> {
    /// Those that `gear` can name.
    pub fn lists(game: GameId) -> Vec<&'static str> {
        let all = GearSpec::lists(&Library::built_in(game));
        all.filter(|&list| !game.forms().list(list).single).collect()
    }

    fn pick(self, library: &Library, subjects: &[Subject]) -> Result<(Vec<Piece>, Vec<String>)> {
        let game = library.game();
        let library = subjects.iter().try_fold(library.clone(), |all, it| all.with(&it.draft))?;
        let mut lists = Self::lists(game);
        match self.gear {
            Some(list) if !lists.contains(&list) => {
                return refuse(format!("there are no `{list}`: {}", suggest(list, &lists)));
            }
            Some(wanted) => lists.retain(|&list| list == wanted),
            None if self.only.is_empty() => lists = game.character_options().audited.to_vec(),
            None => {}
        }
        let mut gear = Vec::from_iter(lists.iter().flat_map(|it| GearSpec::all_in(&library, it)));
        let mut actions = if self.gear.is_some() { Vec::new() } else { actions::ids(game) };
        if !self.only.is_empty() {
            let wanted = Vec::from_iter(self.only.iter().map(|name| slug(name)));
            let known = gear.iter().map(|it| it.0).chain(actions.iter().map(String::as_str));
            let known = Vec::from_iter(known);
            if let Some(id) = wanted.iter().find(|id| !known.contains(&id.as_str())) {
                return refuse(format!("nothing is called `{id}`: {}", suggest(id, &known)));
            }
            gear.retain(|it| wanted.iter().any(|id| id == it.0));
            actions.retain(|id| wanted.contains(id));
        }
        if gear.len() > MAX_PIECES {
            return refuse(format!("an audit takes {MAX_PIECES} pieces at most: name some"));
        }
        if gear.is_empty() && actions.is_empty() {
            return refuse("there is nothing of that kind to audit");
        }
        Ok((gear.into_iter().map(|(_, gear)| Piece::new(gear, &library)).collect(), actions))
    }
}
