//! The driver for play. It pauses a step wherever a person is needed, and keeps the faces.

use std::cmp::Reverse;

use fracas_dice::{Faces, Pass, Pool};
use fracas_grid::{FighterId, Square};

use super::command::Command;
use super::dice::{Chance, RollOff};
use super::snapshot::SavedAnswer;
use crate::game::{
    Answer, Ask, Choice, Driver, Game, Pick, Resist, Roll, is_certain, legal_actions,
};
use crate::narrate::{Names, Narration};
use crate::save::Playable;
use crate::state::State;
use crate::view::{Line, LineKind};

/// Of a larger roll-off, only the highest dice are told.
const MAX_NAMED: usize = 8;

pub(super) enum Pause<G: Game> {
    Asked(Ask<G>),
    Dice(Roll<G>),
    /// Only the successes of a roll were typed in, and these are its other dice.
    Ones(Roll<G>),
    /// The command does not answer what was asked.
    Refused(String),
    /// What was said earlier no longer fits, as a rule has been corrected since.
    Stale,
}

enum Note<G: Game> {
    Event(G::Event, Option<Faces>),
    Round(u32),
    RollOff(&'static str, Vec<(FighterId, u32)>),
}

pub(super) struct PlayDriver<'a, 'chance, G: Game> {
    /// This step's answers: first the earlier ones, as they are met again, and then the new.
    pub(super) saved_answers: Vec<SavedAnswer>,
    pub(super) answers: Vec<Answer<G>>,
    pub(super) round: u32,
    /// Until it is used, everything that happens is in the log already.
    command: Option<&'a Command>,
    /// Without it, the step only runs as far as its prompt.
    chance: Option<&'a mut Chance<'chance>>,
    notes: Vec<Note<G>>,
}

impl<'a, 'chance, G: Playable> PlayDriver<'a, 'chance, G> {
    pub(super) fn new(
        saved_answers: Vec<SavedAnswer>,
        round: u32,
        command: Option<&'a Command>,
        chance: Option<&'a mut Chance<'chance>>,
    ) -> Self {
        Self { saved_answers, answers: Vec::new(), round, command, chance, notes: Vec::new() }
    }

    /// Forgets the answers of a step that is over.
    pub(super) fn begin_step(&mut self) {
        self.saved_answers.clear();
        self.answers.clear();
    }

    pub(super) fn take_lines(&mut self, game: &G, state: &State<G>) -> Vec<Line> {
        let line = |note| {
            let names = Names::new(game, state);
            let mut without_numbers = None;
            let (narration, dice) = match note {
                Note::Event(event, dice) => {
                    let narration = game.narrate(event, &names);
                    without_numbers = names.without_numbers(|it| game.narrate(event, it).text);
                    (narration, dice)
                }
                Note::Round(round) => {
                    let text = format!("Round {round}");
                    (Narration { kind: LineKind::Round, rule: "sides", text }, None)
                }
                Note::RollOff(rule, mut faces) => {
                    let rest = faces.len().saturating_sub(MAX_NAMED);
                    if rest > 0 {
                        faces.sort_by_key(|&(_, face)| Reverse(face));
                    }
                    let named = faces.iter().take(MAX_NAMED);
                    let each = named.map(|(id, face)| format!("{} rolls {face}", names.of(*id)));
                    let others = (rest > 0).then(|| "and the rest no higher".to_owned());
                    let faces = each.chain(others).collect::<Vec<_>>().join(", ");
                    (Narration::step(rule, format!("A d10 settles the tie: {faces}")), None)
                }
            };
            let about = names.into_named();
            let secret = about.iter().any(|&id| state[id].status.is_secret());
            Line {
                kind: narration.kind,
                text: narration.text,
                rule: dice.as_ref().and_then(G::rule_of_dice).unwrap_or(narration.rule).to_owned(),
                dice,
                about,
                secret,
                without_numbers,
            }
        };
        // While exploring, a round passes with nearly every move.
        let is_told = |note: &Note<G>| !state.is_exploring() || !matches!(note, Note::Round(_));
        self.notes.drain(..).filter(is_told).map(line).collect()
    }

    fn record(&mut self, note: Note<G>) {
        if self.command.is_none() {
            self.notes.push(note);
        }
    }

    /// An earlier count or pick, which can be no more than `most`.
    fn drawn_earlier(&mut self, most: u32) -> Result<Option<u32>, Pause<G>> {
        match self.saved_answers.get(self.answers.len()) {
            None => Ok(None),
            Some(&SavedAnswer::Drew(drawn)) if drawn <= most => {
                self.answers.push(Answer::Drew(drawn));
                Ok(Some(drawn))
            }
            Some(SavedAnswer::Drew(_) | SavedAnswer::Chose { .. }) => Err(Pause::Stale),
        }
    }

