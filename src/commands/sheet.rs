//! `fracas sheet`

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use fracas_rules::acid_age::{self, Mob, Nature, Stat};
use fracas_rules::characters::Character;
use fracas_rules::content;
use fracas_rules::files::{Draft, Library, nearest};
use fracas_rules::pwc::{self, Virtue};
use fracas_rules::words::{counted, dots};
use fracas_rules::{Entry, GameId, Label};
use serde_json::{Value, json};

use super::source;
use crate::terminal::{ACCENT, BAD, BOLD, DIM, Failure, out, plain, print_json, wrapped};

/// Past this many, hearts are only counted.
const MOST_DRAWN: u16 = 20;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A character's file, or the name of a built-in hero or creature
    #[arg(value_name = "FILE")]
    who: String,
    /// Print the sheet as JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let character = load(&args.who)?;
    if args.json { print_json(&as_json(&character)) } else { Ok(show(&character)?) }
}

/// The character in this file or, if there is none, the built-in hero or creature of this name.
pub(super) fn load(who: &str) -> Result<Character, Failure> {
    let creature = |&game| Some((game, Library::built_in(game).get("creatures", who)?.clone()));
    let is_name = !who.contains(['/', '\\', '.']) && who != "-" && !Path::new(who).is_file();
    let (game, fighter) = match GameId::ALL.iter().find_map(creature) {
        Some(creature) if is_name => creature,
        None if is_name && Draft::example(who).is_none() => return Err(unknown(who)),
        _ => source::character(who).map(|(draft, fighter)| (draft.game(), fighter))?,
    };
    Character::from_value(game, &fighter).map_err(Failure::input)
}

fn unknown(who: &str) -> Failure {
    let libraries: Vec<_> = GameId::ALL.iter().map(|&game| Library::built_in(game)).collect();
    let creatures = libraries.iter().flat_map(|library| library.list("creatures"));
    let names = creatures.map(|(id, _)| id).chain(content::heroes().map(|hero| hero.name));
    let file = format!("{who}.toml");
    let near = Path::new(&file).is_file().then_some(file.as_str()).or_else(|| nearest(who, names));
    let mend = near.map_or("`fracas bestiary` lists them".to_owned(), |near| {
        format!("did you mean `{near}`?")
    });
    Failure::input(format!("there is no file, hero or creature called `{who}`: {mend}"))
}

/// The sheet as written, and beside it every number, whether stated or derived.
pub(super) fn as_json(character: &Character) -> Value {
    let numbers = match character {
        Character::Pwc(Entry { sheet, .. }) => {
            let [power, wisdom, courage] = Virtue::ALL.map(|virtue| sheet.die(virtue));
            json!({
                "power": power, "wisdom": wisdom, "courage": courage,
                "hearts": sheet.full_hearts(), "speed": sheet.full_speed(),
            })
        }
        Character::AcidAge(entry) => {
            let block = &entry.sheet.block;
            let [fierce, dark, primal, presence] = Stat::ALL.map(|stat| block.dots(stat));
            json!({
                "fierce": fierce, "dark": dark, "primal": primal, "presence": presence,
                "speed": block.full_speed(), "health": block.full_health(),
                "willpower": block.full_willpower(), "defense": block.base_defense(),
                "morale": block.base_morale(),
            })
        }
    };
    json!({ "game": character.game(), "character": character, "numbers": numbers })
}

pub(super) fn show(character: &Character) -> io::Result<()> {
    let out = &mut out();
    match character {
        Character::Pwc(entry) => {
            heading(out, character.game(), entry)?;
            show_pwc(out, &entry.sheet)
        }
        Character::AcidAge(entry) => {
            heading(out, character.game(), entry)?;
            show_acid_age(out, &entry.sheet)
        }
    }
}

fn heading<Sheet>(out: &mut impl Write, game: GameId, entry: &Entry<Sheet>) -> io::Result<()> {
    let notes = [
        Some(game.title().to_owned()),
        entry.size.map(|size| format!("size {size}")),
        entry.origin.map(|origin| format!("origin: {origin}")),
    ];
    let notes = notes.into_iter().flatten().collect::<Vec<_>>().join(", ");
    writeln!(out, "{BOLD}{}{BOLD:#}  {DIM}{notes}{DIM:#}", plain(&entry.name))?;
    if !entry.description.is_empty() {
        writeln!(out, "{}", wrapped(&entry.description, 0))?;
    }
    writeln!(out)
}

