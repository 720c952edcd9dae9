//! A scene's walls, windows and doors, each moved to the nearest edges of squares, where text can
//! draw it.

use std::collections::{HashMap, HashSet};

use fracas_engine::DoorState;
use fracas_engine::view::Scene;
use fracas_engine::{Point, Square};

/// In half squares from the top left corner: a square is odd both ways, and an edge is odd one way.
pub(super) type Place = (usize, usize);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Edge {
    Wall,
    Window,
    Door(DoorState),
    SecretDoor,
}

#[derive(Default)]
pub(super) struct Edges {
    pub(super) at: HashMap<Place, Edge>,
    /// The squares whose centres are on a wall.
    pub(super) solid: HashSet<Place>,
}

pub(super) fn place(square: Square) -> Place {
    (2 * usize::from(square.x) + 1, 2 * usize::from(square.y) + 1)
}

impl Edges {
    pub(super) fn of(scene: &Scene) -> Self {
        let mut edges = Self::default();
        for place in scene.walls.iter().flat_map(|&line| crossings(line)) {
            edges.add(place, Edge::Wall);
        }
        let windows = scene.windows.iter().map(|&line| (line, Edge::Window));
        let doors = scene.doors.iter().map(|door| {
            (
                [door.from, door.to],
                if door.secret { Edge::SecretDoor } else { Edge::Door(door.state) },
            )
        });
        for (line, edge) in windows.chain(doors) {
            opening(line, &edges.at).into_iter().for_each(|place| edges.add(place, edge));
        }
        edges
    }

    fn add(&mut self, (x, y): Place, edge: Edge) {
        if x % 2 == y % 2 && matches!(edge, Edge::Wall | Edge::Window) {
            self.solid.insert((x, y));
        } else {
            self.at.insert((x, y), edge);
        }
    }

    /// Whether there is a way between two squares that are side by side.
    pub(super) fn is_open(&self, from: Square, to: Square) -> bool {
        let (from, to) = (place(from), place(to));
        let edge = self.at.get(&(from.0.midpoint(to.0), from.1.midpoint(to.1)));
        !self.solid.contains(&to) && edge.is_none_or(|it| *it == Edge::Door(DoorState::Open))
    }
}

/// Where it leaves no wall out of the drawing, if it can; but every door and window is drawn somewhere.
fn opening([from, to]: [Point; 2], taken: &HashMap<Place, Edge>) -> Vec<Place> {
    let all = crossings([from, to]);
    let free: Vec<_> = all.iter().copied().filter(|place| !taken.contains_key(place)).collect();
    if !free.is_empty() {
        return free;
    }
    vec![all.first().copied().unwrap_or(nearest_edge([from, to]))]
}

/// To its middle, among those that run most nearly its way.
pub(super) fn nearest_edge([from, to]: [Point; 2]) -> Place {
    let (x, y) = (from.x().midpoint(to.x()), from.y().midpoint(to.y()));
    let (line, middle) = (|it: f64| 2 * it.round() as usize, |it: f64| 2 * it as usize + 1);
    let is_upright = (from.x() - to.x()).abs() < (from.y() - to.y()).abs();
    if is_upright { (line(x), middle(y)) } else { (middle(x), line(y)) }
}

/// The edges of the straight steps that a line meets, and the centres that it does.
fn crossings([from, to]: [Point; 2]) -> Vec<Place> {
    let down = across_rows([from.x(), from.y()], [to.x(), to.y()]);
    let along = across_rows([from.y(), from.x()], [to.y(), to.x()]);
    down.chain(along.map(|(y, x)| (x, y))).collect()
}

fn across_rows([x0, y0]: [f64; 2], [x1, y1]: [f64; 2]) -> impl Iterator<Item = Place> {
    let rows = (y0.min(y1) - 0.5).ceil() as usize..(y0.max(y1) + 0.5).floor() as usize;
    rows.filter(move |_| y0 != y1).map(move |row| {
        let x = x0 + (x1 - x0) * (row as f64 + 0.5 - y0) / (y1 - y0);
        let is_central = (x.fract() - 0.5).abs() < 1e-9;
        (if is_central { 2 * x as usize + 1 } else { 2 * x.round() as usize }, 2 * row + 1)
    })
}
