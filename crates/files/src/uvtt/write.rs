//! A plan as an encounter's keys, and those as a file that is pleasant to add to.

use fracas_engine::{Door, DoorState, Lock, Polyline};
use fracas_games::GameId;
use fracas_grid::Point;

use super::curves::AtForks;
use super::geometry::{Spot, UNIT};
use super::plan::{Kind, Plan};
use super::{IN_PARTS, Map, curves};
use crate::source::is_unprintable;
use crate::{Draft, FileKind, Problem, Problems};

const WIDTH: usize = 100;

pub(super) fn map(plan: &Plan) -> Map {
    let point = |spot: Spot| {
        let [x, y] = spot.numbers().map(|it| it / f64::from(UNIT));
        Point::new(x, y)
    };
    let lines = |kind| {
        let pieces = plan.pieces().filter(|(_, piece)| piece.kind == kind);
        let lines =
            curves::joined(&Vec::from_iter(pieces.map(|(_, piece)| piece.segment)), AtForks::GoOn);
        let line = |line| Polyline(curves::straightened(line).into_iter().map(point).collect());
        lines.into_iter().map(line).collect()
    };
    let doors = plan.pieces().filter(|(_, piece)| piece.is_door()).map(|(_, piece)| Door {
        name: String::new(),
        from: point(piece.segment.0),
        to: point(piece.segment.1),
        state: (piece.kind == Kind::Door { open: true }).then_some(DoorState::Open),
        secret: false,
        lock: Lock::default(),
    });
    let [columns, rows] = plan.size;
    let row = |y: u8| {
        let centre = move |x: u8| Spot(i32::from(x) * UNIT, i32::from(y) * UNIT).centre();
        (0..columns).map(move |x| if plan.is_floor(centre(x)) { '.' } else { '#' }).chain(['\n'])
    };
    Map {
        name: String::new(),
        columns,
        rows,
        map: (0..rows).flat_map(row).collect(),
        walls: lines(Kind::Wall),
        windows: lines(Kind::Window),
        doors: doors.collect(),
        picture: None,
        warnings: Vec::new(),
    }
}

impl Map {
    /// An encounter that lacks only its fighters. `picture` is the name of the picture's file.
    pub fn to_toml(&self, game: GameId, picture: Option<&str>) -> Result<String, Problems> {
        let mut text = String::new();
        if let Some(picture) = picture {
            let picture = picture.replace(is_unprintable, " ");
            text += &format!("# Its picture is {picture}, which the table can put under it.\n");
        }
        text += &format!("game = \"{}\"\n", game.key());
        text += &format!("name = {}\n", toml::Value::from(self.name.as_str()));
        text += &format!("map = \"\"\"\n{}\"\"\"\n", self.map);
        for (key, lines) in [("walls", &self.walls), ("windows", &self.windows)] {
            if !lines.is_empty() {
                text += &format!("{key} = [\n{}]\n", lines.iter().map(folded).collect::<String>());
            }
        }
        for door in &self.doors {
            text += &format!("\n[[doors]]\nfrom = {}\nto = {}\n", pair(door.from), pair(door.to));
            if door.state == Some(DoorState::Open) {
                text += "state = \"open\"\n";
            }
        }
        text += "\n# Add [[heroes]] and [[foes]] here. `at = [column, row]` places one.\n";
        // What is written must be within every limit of what is read.
        Draft::from_bytes("", text.as_bytes(), Some(FileKind::Encounter)).map_err(|problems| {
            let message = format!("its encounter could not be read back: {}", problems[0].message);
            Problem::new("", message, IN_PARTS)
        })?;
        Ok(text)
    }
}

fn pair(point: Point) -> String {
    format!("[{}, {}]", point.x(), point.y())
}

/// One line of the list, or several if it is long.
fn folded(line: &Polyline) -> String {
    let mut rows = vec!["    [".to_owned()];
    for (nth, pair) in line.0.iter().copied().map(pair).enumerate() {
        match rows.last_mut() {
            Some(row) if nth == 0 => *row += &pair,
            Some(row) if row.len() + pair.len() + 4 <= WIDTH => *row += &format!(", {pair}"),
            Some(_) | None => rows.push(format!("     {pair}")),
        }
    }
    rows.join(",\n") + "],\n"
}
