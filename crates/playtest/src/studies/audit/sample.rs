//! What one piece of gear is worth in a small mirror match, quickly enough to follow its editing.

use fracas_files::spec::{GearSpec, HouseRules};
use fracas_files::{CONDITIONS, FighterDraft, Library, ListedFighter};
use schemars::JsonSchema;
use serde::Serialize;

use super::Piece;
use super::holder::{Holder, SEVERITY, stat_of, with_gear};
use crate::estimate::{Delta, Estimate};
use crate::studies::wording::{Unit, grouped};
use crate::studies::{Result, Runner, Subject};

/// Room to shoot and to be pushed, and some water to fly over.
const MAP: &str = "..........\n....~~....\n..........\n..........\n....,,....\n..........";

#[derive(Serialize, JsonSchema)]
pub struct Sample {
    /// The chance that its holder's side wins.
    pub(in crate::studies) with: Estimate,
    pub(in crate::studies) without: Estimate,
    pub(in crate::studies) change: Delta,
    /// That change in words: "+8.0 ±2.2 points".
    points: String,
    /// The fight and both chances, in words.
    text: String,
}

impl Runner<'_> {
    /// Two of the ready-made heroes fight their doubles, and the one best at it has the piece.
    pub fn sample(self, library: &Library, rules: &HouseRules, gear: GearSpec) -> Result<Sample> {
        let (game, piece) = (library.game(), Piece::new(gear, library));
        let (list, stat) = (piece.gear.list(), stat_of(&piece.gear, game));
        let all = Vec::from_iter(game.heroes().map(|hero| FighterDraft::using(hero.name)));
        let line_up = Subject::even(library, &all, &[FighterDraft::named("Foe")])?;
        let holder = Holder::pick(&line_up, stat.as_deref(), None)?;
        let mut others = line_up.heroes(None)?;
        others.retain(|it| it.index != holder.hero.index);
        let pair = Vec::from_iter([&holder.hero].into_iter().chain(others.first()));

        let team = |gear: &[GearSpec], prefix: &str| {
            let named = |it: &&ListedFighter| {
                all[it.index].clone().with("name", &*format!("{prefix}{}", it.name))
            };
            let mut fighters = Vec::from_iter(pair.iter().map(named));
            fighters[0] = with_gear(fighters[0].clone(), list, gear);
            fighters
        };
        let doubles = team(&holder.lacking(&piece), "Other ");
        // Half of the fights from each side, since ties and the ground may favour one.
        let fights = self.fights.div_ceil(2);
        let chance = |runner: Self, gear: &[GearSpec]| -> Result<Estimate> {
            let (ours, mut chances) = (team(gear, ""), Vec::new());
            for (side, [heroes, foes]) in
                [[&ours, &doubles], [&doubles, &ours]].into_iter().enumerate()
            {
                let mut fight = Subject::even(library, heroes, foes)?;
                fight.draft.set("map", MAP)?;
                rules.apply_to(&mut fight.draft)?;
                let runner = Self { solves: false, fights, ..runner.part(side, 2) };
                chances.push(runner.chances(&fight.encounter()?)?[side]);
            }
            Ok(Estimate::pooled(&chances, fights))
        };
        let with = chance(self.part(0, 2), &holder.having(&piece))?;
        let without = chance(self.part(1, 2), &holder.lacking(&piece))?;

        let names = Vec::from_iter(pair.iter().map(|it| it.name.as_str()));
        let how =
            if list == CONDITIONS { format!(" at severity {SEVERITY}") } else { String::new() };
        let text = format!(
            "{} beat their doubles {} of the time if {} has it{how}, and {} if not, in {} fights each.",
            names.join(" and "),
            Unit::Chance.amount(with.value),
            names[0],
            Unit::Chance.amount(without.value),
            grouped(self.fights),
        );
        let change = with.minus(without);
        Ok(Sample {
            with,
            without,
            change,
            points: format!("{} points", change.words(Unit::Chance)),
            text,
        })
    }
}