    fn drew(&mut self, drawn: u32) -> u32 {
        self.saved_answers.push(SavedAnswer::Drew(drawn));
        self.answers.push(Answer::Drew(drawn));
        drawn
    }

    fn rolled(&mut self, why: G::Event, faces: Faces) -> u32 {
        let successes = faces.successes;
        self.record(Note::Event(why, Some(faces)));
        self.drew(successes)
    }

    /// Those that were typed in, or else those that `throw` gives.
    fn faces(
        &mut self,
        roll: Roll<G>,
        throw: impl FnOnce(&mut Chance<'chance>, FighterId, Pool) -> Faces,
    ) -> Result<Faces, Pause<G>> {
        let Some(chance) = &mut self.chance else { return Err(Pause::Dice(roll)) };
        let refuse = |error: fracas_dice::FacesError| Pause::Refused(error.to_string());
        match self.command.take() {
            Some(Command::Faces { faces }) => Faces::by_hand(roll.pool, faces).map_err(refuse),
            Some(&Command::Successes { successes }) => {
                Faces::counted(roll.pool, successes).map_err(refuse)
            }
            Some(Command::Choose { .. } | Command::Explore { .. }) => {
                Err(Pause::Refused(format!("{} must be rolled first", roll.pool)))
            }
            None if chance.by_hand(roll.who) => Err(Pause::Dice(roll)),
            None | Some(Command::Auto | Command::Skip | Command::Gm(_)) => {
                Ok(throw(chance, roll.who, roll.pool))
            }
        }
    }

    /// The 1s among the dice of a roll that `failed`, when only its successes were typed in.
    fn count_ones(&mut self, roll: Roll<G>, failed: Pool) -> Result<u32, Pause<G>> {
        let asked = Roll { pool: Pool::new(failed.dice, roll.pool.sides, Pass::AtMost(1)), ..roll };
        if let Some(&Command::Successes { successes: ones }) = self.command
            && ones > failed.dice
        {
            return Err(Pause::Refused(format!("no more than {} can show 1", failed.dice)));
        }
        match self.faces(asked, |chance, who, _| chance.faces(who, failed)) {
            Ok(faces) if faces.faces.iter().any(|&face| roll.pool.pass.by(face)) => {
                Err(Pause::Refused("those are to be the dice that did not succeed".into()))
            }
            Ok(faces) => Ok(faces.successes),
            Err(Pause::Dice(asked)) => Err(Pause::Ones(asked)),
            Err(pause) => Err(pause),
        }
    }

    fn roll_off(&mut self, among: &[FighterId], rule: &'static str) -> Option<usize> {
        let RollOff { winner, rounds } = self.chance.as_mut()?.roll_off(among);
        rounds.into_iter().for_each(|faces| self.record(Note::RollOff(rule, faces)));
        among.iter().position(|&id| id == winner)
    }
}

/// The choice that an offer's id and a square name, if it is legal.
pub(super) fn find_choice<G: Playable>(
    game: &G,
    state: &State<G>,
    ask: Ask<G>,
    offer: &str,
    square: Option<Square>,
) -> Result<Choice<G>, String> {
    let mut actions = Vec::new();
    game.candidates(state, ask, &mut actions);
    let named = actions.into_iter().find(|&it| game.offer(state, ask.who, it) == offer);
    let action = named.ok_or_else(|| no_such_offer(state, offer))?;
    let why = |refusal| game.narrate_refusal(refusal, &Names::new(game, state));
    game.check(state, ask, action).map_err(why)?;
    let squares = game.squares(state, ask, action);
    match square {
        Some(square) if !squares.contains(&square) => Err(no_such_square(state, square)),
        _ => Ok(Choice { action, square: square.or(squares.first().copied()) }),
    }
}

pub(super) fn no_such_offer<G: Game>(state: &State<G>, offer: &str) -> String {
    match state.is_exploring() {
        // With no turns, two can reach for one thing.
        true => "That cannot be done now. Someone else may have got there first".to_owned(),
        false => format!("{offer:?} is not one of the options"),
    }
}

pub(super) fn no_such_square<G: Game>(state: &State<G>, square: Square) -> String {
    match state.is_exploring() {
        true => format!("{square} is taken, or out of reach by any way that is known"),
        false => format!("{square} is not one of the squares for that"),
    }
}

/// An answer with nothing to choose between needs no prompt.
fn only_choice<G: Game>(game: &G, state: &State<G>, ask: Ask<G>) -> Option<Choice<G>> {
    if ask.question == G::TURN {
        return None;
    }
    let [action] = legal_actions(game, state, ask)[..] else { return None };
    let squares = game.squares(state, ask, action);
    (squares.len() <= 1).then(|| Choice { action, square: squares.first().copied() })
}

impl<G: Playable> Driver<G> for PlayDriver<'_, '_, G> {
    type Pause = Pause<G>;

