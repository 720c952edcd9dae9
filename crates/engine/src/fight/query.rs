//! What can be asked of a fight without changing it.

use fracas_grid::{FighterId, Square};

use super::run::{self, Paused};
use super::snapshot::{EndingRule, Progress};
use super::{Command, Fight, driver, odds, views};
use crate::position::Position;
use crate::save::Playable;
use crate::state::{Stage, Status};
use crate::view::{Line, Odds, Offer, Prompt, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Audience {
    Gm,
    /// They are shown nothing of hidden fighters.
    Players,
}

impl<G: Playable> Fight<G> {
    pub(super) fn paused(&self) -> Paused<G> {
        run::pause(&mut self.position.clone(), &self.progress)
    }

    fn hidden(&self) -> Vec<FighterId> {
        let state = &self.position.state;
        state.ids().filter(|&id| state[id].status == Status::Hidden).collect()
    }

    pub fn view(&self, audience: Audience) -> View {
        views::view(self.encounter.game(), &self.encounter.setup().name, self.paused(), audience)
    }

    /// The lines in force, each with the index of its record.
    pub fn log(&self, audience: Audience) -> impl DoubleEndedIterator<Item = (usize, &Line)> {
        let hidden = self.hidden();
        let records = self.journal[..self.head].iter().enumerate();
        let lines = records.flat_map(|(index, it)| it.lines.iter().map(move |line| (index, line)));
        lines.filter(move |(_, line)| {
            audience == Audience::Gm
                || !(line.secret || line.about.iter().any(|id| hidden.contains(id)))
        })
    }

    /// What whoever is being asked might do, legal or not.
    pub fn offers(&self) -> Vec<Offer> {
        let Paused { state, ask, .. } = self.paused();
        ask.map_or_else(Vec::new, |ask| views::offers(self.encounter.game(), &state, ask))
    }

    /// What a fighter would be offered if its turn came now.
    pub fn preview(&self, fighter: FighterId) -> Vec<Offer> {
        if self.prompt == (Prompt::Turn { fighter }) {
            return self.offers();
        }
        let mut position = self.position.clone();
        position.state.give_turn(fighter);
        position.state.stage = Stage::TurnStart;
        let progress = Progress { saved_answers: Vec::new(), ending_rule: EndingRule::GoesOn };
        let Paused { state, ask, .. } = run::pause(&mut position, &progress);
        let ask = ask.filter(|ask| ask.who == fighter);
        ask.map_or_else(Vec::new, |ask| views::offers(self.encounter.game(), &state, ask))
    }

    /// A legal offer's odds, unless it has too many ways to end.
    pub fn odds(&self, offer: &str, square: Option<Square>) -> Option<Odds> {
        let Paused { state, ask, .. } = self.paused();
        let choice =
            driver::find_choice(self.encounter.game(), &state, ask?, offer, square).ok()?;
        odds::odds(&self.position, ask?.who, choice)
    }

    /// What the tactics of whoever is being asked would choose.
    pub fn suggestion(&self) -> Option<Command> {
        let (game, Paused { state, ask, .. }) = (self.encounter.game(), self.paused());
        let choice = game.by_tactics(&state, ask?);
        let offer = game.offer(&state, ask?.who, choice.action);
        Some(Command::Choose { offer, square: choice.square })
    }

    /// Where it stands now, to simulate or solve from. For the GM the hidden are revealed, and for
    /// players they do not exist.
    pub fn position_for(&self, audience: Audience) -> Position<G> {
        let (mut position, hidden) = (self.position.clone(), self.hidden());
        if audience == Audience::Players {
            hidden.iter().for_each(|&id| position.state.set_status(id, Status::Absent));
        }
        position.state.reveal_all();
        // An action that the newly revealed would have upset is begun again.
        if !hidden.is_empty() && run::pause(&mut position, &self.progress).prompt != self.prompt {
            position.answers.clear();
        }
        position
    }
}
