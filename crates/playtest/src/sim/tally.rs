//! What a run of fights adds up to.

use std::collections::HashMap;

use fracas_engine::{
    Ending, FighterId, Game, Impact, ImpactKind, LAST_ROUND, Position, Side, State, Status,
};
use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use super::{Finish, Observer};
use crate::decided::{self, Decided, Decision};
use crate::estimate::Proportion;

/// Whole-number sums over a run of fights. Its size does not depend on how many there were.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    seed: u64,
    endings: [u64; 3],
    /// How many fights ended in each round.
    lengths: Vec<u64>,
    starters: Vec<Starter>,
    sums: Vec<Sums>,
    /// Each with its words and its count.
    decisions: HashMap<Decision, (String, u64)>,
}

/// A fighter as every fight finds it.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Starter {
    name: String,
    side: Side,
    figures: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Sums {
    /// How many fights it ended with each status.
    statuses: [u64; Status::COUNT],
    tamed: u64,
    figures_left: u64,
    figures_fled: u64,
    damage_dealt: u64,
    damage_taken: u64,
}

/// How long fights last, in rounds.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RoundsSummary {
    pub mean: f64,
    /// The standard deviation.
    pub spread: f64,
    pub median: u32,
    pub shortest: u32,
    pub longest: u32,
    /// How many fights ended in each round, from round 0 to the longest.
    pub counts: Vec<u64>,
}

/// How a fighter ends a fight: chances, and means for each fight.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct FighterSummary {
    pub id: FighterId,
    pub name: String,
    pub side: Side,
    /// Down or dead. For a mob, that is its last figure.
    pub falls: f64,
    pub down: f64,
    pub dead: f64,
    pub flees: f64,
    /// Standing, but for the other side.
    pub tamed: f64,
    /// How many figures it starts with.
    pub figures: u32,
    pub figures_left: f64,
    pub figures_fled: f64,
    pub damage_dealt: f64,
    pub damage_taken: f64,
}

impl Tally {
    /// A tally of no fights yet.
    pub fn new<G: Game>(position: &Position<G>, seed: u64) -> Self {
        let Position { game, state, .. } = position;
        let starter = |id| {
            let member = game.roster().member(id);
            let figures = game.headcount(state, id).standing;
            Starter { name: member.name.clone(), side: member.side, figures }
        };
        Self {
            seed,
            endings: [0; 3],
            lengths: vec![0; LAST_ROUND as usize + 1],
            starters: state.ids().map(starter).collect(),
            sums: vec![Sums::default(); state.fighters().len()],
            decisions: HashMap::new(),
        }
    }

    pub fn fights(&self) -> u64 {
        self.endings.iter().sum()
    }

    pub fn count(&self, ending: Ending) -> u64 {
        self.endings[ending as usize]
    }

    pub fn chance(&self, ending: Ending) -> Proportion {
        Proportion::of(self.count(ending), self.fights())
    }

    /// The objectives that ended fights, and what could not be reached.
    pub fn decided_by(&self) -> Vec<Decided> {
        let chance = |count: u64| count as f64 / self.fights() as f64;
        decided::ranked(
            self.decisions.iter().map(|(it, (text, count))| (text.clone(), it.1, chance(*count))),
        )
    }

    pub fn rounds(&self) -> RoundsSummary {
        let longest = self.lengths.iter().rposition(|&count| count > 0).unwrap_or(0);
        let counts = self.lengths[..=longest].to_vec();
        let mean_of = |value: &dyn Fn(f64) -> f64| {
            let terms = (0_u32..).zip(&counts).map(|(round, &n)| value(round.into()) * n as f64);
            terms.sum::<f64>() / self.fights().max(1) as f64
        };
        let mean = mean_of(&|round| round);
        let mut so_far = 0;
        let median = counts.iter().position(|count| {
            so_far += count;
            so_far >= self.fights().div_ceil(2)
        });
        RoundsSummary {
            mean,
            spread: mean_of(&|round| (round - mean) * (round - mean)).sqrt(),
            median: median.unwrap_or(0) as u32,
            shortest: counts.iter().position(|&count| count > 0).unwrap_or(0) as u32,
            longest: longest as u32,
            counts,
        }
    }

