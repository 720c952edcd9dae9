//! The loop of a game in the terminal: show what happened, ask, and do it.

use std::io::Write;

use fracas_playtest::{Autopilot, Budget};
use fracas_rules::engine::LAST_ROUND;
use fracas_rules::fight::{Audience, Command, Fight, Offer, Prompt, View};
use fracas_rules::words::possessive;
use fracas_rules::{Side, Status, rulebook};

use super::input::Input;
use super::menu::Menu;
use super::{Seat, gm, hint, screen, too_large_for_best};
use crate::commands::source;
use crate::terminal::{self, BAD, BOLD, DIM, Failure, plain, wrapped};

const HELP: &str = "\
  1, 2, …     take an option; `1 2` answers two questions at once, and Enter takes the first way
  auto        let the tactics choose, or the program roll
  hint        each option's chance of winning the fight
  why         the options that are not legal, and why
  skip        skip this turn
  undo, redo  take back the last action, or do it again; `back` returns to the first question
  look        the map and everyone on it; an exhausted virtue is in (brackets)
  dice hand   roll real dice and type the faces, or `=2` for two successes; `dice auto` stops that
  rule ID     read a rule that the log cites
  save FILE   save the fight; `fracas play FILE` resumes it
  quit";

/// Of a resumed fight's log, how many lines are shown again.
const RECAP: usize = 12;

pub(super) struct Session {
    fight: Fight,
    seat: Seat,
    menu: Menu,
    autopilot: Autopilot,
    /// How many records' lines have been printed.
    shown: usize,
    /// This may be written again without asking.
    saved_as: Option<String>,
}

/// What is left to do after a line of input.
enum Then {
    ShowTheFight,
    ShowTheMenu,
    AskAgain,
    Quit,
}

impl Session {
    pub(super) fn new(fight: Fight, seat: Seat) -> Self {
        let autopilot = Autopilot::new(Budget::default());
        Self { menu: Menu::new(&fight), autopilot, fight, seat, shown: 0, saved_as: None }
    }

    pub(super) const fn fight(&self) -> &Fight {
        &self.fight
    }

    pub(super) fn roll_by_hand(&mut self, by_hand: bool) {
        let dice = self.seat.dice(&self.fight.encounter(), by_hand);
        self.fight.set_dice(dice);
    }

    pub(super) fn play(&mut self) -> Result<(), Failure> {
        let (encounter, seed) = (self.fight.encounter(), self.fight.seed());
        let (name, game) = (plain(encounter.name()), encounter.game().title());
        writeln!(terminal::out(), "{BOLD}{name}{BOLD:#}  {DIM}{game}, seed {seed}{DIM:#}")?;
        if self.seat != Seat::Nobody {
            writeln!(terminal::out(), "{DIM}Type a number to choose, or `help`.{DIM:#}")?;
            self.shown = self.fight.log(Audience::Gm).nth_back(RECAP).map_or(0, |line| line.0);
        }
        let (mut input, mut then) = (Input::new(), Then::ShowTheFight);
        loop {
            match then {
                Then::Quit => return Ok(()),
                Then::ShowTheFight => self.catch_up()?,
                Then::ShowTheMenu => self.menu.show(&self.fight, &self.view())?,
                Then::AskAgain => {}
            }
            if self.seat == Seat::Nobody {
                return Ok(());
            }
            let view = self.view();
            let asked = view.prompt.fighter().map_or("", |id| screen::name(&view, id));
            let Some(line) = input.line(asked)? else { return Ok(()) };
            then = match self.obey(&line) {
                Err(Failure::Input(message)) => {
                    writeln!(anstream::stderr(), "{BAD}{}{BAD:#}", plain(&message))?;
                    Then::AskAgain
                }
                obeyed => obeyed?,
            };
        }
    }

    fn view(&self) -> View {
        self.fight.view(Audience::Gm)
    }

    fn waits_for_tactics(&self, view: &View) -> bool {
        let asked = view.fighters.iter().find(|fighter| Some(fighter.id) == view.prompt.fighter());
        let by_hand = matches!(view.prompt, Prompt::Roll { .. }) && self.seat != Seat::Nobody;
        !by_hand && asked.is_some_and(|fighter| !self.seat.plays(fighter.side))
    }

