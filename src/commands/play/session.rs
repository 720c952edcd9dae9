//! The loop of a game in the terminal: show what happened, ask, and do it.

use std::io::Write;

use fracas_engine::fight::{Audience, Command};
use fracas_engine::view::{Offer, Prompt, View};
use fracas_engine::words::possessive;
use fracas_engine::{FighterId, LAST_ROUND, Side, Status};
use fracas_games::{AnyFight, rulebook};
use fracas_playtest::{Autopilot, Budget};

use super::input::Input;
use super::menu::{Menu, square};
use super::save::save;
use super::seat::Seat;
use super::{explore, gm, hint, scene, screen, too_large_for_best};
use crate::terminal;
use crate::terminal::{BAD, BOLD, DIM, Failure, plain, wrapped};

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
    fight: AnyFight,
    seat: Seat,
    menu: Menu,
    /// Whom the menu is for, while the party is exploring.
    explorer: Option<FighterId>,
    audience: Audience,
    autopilot: Autopilot,
    /// How many records' lines have been printed.
    shown: usize,
    /// This may be written again without asking.
    saved_as: Option<String>,
}

/// What is left to do after a line of input.
enum Next {
    ShowTheFight,
    ShowTheMenu,
    AskAgain,
    Quit,
}

impl Session {
    pub(super) fn new(fight: AnyFight, seat: Seat) -> Self {
        let autopilot = Autopilot::new(Budget::default());
        let whole = fight.view(Audience::Gm);
        let is_in_the_dark = seat == Seat::Heroes && scene::has_secrets(&whole);
        let audience = if is_in_the_dark { Audience::Players } else { Audience::Gm };
        let menu = Menu::new(&fight, &whole);
        Self { menu, explorer: None, audience, autopilot, fight, seat, shown: 0, saved_as: None }
    }

    pub(super) const fn fight(&self) -> &AnyFight {
        &self.fight
    }

    pub(super) fn roll_by_hand(&mut self, by_hand: bool) {
        self.fight.set_dice(super::seat::dice(by_hand));
    }

    pub(super) fn play(&mut self) -> Result<(), Failure> {
        let (encounter, seed) = (self.fight.encounter(), self.fight.seed());
        let (name, game) = (plain(encounter.name()), encounter.game().title());
        writeln!(terminal::out(), "{BOLD}{name}{BOLD:#}  {DIM}{game}, seed {seed}{DIM:#}")?;
        if self.seat != Seat::Nobody {
            writeln!(terminal::out(), "{DIM}Type a number to choose, or `help`.{DIM:#}")?;
            self.shown = self.fight.log(self.audience).nth_back(RECAP).map_or(0, |line| line.0);
        }
        let (mut input, mut next) = (Input::new(), Next::ShowTheFight);
        loop {
            match next {
                Next::Quit => return Ok(()),
                Next::ShowTheFight => self.advance()?,
                Next::ShowTheMenu => self.menu.show(&self.fight, &self.view())?,
                Next::AskAgain => {}
            }
            if self.seat == Seat::Nobody {
                return Ok(());
            }
            let view = self.view();
            let asked = view.prompt.fighter().or(self.explorer());
            let asked = asked.map_or("", |id| screen::name(&view, id));
            let Some(line) = input.line(asked)? else { return Ok(()) };
            next = match self.handle(&line) {
                Err(Failure::Input(message)) => {
                    writeln!(anstream::stderr(), "{BAD}{}{BAD:#}", plain(&message))?;
                    Next::AskAgain
                }
                handled => handled?,
            };
        }
    }

    fn view(&self) -> View {
        self.fight.view(self.audience)
    }

    fn is_exploring(&self) -> bool {
        *self.fight.prompt() == Prompt::Exploring
    }

    fn explorer(&self) -> Option<FighterId> {
        self.explorer.filter(|_| self.is_exploring())
    }

    fn waits_for_tactics(&self) -> bool {
        let side = self.fight.asked().map(|fighter| fighter.side);
        let side = side.or(self.is_exploring().then_some(Side::Heroes));
        side.is_some_and(|side| !self.seat.plays(side))
    }

    /// Plays those whom no person does, until one is needed.
    pub(super) fn play_the_rest(&mut self) -> Result<(), Failure> {
        let (last_round, unattended) = (self.fight.round() + LAST_ROUND, self.seat == Seat::Nobody);
        let mut is_deadlocked = unattended && self.fight.is_deadlocked();
        while self.waits_for_tactics() {
            let round = self.fight.round();
            if is_deadlocked || round > last_round {
                self.fight.call_time().map_err(Failure::input)?;
            } else {
                self.leave_to_tactics()?;
                is_deadlocked = unattended && self.fight.is_deadlocked_since(round);
            }
        }
        Ok(())
    }