fn show_pwc(out: &mut impl Write, sheet: &pwc::Sheet) -> io::Result<()> {
    if let Some(ancestry) = &sheet.ancestry {
        row(out, "Ancestry", plain(&ancestry.label.name))?;
    }
    row(out, "Hearts", gauge(sheet.full_hearts(), sheet.wounds, ["♥ ", "♡ "]))?;
    for virtue in Virtue::ALL {
        let die = sheet.die(virtue);
        let chance = (die.pool(1).mean() * 1000.0).round() / 10.0;
        row(out, virtue, format!("{ACCENT}{die:<3}{ACCENT:#}  {DIM}succeeds {chance}%{DIM:#}"))?;
    }
    row(out, "Speed", sheet.full_speed())?;
    gear(out, "Weapons", sheet.weapons.iter().map(|weapon| (&weapon.label, weapon.to_string())))?;
    let item = |item: &pwc::Item| format!("{item}; {} carried", item.quantity);
    gear(out, "Items", sheet.items.iter().map(|one| (&one.label, item(one))))?;
    let spell = |spell: &pwc::Spell| {
        let left = spell.uses.saturating_sub(spell.spent);
        format!("{spell}; {left} of {} left", counted(spell.uses, "use"))
    };
    gear(out, "Spells", sheet.spells.iter().map(|one| (&one.label, spell(one))))
}

fn show_acid_age(out: &mut impl Write, sheet: &acid_age::Sheet) -> io::Result<()> {
    let block = &sheet.block;
    for stat in Stat::ALL {
        row(out, stat, format!("{ACCENT}{}{ACCENT:#}", dots(block.dots(stat))))?;
    }
    writeln!(out)?;
    row(out, "Health", gauge(block.full_health(), sheet.wounds, ["■ ", "□ "]))?;
    let (willpower, spent) = (block.full_willpower().into(), sheet.willpower_spent.into());
    row(out, "Willpower", gauge(willpower, spent, ["◆ ", "◇ "]))?;
    row(out, "Speed", block.full_speed())?;
    row(out, "Defense", block.base_defense())?;
    row(out, "Morale", block.base_morale())?;
    let traits = [
        (block.nature == Some(Nature::Beast), "a beast"),
        (block.nature == Some(Nature::Shadow), "of shadow"),
        (block.fearless == Some(true), "fearless"),
        (block.dreadful == Some(true), "dreadful"),
    ];
    let traits: Vec<_> = traits.iter().filter(|(has, _)| *has).map(|&(_, name)| name).collect();
    if !traits.is_empty() {
        row(out, "Nature", traits.join(", "))?;
    }
    match &sheet.mob {
        Some(Mob::Figures(figures)) => row(out, "Mob", counted(*figures, "figure"))?,
        Some(Mob::Kinds(kinds)) => {
            let kinds = kinds.iter().map(|kind| format!("{} {}", kind.figures, plain(&kind.name)));
            row(out, "Mob", kinds.collect::<Vec<_>>().join(", "))?;
        }
        None => {}
    }
    if sheet.points > 0 {
        row(out, "Points", format!("{} to spend", sheet.points))?;
    }
    let weapons = block.weapons.iter().flatten();
    gear(out, "Weapons", weapons.map(|weapon| (&weapon.label, weapon.to_string())))?;
    let power = |power: &acid_age::Power| match power.levels {
        1 => power.to_string(),
        levels => format!("{power}; level {} of {levels}", power.level),
    };
    gear(out, "Powers", sheet.powers.iter().map(|one| (&one.label, power(one))))
}

fn row(out: &mut impl Write, label: impl Display, value: impl Display) -> io::Result<()> {
    writeln!(out, "  {label:<9}  {value}")
}

/// "♥ ♥ ♡ 2 of 3"
fn gauge(full: u16, lost: u16, [filled, empty]: [&str; 2]) -> String {
    let left = full.saturating_sub(lost);
    let drawn =
        |mark: &str, count: u16| mark.repeat(if full > MOST_DRAWN { 0 } else { count.into() });
    format!("{BAD}{}{BAD:#}{}{left} of {full}", drawn(filled, left), drawn(empty, full - left))
}

fn gear<'a>(
    out: &mut impl Write,
    title: &str,
    things: impl Iterator<Item = (&'a Label, String)>,
) -> io::Result<()> {
    for (index, (label, does)) in things.enumerate() {
        if index == 0 {
            writeln!(out)?;
        }
        let title = if index == 0 { title } else { "" };
        row(out, title, format!("{BOLD}{}{BOLD:#}: {does}", plain(&label.name)))?;
    }
    Ok(())
}
