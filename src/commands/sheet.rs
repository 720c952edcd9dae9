//! `fracas sheet`

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use fracas_engine::spelling::nearest;
use fracas_engine::words::{Percent, capitalized, counted, dots};
use fracas_files::spec::HouseRules;
use fracas_files::{Draft, Library};
use fracas_games::GameId;
use fracas_games::characters::{
    Carried, Character, KeyValue, Load, Rating, SheetStat, Symbol, Track,
};
use serde::{Serialize, Serializer};

use super::source;
use crate::terminal::{ACCENT, BAD, BOLD, DIM, Failure, out, plain, print_json, wrapped};

/// Past this many, hearts are only counted.
const MAX_DRAWN: u16 = 20;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A character's file, or the name of a built-in hero or creature
    #[arg(value_name = "FILE")]
    who: String,
    /// Move a switch, as in --rule success=5
    #[arg(long = "rule", value_name = "KEY=VALUE")]
    rules: Vec<String>,
    /// Print the sheet as JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let character = load_under(&args.who, &args.rules)?;
    if args.json { print_json(&SheetJson::of(&character)) } else { Ok(show(&character)?) }
}

/// The character in this file or, if there is none, the built-in hero or creature of this name.
pub(super) fn load(who: &str) -> Result<Character, Failure> {
    let creature =
        |&game| Some(Character::from_value(game, Library::built_in(game).get("creatures", who)?));
    let is_name = source::is_name(who);
    match GameId::ALL.iter().find_map(creature) {
        Some(creature) if is_name => creature.map_err(Failure::input),
        None if is_name && Draft::example(who).is_none() => Err(unknown(who)),
        Some(_) | None => source::character(who),
    }
}

/// The same, under some `KEY=VALUE` switches.
pub(super) fn load_under(who: &str, rules: &[String]) -> Result<Character, Failure> {
    let character = load(who)?;
    Ok(source::house_rules(character.game(), &HouseRules::default(), rules)?.over(character))
}

fn unknown(who: &str) -> Failure {
    let libraries: Vec<_> = GameId::ALL.iter().map(|&game| Library::built_in(game)).collect();
    let creatures = libraries.iter().flat_map(|library| library.list("creatures"));
    let names = creatures.map(|(id, _)| id).chain(fracas_games::heroes().map(|hero| hero.name));
    let file = format!("{who}.toml");
    let near = Path::new(&file).is_file().then_some(file.as_str()).or_else(|| nearest(who, names));
    let mend = near.map_or("`fracas bestiary` lists them".to_owned(), |near| {
        format!("did you mean `{near}`?")
    });
    Failure::input(format!("there is no file, hero or creature called `{who}`: {mend}"))
}

/// The sheet as written, and beside it every number, whether stated or derived.
#[derive(Serialize)]
pub(super) struct SheetJson<'a> {
    game: GameId,
    character: &'a Character,
    #[serde(serialize_with = "as_map")]
    numbers: Vec<(&'static str, KeyValue)>,
}

impl<'a> SheetJson<'a> {
    pub(super) fn of(character: &'a Character) -> Self {
        Self { game: character.game(), character, numbers: character.sheet().derived }
    }
}

