//! The map, drawn as text, with a legend for what a scenario puts on it.

use std::io::Write;
use std::ops::RangeInclusive;

use anstyle::Style;
use fracas_engine::DoorState;
use fracas_engine::view::{Scene, View};
use fracas_engine::{Square, Status};

use super::edges::{Edge, Edges, Place, place};
use super::{scene, screen};
use crate::terminal;
use crate::terminal::{ACCENT, BOLD, DIM, Failure, NOTE, wrapped};

type Cell = (char, Style);

const BLANK: Cell = (' ', Style::new());
const UNKNOWN: Cell = ('░', DIM);
const REMEMBERED: Cell = ('-', DIM);
/// Zones take these in turn.
const ZONES: [char; 4] = [':', '=', '"', ';'];
/// By the walls that leave a corner: 1 for up, 2 for down, 4 for left and 8 for right.
const CORNERS: [char; 16] =
    [' ', '│', '│', '│', '─', '┘', '┐', '┤', '─', '└', '┌', '├', '─', '┴', '┬', '┼'];

/// A cell for each square, edge and corner.
struct Canvas {
    cells: Vec<Vec<Cell>>,
    /// The rows of squares from the first that is known to the last.
    known: RangeInclusive<usize>,
    /// What each mark means. Only those that end up in sight are listed.
    legend: Vec<(char, String)>,
}

/// The map, if there is one, with `+` on each of `marked`, and `*` on the free squares of an `area`.
pub(super) fn show(view: &View, marked: &[Square], area: &[Square]) -> Result<(), Failure> {
    let Some(rows) = &view.map else { return Ok(()) };
    let no_scene = Scene::default();
    let scene = view.scene.as_ref().unwrap_or(&no_scene);
    let (mut canvas, edges) = (Canvas::of(rows), Edges::of(scene));
    canvas.draw_ground(scene, &edges);
    let fallen = view.fighters.iter();
    let fallen = fallen.filter(|it| ![Status::Hidden, Status::Awaited].contains(&it.status));
    fallen.flat_map(|fighter| &fighter.lying).for_each(|&at| canvas.fill(at, 1, ('†', DIM)));
    area.iter().for_each(|&at| canvas.fill(at, 1, ('*', NOTE)));
    canvas.draw_objects(scene);
    for (fighter, letter) in view.fighters.iter().zip(screen::letters(view)) {
        let cell = (letter, screen::side_style(fighter.side));
        fighter.squares.iter().for_each(|&at| canvas.fill(at, fighter.size, cell));
    }
    // A trap must not pass for a safe square.
    let is_trap = |at: Square| scene.objects.iter().any(|it| scene::is_trap_at(it, at));
    marked.iter().filter(|&&at| !is_trap(at)).for_each(|&at| canvas.fill(at, 1, ('+', NOTE)));

    if edges.at.is_empty() {
        canvas.print_squares()?;
    } else {
        canvas.draw_edges(&edges);
        canvas.print_with_edges()?;
    }
    canvas.print_legend()
}

impl Canvas {
    fn of(rows: &[String]) -> Self {
        let columns = rows[0].chars().count();
        let mut cells = vec![vec![BLANK; 2 * columns + 1]; 2 * rows.len() + 1];
        for (y, row) in rows.iter().enumerate() {
            for (x, mark) in row.chars().enumerate() {
                cells[2 * y + 1][2 * x + 1] = match mark {
                    '#' => (mark, BOLD),
                    '~' => (mark, ACCENT),
                    '?' => UNKNOWN,
                    _ => (mark, DIM),
                };
            }
        }
        let is_known = |row: &String| row.contains(|mark| mark != '?');
        let (first, last) = (rows.iter().position(is_known), rows.iter().rposition(is_known));
        Self { cells, known: first.unwrap_or(0)..=last.unwrap_or(0), legend: Vec::new() }
    }

    fn cell(&mut self, (x, y): Place) -> Option<&mut Cell> {
        self.cells.get_mut(y)?.get_mut(x)
    }

    fn fill(&mut self, at: Square, size: u8, cell: Cell) {
        let ((x, y), size) = (place(at), size.into());
        for row in self.cells.iter_mut().skip(y).step_by(2).take(size) {
            row.iter_mut().skip(x).step_by(2).take(size).for_each(|other| *other = cell);
        }
    }

    /// Draws on a square only if it has one of these marks.
    fn replace(&mut self, at: Place, marks: &[char], cell: Cell) {
        self.cell(at).into_iter().filter(|it| marks.contains(&it.0)).for_each(|it| *it = cell);
    }

    fn explain(&mut self, mark: char, meaning: &str) {
        if !self.legend.iter().any(|it| it.1 == meaning) {
            self.legend.push((mark, meaning.to_owned()));
        }
    }

    fn draw_ground(&mut self, scene: &Scene, edges: &Edges) {
        edges.solid.iter().for_each(|&at| self.replace(at, &['.', ',', '~'], ('#', BOLD)));
        for (zone, &mark) in scene.zones.iter().zip(ZONES.iter().cycle()) {
            zone.squares.iter().for_each(|&at| self.replace(place(at), &['.'], (mark, ACCENT)));
            self.explain(mark, &zone.name);
        }
        let Some(fog) = &scene.fog else { return };
        for (y, row) in fog.iter().enumerate() {
            for (x, known) in row.chars().enumerate().filter(|it| it.1 != '.') {
                let cell = if known == '-' { REMEMBERED } else { UNKNOWN };
                self.replace((2 * x + 1, 2 * y + 1), &['.'], cell);
            }
        }
        self.explain(REMEMBERED.0, "seen before");
        self.explain(UNKNOWN.0, "not yet seen");
    }

