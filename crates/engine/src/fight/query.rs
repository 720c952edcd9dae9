//! What can be asked of a fight without changing it.

use fracas_grid::{FighterId, Square};

use super::driver::{no_such_offer, no_such_square};
use super::fog::{self, Sight};
use super::run::Paused;
use super::snapshot::{EndingRule, Progress};
use super::{Command, Fight, driver, odds, run, views};
use crate::game::Choice;
use crate::position::Position;
use crate::save::Playable;
use crate::setup::Side;
use crate::state::{Stage, Status};
use crate::view::{Area, FighterView, Line, Odds, Offer, Prompt, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Audience {
    Gm,
    /// They are shown nothing that is hidden or under fog, and no foe's description.
    Players,
}

impl<G: Playable> Fight<G> {
    pub fn view(&self, audience: Audience) -> View {
        views::view(&self.encounter, &self.paused, audience)
    }

    pub fn prompt(&self) -> &Prompt {
        &self.paused.prompt
    }

    /// As in the view, which takes time for every fighter.
    pub fn round(&self) -> u32 {
        self.paused.round
    }

    /// Whoever is being asked, as in the GM's view.
    pub fn asked(&self) -> Option<FighterView> {
        let id = self.prompt().fighter()?;
        let state = &self.paused.state;
        Some(views::fighter(self.encounter.game(), state, id, &Sight::new(state, Audience::Gm)))
    }

    /// Whether tactics have anything to do: each side has someone standing, or a scenario's turns go on.
    pub fn is_contested(&self) -> bool {
        let state = &self.paused.state;
        let stands = |side| state.standing().any(|(_, it)| it.side == side);
        let has_more =
            state.scenario().is_some_and(|it| it.guides_tactics) && state.ending().is_none();
        Side::BOTH.into_iter().all(stands) || (has_more && !state.is_exploring())
    }

    pub fn has_fog(&self) -> bool {
        fog::fogged(&self.paused.state).is_some()
    }

    /// How many of the records in force an audience knows of.
    pub fn head_for(&self, audience: Audience) -> usize {
        self.number(self.head, audience)
    }

    fn number(&self, record: usize, audience: Audience) -> usize {
        match audience {
            Audience::Gm => record,
            Audience::Players => self.journal.public(record),
        }
    }

    /// The lines in force, each with the index of its record among those that the audience knows of.
    pub fn log(&self, audience: Audience) -> impl DoubleEndedIterator<Item = (usize, &Line)> {
        let records = self.journal.records()[..self.head].iter().enumerate();
        let lines = records.flat_map(move |(index, record)| {
            let number = self.number(index, audience);
            record.lines.iter().map(move |line| (number, line))
        });
        lines.filter(move |(_, line)| audience == Audience::Gm || !line.secret)
    }

    /// What whoever is being asked might do, legal or not.
    pub fn offers(&self) -> Vec<Offer> {
        views::offers(self.encounter.game(), &self.paused).map(|(_, offer)| offer).collect()
    }

    /// The same, with the odds from its first square of each legal offer that is `wanted`.
    pub fn offers_with_odds(
        &self,
        wanted: &mut dyn FnMut(&Offer) -> bool,
    ) -> Vec<(Offer, Option<Odds>)> {
        with_odds(&self.position, &self.paused, wanted)
    }

    /// What a hero may do while the party is exploring, with the odds of what is rolled.
    pub fn explorers_offers(&self, fighter: FighterId) -> Vec<(Offer, Option<Odds>)> {
        let is_rolled = &mut |offer: &Offer| offer.squares.is_empty() || offer.area.is_some();
        let explorer = self.as_explorer(fighter);
        explorer
            .map_or_else(Vec::new, |(position, paused)| with_odds(&position, &paused, is_rolled))
    }

    /// The fight with a hero to act, if it stands and the party is exploring.
    fn as_explorer(&self, fighter: FighterId) -> Option<(Position<G>, Paused<G>)> {
        let state = &self.position.state;
        let can =
            *self.prompt() == Prompt::Exploring && state.has(fighter) && state[fighter].stands();
        let mut position =
            (can && state[fighter].side == Side::Heroes).then(|| self.position.clone())?;
        position.state.give_turn(fighter);
        let paused = run::pause(&mut position, &self.progress);
        Some((position, paused))
    }

    pub(super) fn check_explorer(
        &self,
        fighter: FighterId,
        offer: &str,
        square: Option<Square>,
    ) -> Result<(), String> {
        let (_, paused) =
            self.as_explorer(fighter).ok_or("only a hero who is standing can explore")?;
        check_offered(self.encounter.game(), &paused, offer, square)
    }

    /// Whether an offer and a square are among those shown. Tactics know the whole map, so under fog
    /// `Command::Choose` takes more, and a player's command should be put to this first.
    pub fn check_offered(&self, offer: &str, square: Option<Square>) -> Result<(), String> {
        check_offered(self.encounter.game(), &self.paused, offer, square)
    }

    /// What a fighter would be offered if its turn came now.
    pub fn preview(&self, fighter: FighterId) -> Vec<Offer> {
        if *self.prompt() == (Prompt::Turn { fighter }) {
            return self.offers();
        }
        if self.position.state.is_exploring() {
            return self.explorers_offers(fighter).into_iter().map(|it| it.0).collect();
        }
        let mut position = self.position.clone();
        position.state.give_turn(fighter);
        position.game.refresh(&mut position.state, fighter);
        position.state.stage = Stage::TurnStarted;
        let progress = Progress {
            saved_answers: Vec::new(),
            ending_rule: EndingRule::GoesOn,
            ..self.progress.clone()
        };
        let mut paused = run::pause(&mut position, &progress);
        paused.ask.take_if(|ask| ask.who != fighter);
        views::offers(self.encounter.game(), &paused).map(|(_, offer)| offer).collect()
    }

    /// A legal offer's odds, unless it has too many ways to end.
    pub fn odds(&self, offer: &str, square: Option<Square>) -> Option<Odds> {
        let (state, ask) = (&self.paused.state, self.paused.ask?);
        let choice = driver::find_choice(self.encounter.game(), state, ask, offer, square).ok()?;
        odds::odds(&self.position, ask.who, choice)
    }

    /// What a legal offer would cover from a square, if it has an area.
    pub fn area(&self, offer: &str, square: Option<Square>) -> Option<Area> {
        let (game, state, ask) = (self.encounter.game(), &self.paused.state, self.paused.ask?);
        let choice = driver::find_choice(game, state, ask, offer, square).ok()?;
        Some(views::area(game, &self.paused, ask.who, game.aim(ask.who, choice)?))
    }

    /// What the tactics of whoever is being asked would choose.
    pub fn suggestion(&self) -> Option<Command> {
        let (game, state, ask) = (self.encounter.game(), &self.paused.state, self.paused.ask?);
        let choice = game.by_tactics(state, ask);
        let offer = game.offer(state, ask.who, choice.action);
        Some(Command::Choose { offer, square: choice.square })
    }

    /// Where it stands now, to simulate or solve from. For the GM the hidden are revealed, and for
    /// players they do not exist.
    pub fn position_for(&self, audience: Audience) -> Position<G> {
        let (mut position, state) = (self.position.clone(), &self.position.state);
        let hidden: Vec<_> = state.ids().filter(|&id| state[id].status == Status::Hidden).collect();
        if audience == Audience::Players {
            fog::forget_the_unseen(&mut position);
            hidden.iter().for_each(|&id| position.state.set_status(id, Status::Absent));
        }
        position.reveal_all();
        // An action that the newly revealed would have upset is begun again.
        if !hidden.is_empty() && run::pause(&mut position, &self.progress).prompt != *self.prompt()
        {
            position.answers.clear();
        }
        position
    }
}

fn with_odds<G: Playable>(
    position: &Position<G>,
    paused: &Paused<G>,
    wanted: &mut dyn FnMut(&Offer) -> bool,
) -> Vec<(Offer, Option<Odds>)> {
    let with_odds = |(action, offer): (_, Offer)| {
        let ask = paused.ask.filter(|_| offer.refused.is_none() && wanted(&offer));
        let choice = Choice { action, square: offer.squares.first().copied() };
        (offer, ask.and_then(|ask| odds::odds(position, ask.who, choice)))
    };
    views::offers(&*position.game, paused).map(with_odds).collect()
}

fn check_offered<G: Playable>(
    game: &G,
    paused: &Paused<G>,
    id: &str,
    square: Option<Square>,
) -> Result<(), String> {
    let offer = views::offers(game, paused).map(|it| it.1).find(|it| it.id == id);
    let Offer { refused, squares, .. } = offer.ok_or_else(|| no_such_offer(&paused.state, id))?;
    let stray = square.filter(|it| !squares.contains(it));
    refused.or(stray.map(|it| no_such_square(&paused.state, it))).map_or(Ok(()), Err)
}