    /// Plays those whom no person does, until one is needed.
    pub(super) fn play_the_rest(&mut self) -> Result<(), Failure> {
        let last_round = self.view().round + LAST_ROUND;
        loop {
            let view = self.view();
            if !self.waits_for_tactics(&view) {
                return Ok(());
            }
            if view.round > last_round {
                self.fight.call_time().map_err(Failure::input)?;
            } else {
                self.leave_to_tactics()?;
            }
        }
    }

    fn catch_up(&mut self) -> Result<(), Failure> {
        self.play_the_rest()?;
        let records = self.shown..self.fight.head();
        records.flat_map(|record| self.fight.lines(record)).try_for_each(screen::line)?;
        (self.shown, self.menu) = (self.fight.head(), Menu::new(&self.fight));
        let view = self.view();
        let heading = |text: &str| writeln!(terminal::out(), "\n{BOLD}{}{BOLD:#}", plain(text));
        let aside = |text: &str| writeln!(terminal::out(), "{DIM}{text}{DIM:#}");
        match &view.prompt {
            Prompt::Turn { fighter, .. } => {
                look(&view)?;
                heading(&format!("{} turn", possessive(screen::name(&view, *fighter))))?;
                let stands = |side| {
                    view.fighters.iter().any(|it| it.side == side && it.status == Status::Standing)
                };
                if !Side::BOTH.into_iter().all(stands) {
                    aside("No enemy is on the board: `gm reveal NAME`, or `gm end …`.")?;
                }
            }
            Prompt::Answer { text, .. } => heading(text)?,
            Prompt::Roll { text, dice, .. } => {
                heading(&format!("{text}: roll {dice}"))?;
                return Ok(aside(
                    "Type the faces, or `=2` for two successes. Enter rolls for you.",
                )?);
            }
            _ if self.seat == Seat::Nobody => return look(&view),
            _ => {
                look(&view)?;
                return Ok(aside("You can still `undo`, `save FILE` or `gm …`; `quit` leaves.")?);
            }
        }
        self.menu.show(&self.fight, &view)
    }

    fn apply(&mut self, command: Command) -> Result<Then, Failure> {
        self.fight.apply(command).map_err(Failure::input)?;
        Ok(Then::ShowTheFight)
    }

    fn leave_to_tactics(&mut self) -> Result<Then, Failure> {
        let command = self.autopilot.command(&self.fight, || true).map_err(too_large_for_best)?;
        self.apply(command)
    }

    fn obey(&mut self, line: &str) -> Result<Then, Failure> {
        let lower = line.to_lowercase().replace(", ", ",");
        let words: Vec<_> = lower.split_whitespace().collect();
        match words[..] {
            ["quit" | "q" | "exit"] => return Ok(Then::Quit),
            ["auto"] => return self.leave_to_tactics(),
            ["skip"] => return self.apply(Command::Skip),
            ["undo" | "u"] => return self.travel(|it| it.undo(), "there is nothing to undo"),
            ["redo"] => return self.travel(|it| it.redo(), "there is nothing to redo"),
            ["back"] => return Ok(Then::ShowTheFight),
            ["gm", ref words @ ..] => {
                let change = gm::change(&self.fight, words).map_err(Failure::Input)?;
                return self.apply(Command::Gm(change));
            }
            ["help" | "h" | "?"] => writeln!(terminal::out(), "  {HELP}\n  {}", gm::HELP)?,
            ["look" | "map" | "status"] => look(&self.view())?,
            ["why"] => self.explain_refusals()?,
            ["hint"] => hint::show(&self.fight, &self.view())?,
            ["dice", how @ ("hand" | "auto")] => {
                self.roll_by_hand(how == "hand");
                let who = if how == "hand" { "You roll" } else { "Fracas rolls" };
                writeln!(terminal::out(), "  {who} your dice from now on.")?;
            }
            ["rule" | "rules", ref words @ ..] => show_rule(&words.join(" "))?,
            ["save", ..] => self.save(line["save".len()..].trim())?,
            _ if matches!(self.fight.prompt(), Prompt::Roll { .. }) => {
                return self.apply(typed_dice(&lower)?);
            }
            _ if self.fight.prompt().fighter().is_none() => {
                return Err(Failure::input("nobody is being asked: type `help`, or `quit`"));
            }
            [] if !self.menu.is_narrowed() => return Ok(Then::ShowTheMenu),
            [] => return self.choose(&[""]),
            [x, y] if self.menu.wants_square() => return self.choose(&[&format!("{x},{y}")]),
            _ => return self.choose(&words),
        }
        Ok(Then::AskAgain)
    }

