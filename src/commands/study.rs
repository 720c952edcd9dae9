//! What the designer's commands share.

mod text;

use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use fracas_games::GameId;
use fracas_playtest::studies::{Error, MAX_FIGHTS, Runner, Study, Subject};

use super::source::{self, Loaded};
use crate::terminal::{self, Failure, Progress};

/// Steps of the progress bar.
const STEPS: f64 = 1000.0;
/// A fight on a map takes many times as long as one without. So many give a margin of 2 points.
const MAP_FIGHTS: u64 = 2500;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Override a switch, as in --rule morale=false
    #[arg(long = "rule", value_name = "KEY=VALUE")]
    rules: Vec<String>,
    /// Change anything first, as in --set tactics=basic or --set Gnolls.mob=8
    #[arg(long = "set", value_name = "KEY=VALUE")]
    changes: Vec<String>,
    /// How many fights stand behind each simulated figure [default: 10,000, or 2,500 on a map]
    #[arg(short = 'n', long, value_parser = terminal::count(2..=MAX_FIGHTS))]
    fights: Option<u64>,
    /// Repeat an earlier run
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Simulate even what could be solved exactly
    #[arg(long)]
    simulate: bool,
    /// Also write it, with charts, as one HTML page
    #[arg(long, value_name = "FILE")]
    pub(super) html: Option<PathBuf>,
    /// Replace a file that exists already
    #[arg(long)]
    pub(super) force: bool,
    /// Print JSON
    #[arg(long)]
    pub(super) json: bool,
}

impl Options {
    /// Loads an encounter, with the changes that were asked for.
    pub(super) fn subject(&self, file: &str) -> Result<Subject, Failure> {
        let Loaded { draft, library, .. } = source::encounter(file, &[])?;
        self.changed(Subject { draft, library })
    }

    /// Loads those of some words that are encounters. The rest name the game, as `game` may.
    pub(super) fn subjects(
        &self,
        words: &[String],
        mut game: Option<GameId>,
    ) -> Result<(GameId, Vec<Subject>), Failure> {
        let mut subjects = Vec::new();
        for word in words {
            match GameId::named(word).filter(|_| !Path::new(word).is_file()) {
                Some(named) if *game.get_or_insert(named) == named => {}
                Some(_) => return Err(Failure::input("name one game at a time")),
                None => subjects.push(self.subject(word)?),
            }
        }
        Ok((game.unwrap_or_else(|| subjects[0].draft.game()), subjects))
    }

    pub(super) fn changed(&self, mut subject: Subject) -> Result<Subject, Failure> {
        source::set_rules(&mut subject.draft, &self.rules)?;
        self.changes.iter().try_fold(subject, |subject, change| {
            subject.changed(change).map_err(blame("--set", change))
        })
    }

    /// Refuses, before the work is done, a file that could not be written after it.
    pub(super) fn may_write(&self, path: Option<&PathBuf>) -> Result<(), Failure> {
        path.map_or(Ok(()), |path| source::check_free(path, self.force))
    }

    /// Does a study of some encounters, showing its progress.
    pub(super) fn study<S>(
        &self,
        subjects: &[Subject],
        work: impl FnOnce(Runner) -> Result<S, Error>,
    ) -> Result<S, Failure> {
        self.may_write(self.html.as_ref())?;
        let progress = Progress::new();
        let show = |done: f64| {
            progress.show((done * STEPS) as u64, STEPS as u64);
            true
        };
        let mut runner = Runner::new(self.seed.unwrap_or_else(fracas_dice::fresh_seed), &show);
        let on_a_map = subjects.iter().any(|subject| subject.draft.has_map());
        let usual = if on_a_map { MAP_FIGHTS } else { Runner::FIGHTS };
        runner.fights = self.fights.unwrap_or(usual);
        runner.solves = !self.simulate;
        runner.threads = self.threads.map_or(0, usize::from);
        Ok(work(runner)?)
    }

    pub(super) fn show(&self, study: &impl Study) -> Result<(), Failure> {
        let presentation = study.present();
        // The page comes first, since whoever reads the rest may stop at any time.
        let written =
            self.html.as_ref().map(|path| source::write(path, presentation.page(), self.force));
        if self.json {
            terminal::print_json(study)?;
        } else {
            let mut out = BufWriter::new(terminal::out());
            text::write(&mut out, &presentation)?;
            out.flush()?;
        }
        written.unwrap_or(Ok(()))
    }
}

/// Names the flag that a refusal is about.
pub(super) fn blame(flag: &str, value: &str) -> impl FnOnce(Error) -> Failure {
    move |error| Failure::input(format!("{flag} {value}: {error}"))
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Refused(_) => Self::input(error),
            Error::Cancelled => Self::other(error),
        }
    }
}
