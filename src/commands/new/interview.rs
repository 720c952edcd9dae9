//! The questions that make a hero. They go to standard error, and the answers may be piped.

use std::io::{self, BufRead, Read, Write};

use fracas_rules::GameId;
use fracas_rules::characters::{Character, Growth, Recipe, STARTING_POINTS, arrays};
use fracas_rules::files::{Library, slug};

use crate::commands::bestiary::listings;
use crate::terminal::{ACCENT, BAD, BOLD, Failure, padded, plain, widest};

const LONGEST_ANSWER: u64 = 4096;

/// What can be chosen: an id, and a line about it.
type Menu = [(String, String)];

pub(super) fn game() -> Result<GameId, Failure> {
    let games = GameId::ALL.iter().map(|game| (game.key().to_owned(), game.title().to_owned()));
    let menu = Vec::from_iter(games);
    list("Games", &menu)?;
    ask("Which game?", |answer| Ok(GameId::ALL[choice(&menu, answer)?]))
}

/// Asks for whatever the recipe lacks.
pub(super) fn complete(recipe: &mut Recipe, library: &Library) -> Result<(), Failure> {
    if recipe.name.is_empty() {
        recipe.name = ask("What is the hero called?", |name| match name {
            "" => Err("a hero needs a name".to_owned()),
            name => Ok(name.to_owned()),
        })?;
    }
    let pwc = library.game() == GameId::Pwc;
    if pwc && recipe.ancestry.is_none() {
        let menu = offer(library, "ancestries")?;
        recipe.ancestry =
            Some(ask("Which ancestry?", |id| Ok(menu[choice(&menu, id)?].0.clone()))?);
    }
    if !pwc && recipe.dots.is_none() {
        let question =
            "Share out 3, 2, 1 and 0: how many dots in Fierce, Dark, Primal and Presence?";
        recipe.dots = Some(ask(question, |answer| {
            let dots = super::dots(answer).ok().filter(|dots| arrays().contains(dots));
            dots.ok_or_else(|| "use each number once, as in 3 0 2 1".to_owned())
        })?);
    }
    carry(library, "weapons", &mut recipe.weapons)?;
    if pwc {
        carry(library, "items", &mut recipe.items)?;
        carry(library, "spells", &mut recipe.spells)
    } else {
        buy_powers(library, recipe)
    }
}

fn carry(library: &Library, list: &str, carried: &mut Vec<String>) -> Result<(), Failure> {
    if carried.is_empty() {
        let menu = offer(library, list)?;
        *carried = ask(&which(list), |answer| choices(&menu, answer))?;
    }
    Ok(())
}

fn buy_powers(library: &Library, recipe: &mut Recipe) -> Result<(), Failure> {
    let hero: Character = recipe.create(library).map_err(Failure::input)?;
    if !recipe.powers.is_empty() {
        return Ok(());
    }
    let offers = hero.offers(library);
    let mut menu = menu(library, "powers");
    menu.retain(|(id, _)| offers.iter().any(|offer| offer.growth == Growth::Buy(id.clone())));
    list(&format!("Powers, with {STARTING_POINTS} points to spend"), &menu)?;
    *recipe = ask(&which("powers"), |answer| {
        let wanted = Recipe { powers: choices(&menu, answer)?, ..recipe.clone() };
        wanted.create(library).map(|_| wanted).map_err(|refusal| refusal.message)
    })?;
    Ok(())
}

fn which(list: &str) -> String {
    format!("Which {list}? (numbers or names, with commas between; Enter for none)")
}

fn menu(library: &Library, list: &str) -> Vec<(String, String)> {
    listings(library, list).into_iter().map(|listing| (listing.id, listing.summary)).collect()
}

fn offer(library: &Library, name: &str) -> io::Result<Vec<(String, String)>> {
    let menu = menu(library, name);
    list(&(name[..1].to_uppercase() + &name[1..]), &menu)?;
    Ok(menu)
}

fn list(title: &str, menu: &Menu) -> io::Result<()> {
    let err = &mut anstream::stderr();
    writeln!(err, "\n{BOLD}{title}{BOLD:#}")?;
    let width = widest(menu.iter().map(|(id, _)| id.as_str()));
    (1..).zip(menu).try_for_each(|(number, (id, about))| {
        writeln!(err, "{number:>3}  {ACCENT}{}{ACCENT:#}  {}", padded(id, width), plain(about))
    })
}

/// The place in the menu of a number or a name.
fn choice(menu: &Menu, answer: &str) -> Result<usize, String> {
    let numbered = answer.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
    (numbered.filter(|&index| index < menu.len()))
        .or_else(|| menu.iter().position(|(id, _)| *id == slug(answer)))
        .ok_or_else(|| format!("`{answer}` is not a name or a number from 1 to {}", menu.len()))
}

fn choices(menu: &Menu, answer: &str) -> Result<Vec<String>, String> {
    // Spaces part numbers, but not the words of a name.
    let numbers = !answer.contains(char::is_alphabetic);
    let parts = answer.split(|c| c == ',' || numbers && c == ' ').map(str::trim);
    let chosen = parts.filter(|part| !part.is_empty()).map(|part| choice(menu, part));
    chosen.map(|index| Ok(menu[index?].0.clone())).collect()
}

/// Asks until `accept` takes the answer.
fn ask<T>(question: &str, accept: impl Fn(&str) -> Result<T, String>) -> Result<T, Failure> {
    let err = &mut anstream::stderr();
    loop {
        write!(err, "{BOLD}{question}{BOLD:#} ")?;
        let mut line = Vec::new();
        if io::stdin().lock().take(LONGEST_ANSWER).read_until(b'\n', &mut line)? == 0 {
            writeln!(err)?;
            let message = "the answers ran out: give the rest as flags, or add --random";
            return Err(Failure::input(message));
        }
        match accept(String::from_utf8_lossy(&line).trim()) {
            Ok(answer) => return Ok(answer),
            Err(why) => writeln!(err, "{BAD}{}{BAD:#}", plain(&why))?,
        }
    }
}