    fn choose(&mut self, words: &[&str]) -> Result<Then, Failure> {
        let view = self.view();
        for word in words {
            if let Some(command) = self.menu.take(word, &view).map_err(Failure::Input)? {
                return self.apply(command);
            }
        }
        Ok(Then::ShowTheMenu)
    }

    /// Undoes or redoes as far as a person's prompt, as tactics would only play the same again.
    fn travel(&mut self, step: fn(&mut Fight) -> bool, otherwise: &str) -> Result<Then, Failure> {
        let from = self.fight.head();
        while step(&mut self.fight) && self.waits_for_tactics(&self.view()) {}
        if self.fight.head() == from {
            return Err(Failure::input(otherwise));
        }
        if self.fight.head() < from {
            writeln!(terminal::out(), "  {DIM}Undone.{DIM:#}")?;
            self.shown = self.fight.head();
        }
        Ok(Then::ShowTheFight)
    }

    fn explain_refusals(&self) -> Result<(), Failure> {
        let (view, offers) = (self.view(), self.fight.offers());
        let refusal = |offer: &Offer| {
            let why = offer.refused.as_ref()?;
            let names_target =
                offer.target.is_some_and(|it| why.starts_with(screen::name(&view, it)));
            let title =
                if names_target { offer.action.clone() } else { screen::title(offer, &view) };
            Some(format!("{title}: {why}"))
        };
        let mut refusals: Vec<_> = offers.iter().filter_map(refusal).collect();
        refusals.dedup();
        if refusals.is_empty() {
            refusals.push("Every option is legal.".to_owned());
        }
        refusals.iter().try_for_each(|line| Ok(writeln!(terminal::out(), "  {}", plain(line))?))
    }

    fn save(&mut self, name: &str) -> Result<(), Failure> {
        let (name, force) =
            name.strip_suffix(" --force").map_or((name, false), |name| (name, true));
        let name = match (name, &self.saved_as) {
            ("", Some(last)) => last.clone(),
            ("", None) => return Err(Failure::input("give it a name: save ambush.json")),
            _ if source::is_saved_fight(name) => name.to_owned(),
            _ => format!("{name}.json"),
        };
        let force = force || self.saved_as.as_ref() == Some(&name);
        // The game goes on whatever the reason, so that it can be saved somewhere else.
        source::write(&name, self.fight.save(), force).map_err(|failure| match failure {
            Failure::Other(message) => Failure::Input(message),
            failure => failure,
        })?;
        let quoted = if name.contains(' ') { format!("\"{name}\"") } else { name.clone() };
        let seat = match self.seat {
            Seat::Foes => " --as foes",
            Seat::All => " --as all",
            Seat::Heroes | Seat::Nobody => "",
        };
        writeln!(terminal::out(), "  Saved. `fracas play {}{seat}` resumes it.", plain(&quoted))?;
        self.saved_as = Some(name);
        Ok(())
    }
}

fn look(view: &View) -> Result<(), Failure> {
    writeln!(terminal::out())?;
    screen::map(view, &[])?;
    screen::fighters(view)
}

fn show_rule(words: &str) -> Result<(), Failure> {
    let rule = rulebook::rule(words).or_else(|| rulebook::search(words).first().copied());
    let rule = rule.ok_or_else(|| Failure::input(format!("no rule mentions `{words}`")))?;
    let (title, origin, text) = (&rule.title, &rule.provenance, wrapped(&rule.text(), 2));
    Ok(writeln!(terminal::out(), "  {BOLD}{title}{BOLD:#} ({origin})\n  {text}")?)
}

fn typed_dice(line: &str) -> Result<Command, Failure> {
    let number = |word: &str| {
        let why = format!(
            "`{word}` is not a number: type the faces, as in `3 5`, or `=2` for two successes"
        );
        word.trim().parse().map_err(|_| Failure::Input(why))
    };
    let count =
        line.strip_prefix('=').or(line.strip_suffix("successes")).or(line.strip_suffix("success"));
    let faces = line.split([' ', ',']).filter(|word| !word.is_empty());
    Ok(match count {
        Some(count) => Command::Successes { successes: number(count)? },
        None if line.is_empty() => Command::Auto,
        None => Command::Faces { faces: faces.map(number).collect::<Result<_, _>>()? },
    })
}
