//! The GM's changes, typed as words.

mod dungeon;

use fracas_engine::effects::MAX_SEVERITY;
use fracas_engine::fight::{Audience, Change};
use fracas_engine::spelling::slug;
use fracas_engine::words::capitalized;
use fracas_engine::{Ending, FighterId, Side};
use fracas_files::Library;
use fracas_games::AnyFight;
use serde_json::{Map, Value, json};

use super::menu::square;
use super::scene;

const HELP: &str = "\
  gm set NAME KEY VALUE   change a number, up to its full: gm set Brute hearts 2 (gm set NAME lists them)
  gm sheet NAME KEY VALUE change its sheet: gm sheet Brute hearts 6
  gm condition NAME X N   give a condition or a label, or with 0 end it: gm condition Brute poisoned 2
  gm rule KEY VALUE       move a switch
  gm place NAME 3,5       put it on a square
  gm add CREATURE         bring in a foe from the bestiary
  gm remove, hide, reveal, first or turn NAME
  gm end heroes, foes or stalemate; gm go on";

pub(super) fn help(fight: &AnyFight) -> String {
    let is_scenario = scene::is_scenario(&fight.view(Audience::Gm));
    if is_scenario { format!("{HELP}\n  {}", dungeon::HELP) } else { HELP.to_owned() }
}

/// The `words` are in small letters, and end the line that was `typed`.
pub(super) fn change(fight: &AnyFight, words: &[&str], typed: &str) -> Result<Change, String> {
    let named = |words: &[&str]| fighter(fight, &words.join(" "));
    let (sheet, state) = (Map::new(), Map::new());
    Ok(match words {
        ["set", name @ ..] if named(name).is_ok() => {
            let state = fight.state_of(named(name)?).unwrap_or_default();
            let keys: Vec<_> = state.iter().map(|(key, value)| format!("{key} {value}")).collect();
            return Err(format!("give a key and a value; it has {}", keys.join(", ")));
        }
        ["set", name @ .., key, value] => {
            let (fighter, mut state) = (named(name)?, pair(key, value));
            // A mob's numbers are lists, with one for each kind.
            let now = fight.state_of(fighter).unwrap_or_default();
            for (key, value) in state.iter_mut().filter(|(_, value)| value.is_number()) {
                if now.get(key).is_some_and(Value::is_array) {
                    *value = json!([value.take()]);
                }
            }
            Change::Edit { fighter, sheet, state }
        }
        ["sheet", name @ .., "name"] if named(name).is_ok() => {
            return Err("give the new name: gm sheet Brute name Old Tom".to_owned());
        }
        ["sheet", ..] if let Some(rename) = rename(fight, typed) => rename,
        ["sheet", name @ .., key, value] => {
            let sheet = Library::built_in(fight.encounter().game()).spell_out(pair(key, value));
            let sheet = sheet.map_err(|problems| problems.to_string())?;
            Change::Edit { fighter: named(name)?, sheet, state }
        }
        ["condition", words @ ..] => condition(fight, words)?,
        ["rule", key, value] => {
            Change::Terms { keys: Map::from_iter([("rules".to_owned(), pair(key, value).into())]) }
        }
        ["place", name @ .., at] => {
            Change::Place { fighter: named(name)?, square: square(at)?, from: None }
        }
        ["add", creature @ ..] => {
            let library = Library::built_in(fight.encounter().game());
            let fighters = library.fighters(&json!({ "use": creature.join(" ") }), Side::Foes);
            Change::Add { fighters: fighters.map_err(|problems| problems.to_string())? }
        }
        ["remove", name @ ..] => Change::Remove { fighter: named(name)? },
        ["hide", name @ ..] => Change::Hide { fighter: named(name)? },
        ["reveal", name @ ..] => Change::Reveal { fighter: named(name)? },
        ["first", name @ ..] => Change::Reorder { order: vec![named(name)?] },
        ["turn", name @ ..] => Change::GiveTurn { fighter: named(name)? },
        ["end", "heroes"] => Change::End { ending: Ending::Heroes },
        ["end", "foes"] => Change::End { ending: Ending::Foes },
        ["end", "stalemate"] => Change::End { ending: Ending::Stalemate },
        ["go", "on"] => Change::GoOn,
        ["door", words @ ..] => dungeon::door(&fight.view(Audience::Gm), words)?,
        ["trap", words @ ..] => dungeon::trap(&fight.view(Audience::Gm), words)?,
        [how @ ("cover" | "uncover"), corners @ ..] => {
            dungeon::fog(&fight.view(Audience::Gm), corners, *how == "uncover")?
        }
        [how @ ("wake" | "lull"), name @ ..] => {
            let state = pair("status", if *how == "wake" { "standing" } else { "unaware" });
            Change::Edit { fighter: named(name)?, sheet, state }
        }
        _ => return Err(format!("the GM can say:\n  {}", help(fight))),
    })
}

/// `gm sheet`, a fighter's name, `name`, and then a new one, which keeps its spaces and its capitals.
fn rename(fight: &AnyFight, typed: &str) -> Option<Change> {
    let words: Vec<_> = typed.split_whitespace().skip(2).collect();
    let mut keys = (0..words.len()).filter(|&at| words[at].eq_ignore_ascii_case("name"));
    let (at, fighter) =
        keys.find_map(|at| Some((at, fighter(fight, &words[..at].join(" ")).ok()?)))?;
    let sheet = Map::from_iter([("name".to_owned(), words[at + 1..].join(" ").into())]);
    Some(Change::Edit { fighter, sheet, state: Map::new() })
}

/// A fighter's name, then a condition's, and then perhaps a severity.
fn condition(fight: &AnyFight, words: &[&str]) -> Result<Change, String> {
    let named = |count: usize| fighter(fight, &words[..count].join(" "));
    let Some(count) = (1..words.len()).rev().find(|&count| named(count).is_ok()) else {
        named(words.len().min(1))?;
        return Err("give a fighter and then a condition: gm condition Brute poisoned 2".to_owned());
    };
    let (name, severity) = match &words[count..] {
        [name @ .., last] if !name.is_empty() && last.parse::<i64>().is_ok() => {
            (name, last.parse().map_err(|_| format!("a severity runs from 0 to {MAX_SEVERITY}"))?)
        }
        name => (name, 1),
    };
    let library = Library::built_in(fight.encounter().game());
    let condition = library.spell_out_condition(capitalized(&name.join(" ")).into());
    let condition = condition.map_err(|problems| problems.to_string())?;
    Ok(Change::Condition { fighter: named(count)?, condition, severity })
}

fn fighter(fight: &AnyFight, name: &str) -> Result<FighterId, String> {
    let fighters = fight.view(Audience::Gm).fighters;
    let found = fighters.iter().find(|fighter| slug(&fighter.name) == slug(name));
    found.map(|fighter| fighter.id).ok_or_else(|| {
        let names: Vec<_> = fighters.iter().map(|fighter| fighter.name.as_str()).collect();
        format!("nobody is called `{name}`: there are {}", names.join(", "))
    })
}

/// A value is JSON if it can be, and otherwise a keyword.
fn pair(key: &str, value: &str) -> Map<String, Value> {
    let value = serde_json::from_str(value).unwrap_or_else(|_| value.into());
    Map::from_iter([(key.to_owned(), value)])
}