    /// Everyone who took part in any fight, in listed order.
    pub fn fighters(&self) -> Vec<FighterSummary> {
        let fights = self.fights();
        let mean = |sum: u64| sum as f64 / fights.max(1) as f64;
        let summary = |(id, (starter, sums)): (u16, (&Starter, &Sums))| {
            let ended = |status: Status| sums.statuses[status as usize];
            (starter.figures > 0 || ended(Status::Absent) < fights).then(|| FighterSummary {
                id: FighterId(id),
                name: starter.name.clone(),
                side: starter.side,
                falls: mean(ended(Status::Down) + ended(Status::Dead)),
                down: mean(ended(Status::Down)),
                dead: mean(ended(Status::Dead)),
                flees: mean(ended(Status::Fled)),
                tamed: mean(sums.tamed),
                figures: starter.figures,
                figures_left: mean(sums.figures_left),
                figures_fled: mean(sums.figures_fled),
                damage_dealt: mean(sums.damage_dealt),
                damage_taken: mean(sums.damage_taken),
            })
        };
        (0..).zip(self.starters.iter().zip(&self.sums)).filter_map(summary).collect()
    }
}

impl<G: Game> Observer<G> for Tally {
    const WANTS_CHOICES: bool = false;

    fn wants(event: G::Event) -> bool {
        damage::<G>(event).is_some()
    }

    #[inline(always)]
    fn note(&mut self, event: G::Event) {
        if let Some(impact) = damage::<G>(event) {
            // Poison is its victim's own effect, and nobody's doing.
            self.sums[impact.by.index()].damage_dealt +=
                u64::from(impact.amount * u32::from(impact.by != impact.on));
            self.sums[impact.on.index()].damage_taken += u64::from(impact.amount);
        }
    }

    #[inline]
    fn finish(&mut self, game: &G, state: &State<G>, finish: Finish) {
        self.endings[finish.ending as usize] += 1;
        self.lengths[finish.rounds as usize] += 1;
        if let Some(decision) = decided::decision(state) {
            let words = || (decided::words(game, state, decision.0), 0);
            self.decisions.entry(decision).or_insert_with(words).1 += 1;
        }
        for ((id, sums), starter) in state.ids().zip(&mut self.sums).zip(&self.starters) {
            let (fighter, heads) = (&state[id], game.headcount(state, id));
            sums.statuses[fighter.status as usize] += 1;
            sums.tamed += u64::from(fighter.stands() & (fighter.side != starter.side));
            sums.figures_left += u64::from(heads.standing);
            sums.figures_fled += u64::from(heads.fled);
        }
    }

    fn merge(&mut self, other: Self) {
        add(&mut self.endings, &other.endings);
        add(&mut self.lengths, &other.lengths);
        for (decision, (text, count)) in other.decisions {
            self.decisions.entry(decision).or_insert((text, 0)).1 += count;
        }
        for (sums, other) in self.sums.iter_mut().zip(other.sums) {
            add(&mut sums.statuses, &other.statuses);
            sums.tamed += other.tamed;
            sums.figures_left += other.figures_left;
            sums.figures_fled += other.figures_fled;
            sums.damage_dealt += other.damage_dealt;
            sums.damage_taken += other.damage_taken;
        }
    }
}

#[inline(always)]
fn damage<G: Game>(event: G::Event) -> Option<Impact> {
    G::impact(event).filter(|impact| matches!(impact.kind, ImpactKind::Damage))
}

fn add(sums: &mut [u64], others: &[u64]) {
    sums.iter_mut().zip(others).for_each(|(sum, other)| *sum += other);
}

impl Serialize for Tally {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Endings<T> {
            heroes: T,
            foes: T,
            stalemate: T,
        }

        #[derive(Serialize)]
        struct Report {
            fights: u64,
            seed: u64,
            #[serde(flatten)]
            chances: Endings<f64>,
            intervals: Endings<[f64; 2]>,
            rounds: RoundsSummary,
            fighters: Vec<FighterSummary>,
            #[serde(skip_serializing_if = "Vec::is_empty")]
            decided_by: Vec<Decided>,
        }

        fn each<T>(of: impl Fn(Ending) -> T) -> Endings<T> {
            let stalemate = of(Ending::Stalemate);
            Endings { heroes: of(Ending::Heroes), foes: of(Ending::Foes), stalemate }
        }

        let report = Report {
            fights: self.fights(),
            seed: self.seed,
            chances: each(|ending| self.chance(ending).value),
            intervals: each(|ending| [self.chance(ending).low, self.chance(ending).high]),
            rounds: self.rounds(),
            fighters: self.fighters(),
            decided_by: self.decided_by(),
        };
        report.serialize(serializer)
    }
}
