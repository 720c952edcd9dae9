//! Scripted positions, and what `smart` does in each. Every test says why that is right.

mod acid_age;
mod acid_things;
mod effects;
mod positions;
mod pwc_actions;
mod pwc_answers;

use fracas_engine::fight::{Change, Command, Dice};
use fracas_engine::{FighterId, Square};
use fracas_files::{Draft, Library, NoFiles};
use fracas_games::AnyFight;
use serde_json::Value;

/// A fight whose dice are typed in. The heroes go first, and nobody is surprised.
struct Scene(AnyFight);

impl Scene {
    fn pwc(toml: &str) -> Self {
        Self::new(&format!("game = 'pwc'\nsurprised = 'nobody'\n{toml}"))
    }

    fn acid_age(toml: &str) -> Self {
        Self::new(&format!("game = 'acid-age'\nfirst = 'heroes'\n{toml}"))
    }

    fn new(toml: &str) -> Self {
        let draft = Draft::from_toml("scene", toml, None).unwrap();
        let encounter = draft.encounter(&Library::built_in(draft.game()), &NoFiles).unwrap();
        Self(AnyFight::start(encounter, 1, Dice::ByHand))
    }

    #[track_caller]
    fn apply(&mut self, command: Command) -> &mut Self {
        self.0.apply(command).unwrap();
        self
    }

    #[track_caller]
    fn choose(&mut self, offer: &str) -> &mut Self {
        self.apply(Command::Choose { offer: offer.to_owned(), square: None })
    }

    #[track_caller]
    fn choose_at(&mut self, offer: &str, square: [u8; 2]) -> &mut Self {
        self.apply(Command::Choose { offer: offer.to_owned(), square: Some(square.into()) })
    }

    #[track_caller]
    fn roll(&mut self, successes: u32) -> &mut Self {
        self.apply(Command::Successes { successes })
    }

    #[track_caller]
    fn set(&mut self, fighter: u16, state: Value) -> &mut Self {
        let (sheet, state) = (Default::default(), state.as_object().unwrap().clone());
        self.apply(Command::Gm(Change::Edit { fighter: FighterId(fighter), sheet, state }))
    }

    /// The square that `smart` would go to, whatever it would do there.
    fn square(&self) -> Option<Square> {
        let Some(Command::Choose { square, .. }) = self.0.suggestion() else { panic!("no choice") };
        square
    }

    /// Checks that `smart` takes an offer whose id starts so, and plays it.
    #[track_caller]
    fn takes(&mut self, expected: &str) -> &mut Self {
        self.goes(expected);
        self
    }

    /// The same, giving the square that it chose.
    #[track_caller]
    fn goes(&mut self, expected: &str) -> Option<Square> {
        let Some(Command::Choose { offer, square }) = self.0.suggestion() else {
            panic!("nobody has a choice: {:?}", self.0.prompt());
        };
        assert!(
            format!("{offer}/").starts_with(&format!("{expected}/")),
            "{offer}, not {expected}"
        );
        self.apply(Command::Choose { offer, square });
        square
    }
}

/// Open ground, 24 squares by 5.
fn field() -> String {
    format!("map = '''\n{}'''\n", "........................\n".repeat(5))
}

/// The same, with a river at column 3.
fn river() -> String {
    format!("map = '''\n{}'''\n", "...~....................\n".repeat(5))
}

/// Two rooms, with a door between them at 10,3.
fn rooms() -> String {
    let (wall, door) = ("..........#.............\n".repeat(3), ".".repeat(24));
    format!("map = '''\n{wall}{door}\n{wall}'''\n")
}
