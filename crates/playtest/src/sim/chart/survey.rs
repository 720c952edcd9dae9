//! Making a chart, by playing each leg of each step once.

use fracas_rules::FighterId;
use fracas_rules::engine::{Ask, Choice, Draw, Driver, Fray, Game, Moment, Pick, Roll};
use rustc_hash::FxHashMap;

use super::{Chart, Cue, Leg, Stop, Then};
use crate::sim::Watcher;
use crate::solve::States;
use crate::{Halt, Memory, Meter, Policy};

pub(super) fn chart<G: Game, W: Watcher<G>>(
    moment: &Moment<G>,
    policy: &dyn Policy<G>,
    meter: &mut Meter,
) -> Result<Chart<G>, Halt> {
    let (stops, legs, frays, cues, choices) = Default::default();
    let survey = Survey {
        game: &*moment.game,
        policy,
        ear: Ear { choices: W::HEEDS_CHOICES, heeds: W::heeds },
        chart: Chart { stops, legs, frays, cues, choices },
        states: States::default(),
        starts: Vec::new(),
        scripts: FxHashMap::default(),
    };
    survey.complete(&moment.fray, meter)
}

struct Survey<'a, G: Game> {
    game: &'a G,
    policy: &'a dyn Policy<G>,
    ear: Ear<G>,
    chart: Chart<G>,
    states: States,
    /// The stop at which each state's step begins.
    starts: Vec<u32>,
    /// Where each run of cues is kept.
    scripts: FxHashMap<Vec<Cue<G::Event>>, u16>,
}

impl<G: Game> Survey<'_, G> {
    fn complete(mut self, start: &Fray<G>, meter: &mut Meter) -> Result<Chart<G>, Halt> {
        self.stop_at(start);
        let (mut fray, mut heard, bytes) = (start.clone(), Vec::new(), start.bytes());
        // The legs still to play, each with how many draws come before its last, and that one.
        let (mut waiting, mut drawn) = (Vec::new(), Vec::new());
        let mut state = 0;
        while let Some(&first) = self.starts.get(state) {
            let stop = self.chart.stops[first as usize];
            waiting.extend(matches!(stop.then, Then::Go).then_some((stop.leg, 0, None)));
            while let Some((leg, earlier, outcome)) = waiting.pop() {
                drawn.truncate(earlier);
                drawn.extend(outcome);
                fray.clone_from(&self.chart.frays[state]);
                heard.clear();
                let mut scribe = Scribe {
                    policy: self.policy,
                    memory: Memory::default(),
                    ear: &self.ear,
                    drawn: &drawn,
                    heard: &mut heard,
                    choices: &mut self.chart.choices,
                };
                let to = match self.game.step(&mut fray, &mut scribe) {
                    Ok(()) => self.stop_at(&fray),
                    Err(draw) => {
                        let outcomes = draw.outcomes();
                        meter.hold(*outcomes.end() as usize * size_of::<Leg>())?;
                        let (then, leg) = (Then::from(draw), self.add_legs(outcomes.end() + 1));
                        waiting.extend(outcomes.map(|it| (leg + it, drawn.len(), Some(it))));
                        if drawn.is_empty() && heard.is_empty() {
                            self.chart.stops[first as usize] = Stop { then, leg, ..stop };
                            continue;
                        }
                        self.add_stop(Stop { begins_round: false, then, leg, ..stop })
                    }
                };
                self.chart.legs[leg as usize] = self.leg(&heard, to)?;
                let Chart { stops, legs, frays, choices, .. } = &self.chart;
                let whole = (frays.len() + choices.len()) * bytes;
                meter.hold(whole + size_of_val(&**legs) + size_of_val(&**stops))?;
                meter.spend(50 + bytes / 2)?;
            }
            state += 1;
        }
        Ok(self.chart)
    }

    /// The stop at which the step from this state begins.
    fn stop_at(&mut self, state: &Fray<G>) -> u32 {
        let (fray, is_new) = self.states.intern(state);
        if is_new {
            let then = state.ending().map_or(Then::Go, Then::End);
            let begins_round = state.ending().is_none() && self.game.begins_round(state);
            let leg = self.add_legs(1);
            let stop = self.add_stop(Stop { begins_round, then, leg, fray });
            self.starts.push(stop);
            self.chart.frays.push(state.clone());
        }
        self.starts[fray as usize]
    }

    fn add_stop(&mut self, stop: Stop) -> u32 {
        self.chart.stops.push(stop);
        self.chart.stops.len() as u32 - 1
    }

    /// Makes room for so many legs, and gives the first.
    fn add_legs(&mut self, count: u32) -> u32 {
        let first = self.chart.legs.len();
        self.chart.legs.resize(first + count as usize, Leg::default());
        first as u32
    }

    fn leg(&mut self, heard: &[Cue<G::Event>], to: u32) -> Result<Leg, Halt> {
        let fit = |count: usize| u16::try_from(count).map_err(|_| Halt::OverBudget);
        if !self.scripts.contains_key(heard) {
            self.scripts.insert(heard.to_vec(), fit(self.chart.cues.len())?);
            self.chart.cues.extend_from_slice(heard);
        }
        Ok(Leg { first_cue: self.scripts[heard], cues: fit(heard.len())?, to })
    }
}

/// What the watcher cares to hear.
struct Ear<G: Game> {
    choices: bool,
    heeds: fn(G::Event) -> bool,
}

/// The driver that plays one leg: it repeats the draws before it, and pauses at the one after.
struct Scribe<'a, G: Game> {
    policy: &'a dyn Policy<G>,
    memory: Memory,
    ear: &'a Ear<G>,
    drawn: &'a [u32],
    heard: &'a mut Vec<Cue<G::Event>>,
    choices: &'a mut Vec<(Fray<G>, Ask<G>, Choice<G>)>,
}

impl<G: Game> Driver<G> for Scribe<'_, G> {
    type Pause = Draw;

    fn choose(&mut self, game: &G, fray: &Fray<G>, ask: Ask<G>) -> Result<Choice<G>, Draw> {
        let choice = self.policy.choose(game, fray, ask, &mut self.memory);
        if self.drawn.is_empty() && self.ear.choices {
            self.heard.push(Cue::Chose(self.choices.len() as u32));
            self.choices.push((fray.clone(), ask, choice));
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
            self.heard.push(Cue::Note(event));
        }
    }
}