fn as_map<S: Serializer>(numbers: &[(&str, KeyValue)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(numbers.iter().map(|(key, value)| (key, value)))
}

pub(super) fn show(character: &Character) -> io::Result<()> {
    let (out, sheet) = (&mut out(), character.sheet());
    heading(out, character)?;
    if let Some(ancestry) = &sheet.ancestry {
        row(out, "Ancestry", plain(ancestry))?;
    }
    // Dots stand apart, so as not to be taken for the marks of a track.
    let (dotted, dice): (Vec<&SheetStat>, _) =
        sheet.stats.iter().partition(|stat| matches!(stat.rating, Rating::Dots(_)));
    if !dotted.is_empty() {
        dotted.iter().try_for_each(|stat| row(out, stat.label, rating(stat)))?;
        writeln!(out)?;
    }
    sheet.tracks.iter().try_for_each(|track| row(out, track.label, gauge(track)))?;
    dice.iter().try_for_each(|stat| row(out, stat.label, rating(stat)))?;
    sheet.numbers.iter().try_for_each(|number| row(out, number.label, number.value))?;
    sheet.notes.iter().try_for_each(|(label, note)| row(out, label, plain(note)))?;
    if let Some(Load { used, room, slowed, .. }) = sheet.load.filter(|load| load.counts) {
        let cost = if slowed > 0 { format!(", which costs {slowed} Speed") } else { String::new() };
        row(out, "Slots", format!("{used} of {room}{cost}"))?;
    }
    if let Some(points @ 1..) = sheet.points {
        row(out, "Points", format!("{points} to spend"))?;
    }
    sheet.gear.iter().try_for_each(|(list, pieces)| gear(out, list, pieces))?;
    gear(out, "traits", &sheet.traits)?;
    let conditions = sheet.conditions.iter().map(|it| match it.level {
        Some(severity @ 2..) => Carried { name: format!("{} {severity}", it.name), ..it.clone() },
        _ => it.clone(),
    });
    gear(out, "condition", &Vec::from_iter(conditions))
}

fn heading(out: &mut impl Write, character: &Character) -> io::Result<()> {
    let notes = [
        Some(character.game().title().to_owned()),
        character.size().map(|size| format!("size {size}")),
        character.origin().map(|origin| format!("origin: {origin}")),
    ];
    let notes = notes.into_iter().flatten().collect::<Vec<_>>().join(", ");
    writeln!(out, "{BOLD}{}{BOLD:#}  {DIM}{notes}{DIM:#}", plain(character.name()))?;
    if !character.description().is_empty() {
        writeln!(out, "{}", wrapped(character.description(), 0))?;
    }
    writeln!(out)
}

fn row(out: &mut impl Write, label: &str, value: impl Display) -> io::Result<()> {
    writeln!(out, "  {label:<9}  {value}")
}

fn rating(stat: &SheetStat) -> String {
    match stat.rating {
        Rating::Dots(count) => format!("{ACCENT}{}{ACCENT:#}", dots(count)),
        Rating::Die(sides) => {
            let chance = Percent::new(stat.pool.mean(), 1).to_string().replace(".0%", "%");
            format!("{ACCENT}d{sides:<2}{ACCENT:#}  {DIM}succeeds {chance}{DIM:#}")
        }
    }
}

/// "♥ ♥ ♡ 2 of 3"
fn gauge(&Track { now, full, symbol, .. }: &Track) -> String {
    let (filled, empty) = match symbol {
        Symbol::Heart => ("♥ ", "♡ "),
        Symbol::Drop => ("■ ", "□ "),
        Symbol::Spark => ("◆ ", "◇ "),
    };
    let drawn =
        |mark: &str, count: u16| mark.repeat(if full > MAX_DRAWN { 0 } else { count.into() });
    format!("{BAD}{}{BAD:#}{}{now} of {full}", drawn(filled, now), drawn(empty, full - now))
}

fn gear(out: &mut impl Write, list: &str, pieces: &[Carried]) -> io::Result<()> {
    for (index, piece) in pieces.iter().enumerate() {
        if index == 0 {
            writeln!(out)?;
        }
        let title = if index == 0 { capitalized(list) } else { String::new() };
        row(out, &title, format!("{BOLD}{}{BOLD:#}: {}", plain(&piece.name), about(piece)))?;
    }
    Ok(())
}

fn about(piece: &Carried) -> String {
    let parts = [
        Some(piece.summary.clone()).filter(|summary| !summary.is_empty()),
        piece.wear.filter(|wear| wear.now < wear.full).map(|wear| format!("now {wear}")),
        piece.quantity.map(|quantity| format!("{quantity} carried")),
        piece.uses.map(|uses| format!("{} of {} left", uses.now, counted(uses.full, "use"))),
        piece.level.zip(piece.levels).map(|(level, levels)| format!("level {level} of {levels}")),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join("; ")
}
