//! The GM's changes to doors, traps and fog.

use fracas_engine::DoorState;
use fracas_engine::Square;
use fracas_engine::fight::Change;
use fracas_engine::scenario::TrapState;
use fracas_engine::spelling::slug;
use fracas_engine::view::View;

use crate::commands::play::menu::square;
use crate::commands::play::scene::things;

pub(super) const HELP: &str = "\
  gm look                 the whole map, with its secrets and notes
  gm door DOOR STATE      open, closed, locked, secret or found; DOOR is its name, or its number
  gm trap TRAP STATE      hidden, found or sprung; `gm door` and `gm trap` list them
  gm uncover 3,5 8,9      show the players a square, a box of them, or `all`; `gm cover` hides it again
  gm wake or lull NAME";

pub(super) fn door(view: &View, words: &[&str]) -> Result<Change, String> {
    let (door, how) = which(view, "door", words)?;
    let (state, secret) = match how {
        "open" => (Some(DoorState::Open), None),
        "closed" | "close" | "shut" | "unlocked" | "unlock" => (Some(DoorState::Closed), None),
        "locked" | "lock" => (Some(DoorState::Locked), None),
        "secret" => (None, Some(true)),
        "found" => (None, Some(false)),
        _ => return Err(format!("a door is open, closed, locked, secret or found, not `{how}`")),
    };
    Ok(Change::Door { door, state, secret })
}

pub(super) fn trap(view: &View, words: &[&str]) -> Result<Change, String> {
    let (trap, how) = which(view, "trap", words)?;
    let state = match how {
        "hidden" => TrapState::Hidden,
        "found" => TrapState::Found,
        "sprung" | "disarmed" => TrapState::Sprung,
        _ => return Err(format!("a trap is hidden, found or sprung, not `{how}`")),
    };
    Ok(Change::Trap { trap, state })
}

/// The id of the one of a kind that all but the last word name or number, and that last word.
fn which<'a>(view: &View, kind: &str, words: &[&'a str]) -> Result<(usize, &'a str), String> {
    let things = things(view);
    let all = things.iter().filter_map(|thing| {
        Some((thing.key.strip_prefix(kind)?.strip_prefix('/')?.parse::<usize>().ok()?, thing))
    });
    let all: Vec<_> = all.collect();
    if let [name @ .., how] = words {
        let name = slug(&name.join(" "));
        let is_meant = |id: usize, own| name == (id + 1).to_string() || name == slug(own);
        let meant: Vec<_> = all.iter().filter(|(id, thing)| is_meant(*id, &thing.name)).collect();
        if let [(id, _)] = meant[..] {
            return Ok((*id, how));
        }
    }
    let rows = all.iter().map(|(id, it)| format!("\n{:>5}  {} {}", id + 1, it.name, it.place));
    Err(match rows.collect::<String>() {
        rows if rows.is_empty() => format!("there is no {kind} here"),
        rows => format!("give a {kind}'s number or name, and then its state:{rows}"),
    })
}

pub(super) fn fog(view: &View, corners: &[&str], known: bool) -> Result<Change, String> {
    let rows = view.scene.as_ref().and_then(|scene| scene.fog.as_ref());
    let rows = rows.ok_or("this encounter has no fog")?;
    let last = Square::new(rows[0].len() as u8 - 1, rows.len() as u8 - 1);
    let [one, other] = match corners {
        ["all"] => [Square::new(0, 0), last],
        [only] => [square(only)?; 2],
        [one, other] => [square(one)?, square(other)?],
        _ => return Err("give a square, two corners of a box, or `all`: gm uncover 3,5 8,9".into()),
    };
    if let Some(off) = [one, other].iter().find(|it| it.x > last.x || it.y > last.y) {
        return Err(format!("{off} is off the map, which ends at {last}"));
    }
    let span = |one: u8, other: u8| one.min(other)..=one.max(other);
    let row = |y| span(one.x, other.x).map(move |x| Square::new(x, y));
    Ok(Change::Fog { squares: span(one.y, other.y).flat_map(row).collect(), known })
}
