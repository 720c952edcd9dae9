//! A small fight's every step, played once by the rules and remembered.
//!
//! A long run of a small fight meets the same few states again and again. Following the chart makes
//! the same draws and tells a watcher the same things as playing would, for a look-up each. So
//! whether a run is charted changes its speed and nothing else.

use std::ops::Range;

use fracas_dice::Sampler;
use fracas_rules::engine::{Ask, Choice, Draw, Driver, Fray, Game, LAST_ROUND, Moment, Pick, Roll};
use fracas_rules::{Ending, FighterId};

use super::{Finish, Watcher};
use crate::solve::States;
use crate::{Budget, Halt, Memory, Meter, Policy};

/// Fewer fights would not repay even a small chart.
const FEWEST_FIGHTS: u64 = 1000;
/// The share of the default budget that each fight earns, and the most: 4 MB, or about 20 ms.
const SHARE_A_FIGHT: f64 = 4e-8;
const LARGEST_SHARE: f64 = 0.005;

pub(super) struct Chart<G: Game> {
    /// The first is where every fight starts.
    stations: Vec<Station>,
    frays: Vec<Fray<G>>,
    legs: Vec<Leg>,
    cues: Vec<Cue<G>>,
    choices: Vec<(Fray<G>, Ask<G>, Choice<G>)>,
}

/// A state between steps.
struct Station {
    ending: Option<Ending>,
    begins_round: bool,
    first_leg: u32,
}

/// The part of a step between one draw and the next.
#[derive(Clone)]
struct Leg {
    cues: Range<u32>,
    then: Then,
}

#[derive(Clone, Copy)]
enum Then {
    /// The leg after each outcome is that far past `leg`.
    Draw {
        draw: Draw,
        leg: u32,
    },
    Station(u32),
}

/// Something to tell the watcher.
enum Cue<G: Game> {
    Note(G::Event),
    Chose(u32),
}

impl<G: Game> Chart<G> {
    /// Charts a fight, if it is small enough for so many fights to repay the work.
    pub(super) fn of<W: Watcher<G>>(
        moment: &Moment<G>,
        policy: &impl Policy<G>,
        fights: u64,
        go_on: &dyn Fn() -> bool,
    ) -> Option<Self> {
        if fights < FEWEST_FIGHTS || !moment.answers.is_empty() {
            return None;
        }
        let budget = Budget::times(LARGEST_SHARE.min(SHARE_A_FIGHT * fights as f64));
        let ear = Ear { choices: W::HEEDS_CHOICES, heeds: W::heeds };
        Self::survey(moment, policy, &ear, &mut Meter::new(budget, go_on)).ok()
    }

    fn survey(
        Moment { game, fray: start, .. }: &Moment<G>,
        policy: &dyn Policy<G>,
        ear: &Ear<G>,
        meter: &mut Meter,
    ) -> Result<Self, Halt> {
        let (stations, legs, cues, choices) = Default::default();
        let mut chart = Self { stations, frays: vec![start.clone()], legs, cues, choices };
        let (mut states, mut fray, bytes) = (States::default(), start.clone(), start.bytes());
        states.intern(start);
        let blank = Leg { cues: 0..0, then: Then::Station(0) };
        // The legs still to play, each with how many draws come before its last, and that one.
        let (mut waiting, mut drawn) = (Vec::new(), Vec::new());
        while let Some(from) = chart.frays.get(chart.stations.len()) {
            let (station, first_leg) = (chart.stations.len(), chart.legs.len() as u32);
            let (ending, begins_round) = (from.ending(), game.begins_round(from));
            chart.stations.push(Station { ending, begins_round, first_leg });
            chart.legs.push(blank.clone());
            waiting.extend(ending.is_none().then_some((first_leg, 0, None)));
            while let Some((leg, earlier, outcome)) = waiting.pop() {
                drawn.truncate(earlier);
                drawn.extend(outcome);
                fray.clone_from(&chart.frays[station]);
                let (first_cue, memory) = (chart.cues.len() as u32, Memory::default());
                let mut scribe = Scribe { chart: &mut chart, policy, memory, ear, drawn: &drawn };
                let then = match game.step(&mut fray, &mut scribe) {
                    Ok(()) => {
                        let (number, is_new) = states.intern(&fray);
                        chart.frays.extend(is_new.then(|| fray.clone()));
                        Then::Station(number)
                    }
                    Err(draw) => {
                        let (leg, outcomes) = (chart.legs.len() as u32, draw.outcomes());
                        let legs = (leg + outcomes.end()) as usize + 1;
                        meter.hold(legs * size_of::<Leg>())?;
                        chart.legs.resize(legs, blank.clone());
                        waiting.extend(outcomes.map(|it| (leg + it, drawn.len(), Some(it))));
                        Then::Draw { draw, leg }
                    }
                };
                chart.legs[leg as usize] = Leg { cues: first_cue..chart.cues.len() as u32, then };
                let whole = (chart.frays.len() + chart.choices.len()) * bytes;
                meter.hold(whole + size_of_val(&*chart.legs) + size_of_val(&*chart.cues))?;
                meter.spend(50 + bytes / 2)?;
            }
        }
        Ok(chart)
    }