    /// Plays on to the next prompt for a person, and shows what happened on the way.
    fn advance(&mut self) -> Result<(), Failure> {
        self.play_the_rest()?;
        let lines = (self.shown..self.fight.head()).flat_map(|record| self.fight.lines(record));
        let mut lines = lines.filter(|line| self.audience == Audience::Gm || !line.secret);
        lines.try_for_each(screen::line)?;
        self.shown = self.fight.head();
        let view = self.view();
        self.open_menu(&view);
        self.show_prompt(&view)
    }

    fn open_menu(&mut self, view: &View) {
        let party = explore::party(view);
        self.explorer = self.explorer.filter(|it| party.contains(it)).or(party.first().copied());
        self.menu = match self.explorer() {
            Some(hero) => Menu::exploring(&self.fight, view, hero),
            None => Menu::new(&self.fight, view),
        };
    }

    fn show_prompt(&self, view: &View) -> Result<(), Failure> {
        let heading = |text: &str| writeln!(terminal::out(), "\n{BOLD}{}{BOLD:#}", plain(text));
        let aside = |text: &str| Ok(writeln!(terminal::out(), "{DIM}{text}{DIM:#}")?);
        if let Prompt::Roll { text, most, counts_ones: true, .. } = &view.prompt {
            heading(text)?;
            return aside(&format!("Type the count, from `=0` to `={most}`. Enter rolls for you."));
        }
        if let Prompt::Roll { text, dice, succeeds_on, .. } = &view.prompt {
            heading(&format!("{text}: roll {dice}"))?;
            writeln!(terminal::out(), "A die succeeds on {succeeds_on}.")?;
            return aside("Type the faces, or `=2` for two successes. Enter rolls for you.");
        }
        if let Prompt::Answer { text, .. } = &view.prompt {
            heading(text)?;
            return self.menu.show(&self.fight, view);
        }
        screen::board(view)?;
        if let Some(hero) = self.explorer() {
            heading(&format!("Exploring, as {}", screen::name(view, hero)))?;
            aside(&explore::reminder(view))?;
            return self.menu.show(&self.fight, view);
        }
        match view.prompt.fighter() {
            None if self.seat == Seat::Nobody => Ok(()),
            None => aside("You can still `undo`, `save FILE` or `gm …`; `quit` leaves."),
            Some(fighter) => {
                heading(&format!("{} turn", possessive(screen::name(view, fighter))))?;
                let stands = |side| {
                    view.fighters.iter().any(|it| it.side == side && it.status == Status::Standing)
                };
                if !Side::BOTH.into_iter().all(stands) && !scene::is_scenario(view) {
                    aside("No enemy is on the board: `gm reveal NAME`, or `gm end …`.")?;
                }
                self.menu.show(&self.fight, view)
            }
        }
    }

    fn apply(&mut self, command: Command) -> Result<Next, Failure> {
        self.fight.apply(command).map_err(Failure::input)?;
        Ok(Next::ShowTheFight)
    }

    fn leave_to_tactics(&mut self) -> Result<Next, Failure> {
        let command = self.autopilot.command(&self.fight, || true).map_err(too_large_for_best)?;
        self.apply(command)
    }

