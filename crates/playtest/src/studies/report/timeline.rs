//! When fighters fall, and which fights are worth telling.

use std::cmp::Reverse;
use std::collections::HashMap;

use fracas_engine::{Ending, Game, Impact, ImpactKind, Position, Side, State};

use crate::forecast::starts;
use crate::sim::{Finish, Observer};

/// How one fight went for the heroes. The greater went better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Rank {
    /// 1 for a win, -1 for a loss.
    result: i8,
    /// The winners' figures left standing, which count against the heroes if they lost.
    standing: i64,
    /// Damage to the foes, less damage to the heroes.
    damage: i64,
    /// A win is better for being quick, and a loss for being slow.
    pace: i64,
}

pub(super) struct Timeline {
    /// Each fighter's side and figures at the start.
    starts: Vec<(Side, u32)>,
    /// For each fighter and round, its figures that first fell then, over all the fights.
    falls: Vec<Vec<u64>>,
    /// For each way that a fight has gone, how many went so, and the first of them.
    ranks: HashMap<Rank, (u64, u64)>,
    round: usize,
    felled: Vec<u32>,
    damage: i64,
}

impl Timeline {
    pub(super) fn new<G: Game>(position: &Position<G>) -> Self {
        let starts = starts(position);
        let (falls, felled) = (vec![Vec::new(); starts.len()], vec![0; starts.len()]);
        Self { starts, falls, ranks: HashMap::new(), round: 0, felled, damage: 0 }
    }

    /// The share of a fighter's figures that have fallen by the end of each round.
    pub(super) fn fallen_by(&self, fighter: usize, fights: u64, rounds: usize) -> Vec<f64> {
        let all = fights as f64 * f64::from(self.starts[fighter].1.max(1));
        let falls = self.falls[fighter].iter().chain(std::iter::repeat(&0)).take(rounds);
        let so_far = falls.scan(0, |sum, falls| {
            *sum += falls;
            Some(*sum as f64 / all)
        });
        so_far.collect()
    }

    /// The numbers of a typical fight, the heroes' best and their worst.
    pub(super) fn notable(&self) -> Option<[u64; 3]> {
        let all = || self.ranks.iter().map(|(&rank, &(count, first))| (rank, count, first));
        let with = |result| all().filter(move |(rank, ..)| rank.result == result);
        let count = |result| with(result).map(|(_, count, _)| count).sum::<u64>();
        let usual = [-1, 0, 1].into_iter().max_by_key(|&result| count(result))?;
        // Typical is the usual result, and the least far from the middle in every other respect.
        let respects = |rank: Rank| [rank.standing, rank.damage, rank.pace];
        let offness = |rank: Rank| -> u64 {
            let lean = |nth: usize, value: i64| -> u64 {
                let side = |(other, count, _): (Rank, u64, u64)| {
                    (respects(other)[nth] - value).signum() * count as i64
                };
                with(usual).map(side).sum::<i64>().unsigned_abs()
            };
            respects(rank).into_iter().enumerate().map(|(nth, value)| lean(nth, value)).sum()
        };
        let mut common: Vec<_> = with(usual).collect();
        common.sort_unstable_by_key(|&(_, count, first)| (Reverse(count), first));
        let typical = common.iter().take(200).min_by_key(|(rank, ..)| offness(*rank))?;
        Some([typical.2, all().max()?.2, all().min()?.2])
    }

    fn count(&mut self, rank: Rank, count: u64, first: u64) {
        let seen = self.ranks.entry(rank).or_insert((0, first));
        *seen = (seen.0 + count, seen.1.min(first));
    }

    fn add_falls(&mut self, fighter: usize, round: usize, figures: u64) {
        let falls = &mut self.falls[fighter];
        falls.resize(falls.len().max(round + 1), 0);
        falls[round] += figures;
    }
}

impl<G: Game> Observer<G> for Timeline {
    fn begin_round(&mut self, round: u32) {
        self.round = round.saturating_sub(1) as usize;
    }

    fn note(&mut self, event: G::Event) {
        let Some(Impact { on, kind, amount, .. }) = G::impact(event) else { return };
        let (fighter, (side, figures)) = (on.index(), self.starts[on.index()]);
        match kind {
            ImpactKind::Damage if side == Side::Foes => self.damage += i64::from(amount),
            ImpactKind::Damage => self.damage -= i64::from(amount),
            ImpactKind::Fall => {
                // Whoever is healed and falls again has still only the one first fall.
                let fresh = amount.min(figures - self.felled[fighter]);
                self.felled[fighter] += fresh;
                self.add_falls(fighter, self.round, fresh.into());
            }
            ImpactKind::Healing
            | ImpactKind::Flight
            | ImpactKind::Inflicting(_)
            | ImpactKind::Curing(_)
            | ImpactKind::Feat { .. } => {}
        }
    }

    fn finish(&mut self, game: &G, state: &State<G>, Finish { fight, ending, rounds }: Finish) {
        let result = match ending {
            Ending::Heroes => 1,
            Ending::Stalemate => 0,
            Ending::Foes => -1,
        };
        let signed = |id| {
            let standing = i64::from(game.headcount(state, id).standing);
            if state[id].side == Side::Heroes { standing } else { -standing }
        };
        let (standing, damage) = (state.ids().map(signed).sum(), std::mem::take(&mut self.damage));
        let pace = i64::from(rounds) * if result > 0 { -1 } else { 1 };
        self.count(Rank { result, standing, damage, pace }, 1, fight);
        self.felled.fill(0);
    }

    fn merge(&mut self, other: Self) {
        for (rank, (count, first)) in other.ranks {
            self.count(rank, count, first);
        }
        for (fighter, falls) in other.falls.into_iter().enumerate() {
            for (round, figures) in falls.into_iter().enumerate() {
                self.add_falls(fighter, round, figures);
            }
        }
    }
}
