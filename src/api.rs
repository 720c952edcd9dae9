//! The library's own types. They wrap the inner crates', which are free to change.

use std::fmt::{self, Display};
use std::path::Path;

use fracas_dice::{Expression, Roller};
use fracas_engine::fight::{Audience, Command, Dice};
use fracas_engine::view::{Area, Line, Odds, Offer, Prompt, View};
use fracas_engine::{Ending, FighterId, Square};
use fracas_files::{Draft, FileKind, Library, NoFiles, Resolver};
use fracas_playtest::{Budget, Plan, Tally};

use crate::disk::Disk;

/// Why something could not be done, in words fit to show: the place, the cause and the mend.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(String);

impl Error {
    fn of(cause: impl Display) -> Self {
        Self(cause.to_string())
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

/// A validated encounter of either game. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Encounter(fracas_games::AnyEncounter);

impl Encounter {
    /// Reads an encounter file, and any files that it uses.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref().display().to_string();
        let file =
            Disk.read("", &path).map_err(|why| Error(format!("cannot read {path}: {why}")))?;
        Self::read(&file.name, &file.bytes, &Disk)
    }

    /// Reads an encounter from text, which can name no other file.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        Self::read("encounter", text.as_bytes(), &NoFiles)
    }

    /// The built-in example of this name.
    pub fn example(name: &str) -> Result<Self, Error> {
        let draft = Draft::example(name);
        Self::build(&draft.ok_or_else(|| Error(format!("there is no example called {name}")))?)
    }

    fn read(name: &str, bytes: &[u8], files: &dyn Resolver) -> Result<Self, Error> {
        let draft = Draft::open(name, bytes, Some(FileKind::Encounter), None, files);
        Self::build(&draft.map_err(Error::of)?)
    }

    fn build(draft: &Draft) -> Result<Self, Error> {
        draft.encounter(&Library::built_in(draft.game()), &NoFiles).map(Self).map_err(Error::of)
    }

    /// What it is called.
    pub fn name(&self) -> &str {
        self.0.name()
    }

    /// Starts a fight. The same seed and commands always give the same one.
    pub fn play(&self, seed: u64) -> Fight {
        Fight(fracas_games::AnyFight::start(self.0.clone(), seed, Dice::Rolled))
    }

    /// Fights it many times on every core. The result depends only on `fights` and `seed`.
    pub fn simulate(&self, fights: u64, seed: u64) -> Result<Estimate, Error> {
        let plan = Plan { fights, seed, threads: 0 };
        fracas_playtest::simulate(&self.0.start(), &plan, |_| true).map(Estimate).map_err(Error::of)
    }

    /// Works it out exactly, or fails within seconds if it is too large for that.
    pub fn solve(&self) -> Result<Solution, Error> {
        let solved = fracas_playtest::solve(&self.0.start(), Budget::default(), || true);
        solved.map(Solution).map_err(Error::of)
    }
}

/// How simulated fights went.
pub struct Estimate(Tally);

impl Estimate {
    /// How many were fought.
    pub fn fights(&self) -> u64 {
        self.0.fights()
    }

    /// The share of them that ended so.
    pub fn chance(&self, ending: Ending) -> f64 {
        self.0.chance(ending).value
    }

    /// The 95% interval of that chance.
    pub fn interval(&self, ending: Ending) -> (f64, f64) {
        let share = self.0.chance(ending);
        (share.low, share.high)
    }

    /// Their mean length in rounds.
    pub fn rounds(&self) -> f64 {
        self.0.rounds().mean
    }
}

/// The exact answer for an encounter.
pub struct Solution(fracas_playtest::Solution);

impl Solution {
    /// The chance that it ends so.
    pub fn chance(&self, ending: Ending) -> f64 {
        self.0.chance(ending)
    }

    /// Its expected length in rounds, unless it may go on for ever.
    pub fn rounds(&self) -> Option<f64> {
        self.0.rounds
    }
}

/// A fight in progress. It waits at each [`Prompt`] for a [`Command`].
#[derive(Clone, Debug)]
pub struct Fight(fracas_games::AnyFight);

impl Fight {
    /// What it is waiting for.
    pub fn prompt(&self) -> &Prompt {
        self.0.prompt()
    }

    /// What whoever is being asked might do. An illegal offer says why it is.
    pub fn offers(&self) -> Vec<Offer> {
        self.0.offers()
    }

    /// What a hero might do at [`Prompt::Exploring`], with the odds of whatever is left to chance.
    /// [`Command::Explore`] takes one.
    pub fn explorers_offers(&self, hero: FighterId) -> Vec<(Offer, Option<Odds>)> {
        self.0.explorers_offers(hero)
    }

    /// A legal offer's exact odds, unless it has too many ways to end.
    pub fn odds(&self, offer: &str, square: Option<Square>) -> Option<Odds> {
        self.0.odds(offer, square)
    }

    /// The squares that a legal offer would cover and whom it would catch, if it has an area.
    pub fn area(&self, offer: &str, square: Option<Square>) -> Option<Area> {
        self.0.area(offer, square)
    }

    /// Plays on to the next prompt, and gives the new lines of the log. If the command is refused,
    /// nothing changes.
    pub fn apply(&mut self, command: Command) -> Result<&[Line], Error> {
        self.0.apply(command).map_err(Error::of)
    }

    /// Takes back the last whole action, if there is one.
    pub fn undo(&mut self) -> bool {
        self.0.undo()
    }

    /// Does again what was last undone, if anything was.
    pub fn redo(&mut self) -> bool {
        self.0.redo()
    }

    /// Says whose dice are rolled by hand from now on.
    pub fn set_dice(&mut self, dice: Dice) {
        self.0.set_dice(dice);
    }

    /// The fighters, the map and what is on it, and the order.
    pub fn view(&self, audience: Audience) -> View {
        self.0.view(audience)
    }

    /// Everything that has happened.
    pub fn log(&self, audience: Audience) -> impl Iterator<Item = &Line> {
        self.0.log(audience).map(|(_, line)| line)
    }

    /// The whole fight as JSON, which [`Fight::load`] and `fracas play` open in any later release.
    pub fn save(&self) -> String {
        self.0.save()
    }

    /// Resumes a saved fight.
    pub fn load(json: &str) -> Result<Self, Error> {
        fracas_files::load_fight(json).map(Self).map_err(Error::of)
    }
}

/// The total of a roll such as `4d6kh3`.
pub fn roll(dice: &str, seed: u64) -> Result<i64, Error> {
    let expression = Expression::parse(dice).map_err(Error::of)?;
    Ok(expression.roll(&mut Roller::new(seed, 0)).map_err(Error::of)?.total)
}

/// Each total of a roll with its chance, the lowest first.
pub fn odds(dice: &str) -> Result<Vec<(i64, f64)>, Error> {
    let expression = Expression::parse(dice).map_err(Error::of)?;
    let odds = expression.odds(Budget::default()).map_err(Error::of)?;
    Ok(odds.outcomes.iter().map(|outcome| (outcome.value, outcome.probability)).collect())
}