    fn handle(&mut self, line: &str) -> Result<Next, Failure> {
        let lower = line.to_lowercase().replace(", ", ",");
        let words: Vec<_> = lower.split_whitespace().collect();
        match words[..] {
            ["quit" | "q" | "exit"] => return Ok(Next::Quit),
            ["auto"] => return self.leave_to_tactics(),
            ["skip"] => return self.apply(Command::Skip),
            ["undo" | "u"] => return self.undo_or_redo(|it| it.undo(), "there is nothing to undo"),
            ["redo"] => return self.undo_or_redo(|it| it.redo(), "there is nothing to redo"),
            ["back"] => return Ok(Next::ShowTheFight),
            ["gm", "look" | "map"] => scene::look(&self.fight.view(Audience::Gm))?,
            ["gm", ref words @ ..] => {
                let change = gm::change(&self.fight, words, line).map_err(Failure::Input)?;
                return self.apply(Command::Gm(change));
            }
            ["help" | "h" | "?"] => self.help()?,
            ["look" | "map" | "status"] => scene::look(&self.view())?,
            ["why"] => self.explain_refusals()?,
            ["hint"] if self.is_exploring() => {
                return Err(Failure::input(
                    "hints are for a fight: `auto` makes the party's next move",
                ));
            }
            ["hint"] if self.audience == Audience::Players => {
                return Err(Failure::input("a hint would know what the party has not seen"));
            }
            ["hint"] => hint::show(&self.fight, &self.view())?,
            ["dice", how @ ("hand" | "auto")] => {
                self.roll_by_hand(how == "hand");
                let who = if how == "hand" { "You roll" } else { "Fracas rolls" };
                writeln!(terminal::out(), "  {who} your dice from now on.")?;
            }
            ["rule" | "rules", ref words @ ..] => show_rule(&words.join(" "))?,
            ["save", ..] => {
                let (typed, last) = (line["save".len()..].trim(), self.saved_as.as_deref());
                self.saved_as = Some(save(&self.fight, self.seat, typed, last)?);
            }
            _ if matches!(self.fight.prompt(), Prompt::Roll { .. }) => {
                return self.apply(typed_dice(&lower)?);
            }
            [_, ..] if let Some(next) = self.explore(&words)? => return Ok(next),
            _ if self.fight.prompt().fighter().or(self.explorer()).is_none() => {
                return Err(Failure::input("nobody is being asked: type `help`, or `quit`"));
            }
            [] if !self.menu.is_narrowed() => return Ok(Next::ShowTheMenu),
            [] => return self.choose(&[""]),
            [x, y] if self.menu.wants_square() => return self.choose(&[&format!("{x},{y}")]),
            _ => return self.choose(&words),
        }
        Ok(Next::AskAgain)
    }

    fn help(&self) -> Result<(), Failure> {
        let out = &mut terminal::out();
        writeln!(out, "  {HELP}")?;
        if self.is_exploring() {
            writeln!(out, "  {}", explore::HELP)?;
        }
        Ok(writeln!(out, "  {}", gm::help(&self.fight))?)
    }

    /// Takes the words that only exploring has. Any others are left to the menu.
    fn explore(&mut self, words: &[&str]) -> Result<Option<Next>, Failure> {
        let Some(hero) = self.explorer() else { return Ok(None) };
        let view = self.view();
        if let Some((named, rest)) = explore::named(&view, words) {
            self.explorer = Some(named);
            self.open_menu(&view);
            if rest.is_empty() {
                return Ok(Some(Next::ShowTheMenu));
            }
            return self.explore(rest)?.map_or_else(|| self.choose(rest), Ok).map(Some);
        }
        let square = |word| square(word).map_err(Failure::Input);
        match *words {
            ["all" | "party", to] => {
                explore::gather(&mut self.fight, &view, hero, square(to)?)?;
                Ok(Some(Next::ShowTheFight))
            }
            ["go", to] => self.apply(explore::go(hero, square(to)?)).map(Some),
            [to] if to.contains(',') && !self.menu.wants_square() => {
                self.apply(explore::go(hero, square(to)?)).map(Some)
            }
            _ => Ok(None),
        }
    }

    fn choose(&mut self, words: &[&str]) -> Result<Next, Failure> {
        let view = self.view();
        for word in words {
            if let Some(command) = self.menu.take(word, &view).map_err(Failure::Input)? {
                return self.apply(command);
            }
        }
        Ok(Next::ShowTheMenu)
    }

    /// Undoes or redoes as far as a person's prompt, as tactics would only play the same again.
    fn undo_or_redo(
        &mut self,
        step: fn(&mut AnyFight) -> bool,
        otherwise: &str,
    ) -> Result<Next, Failure> {
        let from = self.fight.head();
        while step(&mut self.fight) && self.waits_for_tactics() {}
        if self.fight.head() == from {
            return Err(Failure::input(otherwise));
        }
        if self.fight.head() < from {
            writeln!(terminal::out(), "  {DIM}Undone.{DIM:#}")?;
            self.shown = self.fight.head();
        }
        Ok(Next::ShowTheFight)
    }

    fn explain_refusals(&self) -> Result<(), Failure> {
        let offers = match self.explorer() {
            Some(hero) => self.fight.explorers_offers(hero).into_iter().map(|it| it.0).collect(),
            None => self.fight.offers(),
        };
        let view = self.view();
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
