//! Where a played fight's chance comes from.

use fracas_dice::{Faces, Pool, Roller, Sampler};
use fracas_grid::FighterId;
use serde::{Deserialize, Serialize};

use crate::game::is_certain;

/// Marks the streams of the dice that are rolled for the hidden.
const SECRET_STREAMS: u64 = 1 << 63;

/// Whose dice are rolled by hand and typed in. A hidden fighter's never are.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Dice {
    #[default]
    Rolled,
    ByHand,
    ByHandFor(Vec<FighterId>),
}

/// For one record.
pub(super) struct Chance<'a> {
    pub(super) roller: Roller,
    /// For the hidden, so that everyone else rolls what they would have rolled without them.
    pub(super) secret_roller: Roller,
    hidden: Vec<FighterId>,
    dice: &'a Dice,
    /// To replay a simulated fight, its counts are drawn again, and faces are found to match.
    pub(super) sampler: Option<&'a mut Sampler>,
}

impl<'a> Chance<'a> {
    /// Each record has its own `stream`, so that neither undo nor resuming changes the dice.
    pub(super) fn new(
        seed: u64,
        stream: usize,
        hidden: Vec<FighterId>,
        dice: &'a Dice,
        sampler: Option<&'a mut Sampler>,
    ) -> Self {
        // A simulation keeps no secrets, and draws for a wave that is yet to come as for anyone.
        let hidden = if sampler.is_some() { Vec::new() } else { hidden };
        let roller = Roller::new(seed, stream as u64);
        let secret_roller = Roller::new(seed, stream as u64 | SECRET_STREAMS);
        Self { roller, secret_roller, hidden, dice, sampler }
    }

    pub(super) fn is_hidden(&self, who: FighterId) -> bool {
        self.hidden.contains(&who)
    }

    pub(super) fn by_hand(&self, who: FighterId) -> bool {
        let typed = match self.dice {
            Dice::Rolled => false,
            Dice::ByHand => true,
            Dice::ByHandFor(fighters) => fighters.contains(&who),
        };
        typed && !self.is_hidden(who)
    }

    pub(super) fn faces(&mut self, who: FighterId, pool: Pool) -> Faces {
        if self.is_hidden(who) {
            return self.secret_roller.roll(pool);
        }
        match &mut self.sampler {
            Some(sampler) => self.roller.matching(pool, sampler.draw(pool)),
            None => self.roller.roll(pool),
        }
    }

    /// The same for a roll whose 1s count too, as a simulation draws for them.
    pub(super) fn faces_with_ones(&mut self, who: FighterId, pool: Pool) -> Faces {
        let Some(sampler) = &mut self.sampler else { return self.faces(who, pool) };
        let successes = sampler.draw(pool);
        let failed = pool.ones_among_failures(successes);
        let ones = if is_certain(failed) { failed.dice } else { sampler.draw(failed) };
        self.roller.matching_ones(pool, successes, ones)
    }

    /// Settles a tie with a d10 each, as often as it takes.
    pub(super) fn roll_off(&mut self, among: &[FighterId]) -> RollOff {
        let seen: Vec<_> = among.iter().copied().filter(|&id| !self.is_hidden(id)).collect();
        if seen.len() < among.len() {
            // If none of the hidden wins, the rest settle it again as if they were alone.
            let in_secret = RollOff::among(among, &mut self.secret_roller);
            if self.is_hidden(in_secret.winner) || seen.len() == 1 {
                return in_secret;
            }
        }
        let fated = self.sampler.as_mut().map(|it| seen[it.pick(seen.len() as u32) as usize]);
        let rolled = RollOff::among(&seen, &mut self.roller);
        let winner = fated.unwrap_or(rolled.winner);
        rolled.won_by(winner)
    }
}

pub(super) struct RollOff {
    pub(super) winner: FighterId,
    /// For each time that they rolled, the faces of those who were still tied.
    pub(super) rounds: Vec<Vec<(FighterId, u32)>>,
}

impl RollOff {
    fn among(fighters: &[FighterId], roller: &mut Roller) -> Self {
        let (mut tied, mut rounds) = (fighters.to_vec(), Vec::new());
        while tied.len() > 1 {
            let faces: Vec<_> = tied.iter().map(|&id| (id, roller.die(10))).collect();
            let highest = faces.iter().map(|face| face.1).max();
            tied = faces.iter().filter(|it| Some(it.1) == highest).map(|it| it.0).collect();
            rounds.push(faces);
        }
        Self { winner: tied[0], rounds }
    }

    /// Handing the winner's dice to whoever the simulation drew leaves the roll-off fair.
    fn won_by(mut self, winner: FighterId) -> Self {
        for (owner, _) in self.rounds.iter_mut().flatten() {
            if *owner == self.winner {
                *owner = winner;
            } else if *owner == winner {
                *owner = self.winner;
            }
        }
        Self { winner, ..self }
    }
}