    fn draw_objects(&mut self, scene: &Scene) {
        for object in &scene.objects {
            let (mark, meaning) = scene::mark(object);
            let style = if object.used { DIM } else { NOTE };
            object.at.iter().for_each(|&at| self.fill(at, object.size, (mark, style)));
            self.explain(mark, meaning);
        }
    }

    fn draw_edges(&mut self, edges: &Edges) {
        let mut all: Vec<_> = edges.at.iter().collect();
        all.sort_by_key(|(place, _)| **place);
        for (&(x, y), &edge) in all {
            let is_upright = x % 2 == 0;
            let (cell, meaning) = match edge {
                Edge::Wall => ((if is_upright { '│' } else { '─' }, BOLD), None),
                Edge::Window => ((if is_upright { '┆' } else { '┄' }, ACCENT), Some("window")),
                Edge::SecretDoor => (('§', NOTE), Some("secret door")),
                Edge::Door(DoorState::Open) => (('□', NOTE), Some("open door")),
                Edge::Door(DoorState::Locked) => (('▣', NOTE), Some("locked door")),
                Edge::Door(_) => (('■', NOTE), Some("closed door")),
            };
            self.cell((x, y)).into_iter().for_each(|it| *it = cell);
            meaning.into_iter().for_each(|meaning| self.explain(cell.0, meaning));
        }
        for (y, row) in self.cells.iter_mut().enumerate().step_by(2) {
            for (x, corner) in row.iter_mut().enumerate().step_by(2) {
                let around =
                    [(x, y.wrapping_sub(1)), (x, y + 1), (x.wrapping_sub(1), y), (x + 1, y)];
                let arms = around.iter().enumerate().filter(|(_, arm)| edges.at.contains_key(arm));
                let shape: usize = arms.map(|(nth, _)| 1 << nth).sum();
                let is_glazed =
                    around.iter().filter_map(|it| edges.at.get(it)).all(|it| *it == Edge::Window);
                *corner = match CORNERS[shape] {
                    ' ' => BLANK,
                    '│' if is_glazed => ('┆', ACCENT),
                    '─' if is_glazed => ('┄', ACCENT),
                    mark => (mark, BOLD),
                };
            }
        }
    }

    fn print_squares(&self) -> Result<(), Failure> {
        let (out, columns) = (&mut terminal::out(), self.cells[0].len() / 2);
        // A wide map has room to number only every fifth column.
        let (width, every) = if columns <= 25 { (3, 1) } else { (2, 5) };
        let numbers = (0..columns).step_by(every).map(|x| match every {
            1 => format!("{x:>width$}"),
            _ => format!(" {x:<9}"),
        });
        writeln!(out, "{DIM}    {}{DIM:#}", numbers.collect::<String>().trim_end())?;
        for y in self.known.clone() {
            let row = self.cells[2 * y + 1].iter().skip(1).step_by(2);
            let row = row.map(|(mark, style)| format!("{style}{mark:>width$}{style:#}"));
            writeln!(out, "{DIM}{y:>4}{DIM:#}{}", row.collect::<String>())?;
        }
        Ok(())
    }

    /// With a line of text between rows, and a column between squares.
    fn print_with_edges(&self) -> Result<(), Failure> {
        let (out, columns) = (&mut terminal::out(), self.cells[0].len() / 2);
        let (before, after, every) = match columns {
            ..=18 => (1, 1, 1),
            19..=31 => (1, 0, 1),
            _ => (0, 0, 5),
        };
        let pitch = before + after + 2;
        let numbers = (0..columns).step_by(every).map(|x| match every {
            1 => format!("{x:>3}{:after$}", ""),
            _ => format!(" {x:<0$}", every * pitch - 1),
        });
        writeln!(out, "{DIM}     {}{DIM:#}", numbers.collect::<String>().trim_end())?;
        for y in 2 * self.known.start()..=2 * self.known.end() + 2 {
            let row = &self.cells[y];
            let mut text =
                if y % 2 == 1 { format!("{DIM}{:>4}{DIM:#} ", y / 2) } else { " ".repeat(5) };
            for (x, &(mark, style)) in row.iter().enumerate() {
                let filler = match mark {
                    _ if x % 2 == 0 => String::new(),
                    '─' | '┄' => mark.to_string(),
                    _ if y % 2 == 0 && mark != ' ' => "─".to_owned(),
                    _ => " ".to_owned(),
                };
                let (before, after) = (filler.repeat(before), filler.repeat(after));
                // A space inside a style could not be trimmed from the end of the line.
                text += &match filler.as_str() {
                    " " => format!("{before}{style}{mark}{style:#}{after}"),
                    _ => format!("{style}{before}{mark}{after}{style:#}"),
                };
            }
            writeln!(out, "{}", text.trim_end())?;
        }
        Ok(())
    }

    fn print_legend(&self) -> Result<(), Failure> {
        let is_drawn = |mark| self.cells.iter().flatten().any(|cell| cell.0 == mark);
        let entries = self.legend.iter().filter(|(mark, _)| is_drawn(*mark));
        // An entry is not broken across lines.
        let entry = |(mark, meaning): &(_, _)| format!("{mark} {meaning}").replace(' ', "\u{a0}");
        let entries: Vec<_> = entries.map(entry).collect();
        if !entries.is_empty() {
            let text = wrapped(&entries.join("   "), 5).replace('\u{a0}', " ");
            writeln!(terminal::out(), "     {DIM}{text}{DIM:#}")?;
        }
        Ok(())
    }
}
