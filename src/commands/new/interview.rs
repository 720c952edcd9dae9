//! The questions that make a hero. They go to standard error, and the answers may be piped.

use std::io::{self, BufRead, Read, Write};

use fracas_engine::spelling::slug;
use fracas_engine::words::{capitalized, listed};
use fracas_files::{BestiaryEntry, Library};
use fracas_games::GameId;
use fracas_games::characters::{Argument, Choice, ChoiceKind, Recipe, RecipeKey, Spread};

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
    for &RecipeKey { key, kind } in library.game().character_options().recipe {
        if kind == ChoiceKind::Bought {
            // What is for sale depends on the hero so far, so any fault in that comes first.
            recipe.create(library).map_err(Failure::input)?;
        }
        if !recipe.has(key) {
            let choice = match kind {
                ChoiceKind::OneOf(list) => one_of(library, key, list),
                ChoiceKind::Spread(spread) => deal(library.game(), key, spread),
                ChoiceKind::Carried => carry(library, key),
                ChoiceKind::Bought => buy(library, key, recipe),
            };
            recipe.set(key, choice?);
        }
    }
    Ok(())
}

fn one_of(library: &Library, key: &str, list: &str) -> Result<Choice, Failure> {
    let menu = offer(library, list)?;
    ask(&format!("Which {key}?"), |id| Ok(Choice::Name(menu[choice(&menu, id)?].0.clone())))
}

fn deal(game: GameId, key: &str, spread: Spread) -> Result<Choice, Failure> {
    let (numbers, stats) = (and(&spread.numbers()), and(game.character_options().stats.names));
    let example: Vec<_> = spread.example.iter().map(u8::to_string).collect();
    ask(&format!("Share out {numbers}: how many {key} in {stats}?"), |answer| {
        let dealt = super::digits(answer).filter(|dealt| spread.allows(dealt));
        let mend = || format!("use each number once, as in {}", example.join(" "));
        dealt.map(Choice::Numbers).ok_or_else(mend)
    })
}

fn carry(library: &Library, list: &str) -> Result<Choice, Failure> {
    let menu = offer(library, list)?;
    ask(&which(list), |answer| choices(&menu, answer).map(Choice::Names))
}

fn buy(library: &Library, key: &'static str, recipe: &Recipe) -> Result<Choice, Failure> {
    let hero = recipe.create(library).map_err(Failure::input)?;
    let (offers, points) = (hero.offers(library), hero.sheet().points.unwrap_or(0));
    let mut menu = menu(library, key);
    menu.retain(|(id, _)| offers.iter().any(|it| it.growth.argument == Argument::Name(id.clone())));
    list(&format!("{}, with {points} points to spend", capitalized(key)), &menu)?;
    ask(&which(key), |answer| {
        let wanted = Choice::Names(choices(&menu, answer)?);
        let hero = recipe.clone().with(key, wanted.clone()).create(library);
        hero.map(|_| wanted).map_err(|refusal| refusal.message)
    })
}

/// "3, 2 and 1"
fn and(things: &[impl ToString]) -> String {
    listed(&Vec::from_iter(things.iter().map(ToString::to_string)))
}

fn which(list: &str) -> String {
    format!("Which {list}? (numbers or names, with commas between; Enter for none)")
}

fn menu(library: &Library, list: &str) -> Vec<(String, String)> {
    BestiaryEntry::all_in(library, list)
        .into_iter()
        .map(|entry| (entry.id, entry.summary))
        .collect()
}

fn offer(library: &Library, name: &str) -> io::Result<Vec<(String, String)>> {
    let menu = menu(library, name);
    list(&capitalized(name), &menu)?;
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
