//! Whatever the GM does to a campaign, in whatever order, it stays whole.
//!
//! `FRACAS_SEEDS=200` makes a longer search.

mod chance;
mod commands;
mod content;
mod fights;
mod laws;
mod ledger;

use std::mem;

use fracas_campaign::{Actor, Command, Kind, Outcome, Result};
use fracas_games::GameId;

use self::chance::Chance;
use crate::support::Checked;

const STEPS: usize = 40;

/// A campaign that is changed at random, and held to the laws after each change.
struct Walk {
    campaign: Checked,
    chance: Chance,
    setups: laws::Setups,
    /// Files that were exported on the way, to be imported later.
    files: Vec<String>,
}

impl Walk {
    /// From the game's sample, with just one of its encounters.
    fn new(game: GameId, seed: u64) -> Self {
        let (mut campaign, mut chance) = (Checked::sample_of(game.key()), Chance::new(seed));
        let mut examples: Vec<_> =
            campaign.documents.of_kind(Kind::Encounter).map(|it| it.id).collect();
        examples.remove(chance.below(examples.len()));
        examples.into_iter().for_each(|id| _ = campaign.gm(Command::Delete(id)));
        campaign.gm(Command::EmptyBin);
        Self { setups: laws::setups(&campaign), campaign, chance, files: Vec::new() }
    }

    /// Gives the command that it applied and what came of it, unless that was refused.
    fn step(&mut self) -> Option<(Command, Outcome)> {
        let command = self.command()?;
        let outcome = self.apply(&command).ok()?;
        Some((command, outcome))
    }

    fn apply(&mut self, command: &Command) -> Result<Outcome> {
        // A test shows what it printed only if it fails.
        println!("{}", commands::in_brief(command));
        let before = self.campaign.clone();
        let outcome = self.campaign.apply(Actor::Gm, command.clone());
        println!("  -> {:?}", outcome.as_ref().map(|it| it.document));
        if outcome.as_ref().is_ok_and(|it| !it.changes.is_empty()) {
            let then = mem::replace(&mut self.setups, laws::setups(&self.campaign));
            laws::its_file_imports_as_itself(&self.campaign);
            laws::encounters_start_or_name_what_they_lack(&self.campaign, &self.setups);
            laws::changed_encounters_stand_alone(&self.campaign, &then, &self.setups);
            laws::nothing_breaks_unannounced(&before, command, &then, &self.setups);
        }
        outcome
    }
}

fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("FRACAS_SEEDS").map_or(2, |seeds| seeds.parse().unwrap())
}

#[test]
fn a_campaign_stays_whole_through_random_commands() {
    let mut seen = Vec::new();
    for (&game, seed) in GameId::ALL.iter().flat_map(|game| seeds().map(move |seed| (game, seed))) {
        println!("\n{}, seed {seed}", game.key());
        let mut walk = Walk::new(game, seed);
        seen.extend((0..STEPS).filter_map(|_| walk.step()).map(|it| commands::kind(&it.0)));
    }
    for kind in commands::KINDS {
        assert!(seen.contains(&kind), "no {kind}");
    }
}
