//! What can be asked of a fight without changing it.

use serde::Serialize;
use serde_json::{Map, Value};

use super::record::{self, Course, Verdict};
use super::view::{Line, Odds, Offer, Prompt, View};
use super::{Command, Control, Fight, control, live, odds, run, showing};
use crate::fray::{FighterId, Stage, Status};
use crate::game::Game;
use crate::games::Position;
use crate::host::Host;
use crate::map::Square;
use crate::position::Moment;
use crate::with_moment;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Audience {
    Gm,
    /// They are shown nothing of hidden fighters.
    Players,
}

/// One of the heroes' side, as the fight leaves it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Survivor {
    pub fighter: FighterId,
    /// Its entry, with its wounds, what it has spent and the figures that it has left.
    pub sheet: Map<String, Value>,
    pub follows: Option<FighterId>,
}

impl Fight {
    fn paused<G: Host>(&self, moment: &Moment<G>) -> run::Paused<G> {
        run::pause(&mut moment.clone(), &self.course)
    }

    pub fn view(&self, audience: Audience) -> View {
        let name = self.encounter.name();
        with_moment!(&self.position, it => showing::view(&*it.game, name, self.paused(it), audience))
    }

    /// The lines in force, each with the index of its record.
    pub fn log(&self, audience: Audience) -> impl DoubleEndedIterator<Item = (usize, &Line)> {
        let hidden: Vec<_> = with_moment!(&self.position, moment => {
            moment.fray.ids().filter(|&id| moment.fray[id].status == Status::Hidden).collect()
        });
        let records = self.journal[..self.head].iter().enumerate();
        let lines = records.flat_map(|(index, it)| it.lines.iter().map(move |line| (index, line)));
        lines.filter(move |(_, line)| {
            audience == Audience::Gm
                || !(line.secret || line.about.iter().any(|id| hidden.contains(id)))
        })
    }

    /// What whoever is being asked might do, legal or not.
    pub fn offers(&self) -> Vec<Offer> {
        with_moment!(&self.position, moment => {
            let run::Paused { fray, ask, .. } = self.paused(moment);
            ask.map_or_else(Vec::new, |ask| showing::offers(&*moment.game, &fray, ask))
        })
    }

    /// What a fighter would be offered if its turn came now.
    pub fn preview(&self, fighter: FighterId) -> Vec<Offer> {
        if self.prompt == (Prompt::Turn { fighter }) {
            return self.offers();
        }
        with_moment!(&mut self.position.clone(), moment => {
            moment.fray.give_turn(fighter);
            moment.fray.stage = Stage::TurnStart;
            let course = Course { said: Vec::new(), verdict: Verdict::GoesOn };
            let run::Paused { fray, ask, .. } = run::pause(moment, &course);
            let ask = ask.filter(|ask| ask.who == fighter);
            ask.map_or_else(Vec::new, |ask| showing::offers(&*moment.game, &fray, ask))
        })
    }

    /// A legal offer's odds, unless it has too many ways to end.
    pub fn odds(&self, offer: &str, square: Option<Square>) -> Option<Odds> {
        with_moment!(&self.position, moment => {
            let run::Paused { fray, ask, .. } = self.paused(moment);
            let choice = live::find_choice(&*moment.game, &fray, ask?, offer, square).ok()?;
            odds::odds(moment, ask?.who, choice)
        })
    }

    /// What the tactics of whoever is being asked would choose.
    pub fn suggestion(&self) -> Option<Command> {
        with_moment!(&self.position, moment => {
            let run::Paused { fray, ask, .. } = self.paused(moment);
            let choice = moment.game.by_tactics(&fray, ask?);
            let offer = moment.game.offer(&fray, ask?.who, choice.action);
            Some(Command::Choose { offer, square: choice.square })
        })
    }

    /// The keys that `Change::Edit` can set of a fighter's state, with their values.
    pub fn state_of(&self, fighter: FighterId) -> Option<Map<String, Value>> {
        let standing = self.journal[self.head - 1].snapshot.fighters.get(fighter.index())?;
        let mut state = record::fields(standing);
        state.retain(|key, _| key != "squares" && key != "lying");
        Some(state)
    }

    /// The keys of a fighter's state whose values do not say how to edit them.
    pub fn controls(&self) -> impl Iterator<Item = (&'static str, Control)> {
        fn own<G: Host>(_: &Moment<G>) -> &'static [(&'static str, Control)] {
            G::CONTROLS
        }
        control::COMMON.iter().chain(with_moment!(&self.position, it => own(it))).copied()
    }

    /// What the heroes' side takes away from the fight as it stands.
    pub fn aftermath(&self) -> Vec<Survivor> {
        let setup = self.encounter.setup();
        with_moment!(&self.position, it => showing::aftermath(&*it.game, &self.paused(it), &setup))
    }

    /// This very moment, to simulate or solve from, with the hidden revealed.
    pub fn position(&self) -> Position {
        self.position_for(Audience::Gm)
    }

    /// The same; but for players, the hidden do not exist.
    pub fn position_for(&self, audience: Audience) -> Position {
        let mut position = self.position.clone();
        with_moment!(&mut position, moment => {
            let hidden = moment.fray.ids().filter(|&id| moment.fray[id].status == Status::Hidden);
            let hidden: Vec<_> = hidden.collect();
            if audience == Audience::Players {
                hidden.iter().for_each(|&id| moment.fray.set_status(id, Status::Absent));
            }
            moment.fray.reveal_all();
            // An action that the newly revealed would have upset is begun again.
            if !hidden.is_empty() && run::pause(moment, &self.course).prompt != self.prompt {
                moment.answers.clear();
            }
        });
        position
    }
}