    fn choose(&mut self, game: &G, state: &State<G>, ask: Ask<G>) -> Result<Choice<G>, Pause<G>> {
        let choice = match self.saved_answers.get(self.answers.len()) {
            Some(SavedAnswer::Drew(_)) => return Err(Pause::Stale),
            Some(SavedAnswer::Chose { offer, square }) => {
                find_choice(game, state, ask, offer, *square).map_err(|_| Pause::Stale)?
            }
            None => {
                let choice = match self.command.take() {
                    None => only_choice(game, state, ask).ok_or(Pause::Asked(ask))?,
                    Some(Command::Auto | Command::Skip) => game.by_tactics(state, ask),
                    Some(
                        Command::Choose { offer, square } | Command::Explore { offer, square, .. },
                    ) => find_choice(game, state, ask, offer, *square).map_err(Pause::Refused)?,
                    Some(Command::Faces { .. } | Command::Successes { .. } | Command::Gm(_)) => {
                        return Err(Pause::Refused("no dice are waiting to be rolled".into()));
                    }
                };
                let offer = game.offer(state, ask.who, choice.action);
                self.saved_answers.push(SavedAnswer::Chose { offer, square: choice.square });
                choice
            }
        };
        self.answers.push(Answer::Chose(choice));
        Ok(choice)
    }

    fn roll(&mut self, roll: Roll<G>) -> Result<u32, Pause<G>> {
        if let Some(successes) = self.drawn_earlier(roll.pool.most())? {
            return Ok(successes);
        }
        let faces = self.faces(roll, Chance::faces)?;
        Ok(self.rolled(roll.why, faces))
    }

    fn roll_with_ones(&mut self, roll: Roll<G>, asking: G::Event) -> Result<[u32; 2], Pause<G>> {
        let (successes, seen) = match self.drawn_earlier(roll.pool.most())? {
            Some(successes) => (successes, None),
            None => {
                let faces = self.faces(roll, Chance::faces_with_ones)?;
                let ones = faces.ones();
                (self.rolled(roll.why, faces), ones)
            }
        };
        let failed = roll.pool.ones_among_failures(successes);
        if is_certain(failed) {
            return Ok([successes, failed.dice]);
        }
        if let Some(ones) = self.drawn_earlier(failed.dice)? {
            return Ok([successes, ones]);
        }
        let ones =
            seen.map_or_else(|| self.count_ones(Roll { why: asking, ..roll }, failed), Ok)?;
        Ok([successes, self.drew(ones)])
    }

    fn roll_against(&mut self, roll: Roll<G>, resist: Resist<G>) -> Result<u32, Pause<G>> {
        if let Some(Chance { roller, sampler: Some(sampler), .. }) = self.chance.as_deref_mut()
            && self.answers.len() == self.saved_answers.len()
        {
            let surviving = roll.pool.surviving(resist.bar);
            let left = sampler.draw(surviving);
            let successes = roller.before_bar(surviving, left);
            let faces = roller.matching(roll.pool, successes);
            let cancels =
                roller.matching(roll.pool.cancelling(successes, resist.bar), successes - left);
            self.rolled(roll.why, faces);
            if successes > 0 {
                self.rolled(resist.why, cancels);
            }
            return Ok(left);
        }
        let successes = self.roll(roll)?;
        resist.apart(roll.pool, successes, self)
    }

    fn pick(&mut self, among: &[FighterId], how: Pick) -> Result<usize, Pause<G>> {
        let count = among.len() as u32;
        if let Some(index) = self.drawn_earlier(count - 1)? {
            return Ok(index as usize);
        }
        let index = match how {
            Pick::RollOff(rule) => self.roll_off(among, rule).map(|index| index as u32),
            Pick::AtRandom => self.chance.as_mut().map(|chance| match &mut chance.sampler {
                Some(sampler) => sampler.pick(count),
                None => chance.roller.pick(count),
            }),
        };
        Ok(self.drew(index.ok_or(Pause::Stale)?) as usize)
    }

    fn note(&mut self, event: G::Event) {
        self.record(Note::Event(event, None));
    }

    fn begin_round(&mut self) {
        self.round += 1;
        self.record(Note::Round(self.round));
    }
}
