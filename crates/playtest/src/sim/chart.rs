//! A small fight's every step, played once by the rules and remembered.
//!
//! A long run of a small fight meets the same few states again and again. Following the chart makes
//! the same draws and tells a watcher the same things as playing would, for a look-up each. So
//! whether a run is charted changes its speed and nothing else.

mod survey;

use fracas_dice::{Primed, Sampler};
use fracas_rules::Ending;
use fracas_rules::engine::{Ask, Choice, Draw, Fray, Game, LAST_ROUND, Moment};

use super::{Finish, Watcher};
use crate::{Budget, Meter, Policy};

/// Fewer fights would not repay even a small chart.
const FEWEST_FIGHTS: u64 = 1000;
/// The share of the default budget that each fight earns, and the most: 4 MB, or about 20 ms.
const SHARE_A_FIGHT: f64 = 4e-8;
const LARGEST_SHARE: f64 = 0.005;

/// Following it is bound by the cache, so its parts are small and its cues are shared.
pub(super) struct Chart<G: Game> {
    /// The first is where every fight starts.
    stops: Vec<Stop>,
    legs: Vec<Leg>,
    frays: Vec<Fray<G>>,
    cues: Vec<Cue<G::Event>>,
    choices: Vec<(Fray<G>, Ask<G>, Choice<G>)>,
}

/// A place where a step begins, or draws, or both.
#[derive(Clone, Copy)]
struct Stop {
    begins_round: bool,
    then: Then,
    /// The leg after each outcome is that far past this one.
    leg: u32,
    /// The state that the step began in.
    fray: u32,
}

#[derive(Clone, Copy)]
enum Then {
    Go,
    Primed(Primed),
    Draw(Draw),
    End(Ending),
}

impl From<Draw> for Then {
    fn from(draw: Draw) -> Self {
        match draw {
            Draw::Pool(pool) => Primed::new(pool).map_or(Self::Draw(draw), Self::Primed),
            Draw::Pick(_) => Self::Draw(draw),
        }
    }
}

/// The part of a step between one stop and the next.
#[derive(Clone, Copy, Default)]
struct Leg {
    first_cue: u16,
    cues: u16,
    to: u32,
}

/// Something to tell the watcher.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Cue<Event> {
    Note(Event),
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
        survey::chart::<G, W>(moment, policy, &mut Meter::new(budget, go_on)).ok()
    }

    pub(super) fn play<W: Watcher<G>>(
        &self,
        moment: &Moment<G>,
        seed: u64,
        fight: u64,
        watcher: &mut W,
    ) {
        let (game, mut sampler) = (&*moment.game, Sampler::new(seed, fight));
        let (mut rounds, mut stop) = (moment.round, &self.stops[0]);
        let ending = loop {
            if stop.begins_round {
                if rounds >= LAST_ROUND {
                    break Ending::Stalemate;
                }
                rounds += 1;
                watcher.begin_round(rounds);
            }
            let outcome = match stop.then {
                Then::Primed(pool) => sampler.draw_primed(pool),
                Then::Draw(Draw::Pool(pool)) => sampler.draw(pool),
                Then::Draw(Draw::Pick(among)) => sampler.pick(among),
                Then::Go => 0,
                Then::End(ending) => break ending,
            };
            let Leg { first_cue, cues, to } = self.legs[(stop.leg + outcome) as usize];
            stop = &self.stops[to as usize];
            for &cue in &self.cues[first_cue.into()..][..cues.into()] {
                match cue {
                    Cue::Note(event) => watcher.note(event),
                    Cue::Chose(nth) => {
                        let (fray, ask, choice) = &self.choices[nth as usize];
                        watcher.chose(game, fray, *ask, *choice);
                    }
                }
            }
        };
        let finish = Finish { fight, ending, rounds: rounds.min(LAST_ROUND) };
        watcher.finish(game, &self.frays[stop.fray as usize], finish);
    }
}