    pub(super) fn play<W: Watcher<G>>(
        &self,
        moment: &Moment<G>,
        seed: u64,
        fight: u64,
        watcher: &mut W,
    ) {
        let (mut sampler, mut rounds, mut at) = (Sampler::new(seed, fight), moment.round, 0);
        let ending = loop {
            let Station { ending, begins_round, first_leg } = self.stations[at];
            if let Some(ending) = ending {
                break ending;
            }
            if begins_round {
                if rounds >= LAST_ROUND {
                    break Ending::Stalemate;
                }
                rounds += 1;
                watcher.begin_round(rounds);
            }
            at = self.step(&moment.game, first_leg, &mut sampler, watcher);
        };
        let finish = Finish { fight, ending, rounds: rounds.min(LAST_ROUND) };
        watcher.finish(&moment.game, &self.frays[at], finish);
    }

    /// The station that a step ends at.
    #[inline(always)]
    fn step<W: Watcher<G>>(
        &self,
        game: &G,
        mut at: u32,
        sampler: &mut Sampler,
        watcher: &mut W,
    ) -> usize {
        loop {
            let Leg { cues, then } = &self.legs[at as usize];
            for cue in &self.cues[cues.start as usize..cues.end as usize] {
                match *cue {
                    Cue::Note(event) => watcher.note(event),
                    Cue::Chose(nth) => {
                        let (fray, ask, choice) = &self.choices[nth as usize];
                        watcher.chose(game, fray, *ask, *choice);
                    }
                }
            }
            at = match *then {
                Then::Draw { draw: Draw::Pool(pool), leg } => leg + sampler.draw(pool),
                Then::Draw { draw: Draw::Pick(among), leg } => leg + sampler.pick(among),
                Then::Station(station) => return station as usize,
            };
        }
    }
}

/// What the watcher cares to hear.
struct Ear<G: Game> {
    choices: bool,
    heeds: fn(G::Event) -> bool,
}

/// The driver that plays one leg: it repeats the draws before it, and pauses at the one after.
struct Scribe<'a, G: Game> {
    chart: &'a mut Chart<G>,
    policy: &'a dyn Policy<G>,
    memory: Memory,
    ear: &'a Ear<G>,
    drawn: &'a [u32],
}

impl<G: Game> Driver<G> for Scribe<'_, G> {
    type Pause = Draw;

    fn choose(&mut self, game: &G, fray: &Fray<G>, ask: Ask<G>) -> Result<Choice<G>, Draw> {
        let choice = self.policy.choose(game, fray, ask, &mut self.memory);
        if self.drawn.is_empty() && self.ear.choices {
            self.chart.cues.push(Cue::Chose(self.chart.choices.len() as u32));
            self.chart.choices.push((fray.clone(), ask, choice));
        }
        Ok(choice)
    }

    fn roll(&mut self, roll: Roll<G>) -> Result<u32, Draw> {
        self.drawn.split_off_first().copied().ok_or(Draw::Pool(roll.pool))
    }

    fn pick(&mut self, among: &[FighterId], _: Pick) -> Result<usize, Draw> {
        let picked = self.drawn.split_off_first().ok_or(Draw::Pick(among.len() as u32))?;
        Ok(*picked as usize)
    }

    fn note(&mut self, event: G::Event) {
        if self.drawn.is_empty() && (self.ear.heeds)(event) {
            self.chart.cues.push(Cue::Note(event));
        }
    }
}
