//! Universal VTT maps. What they block is asked of the grid that fights are played on.
#![cfg(feature = "uvtt")]

mod pictures;
mod refusals;
mod walls;

use std::collections::HashSet;

use fracas_files::uvtt::{self, Map};
use fracas_grid::{Barrier, Footprint, Segment, Square, Terrain};
use serde_json::{Value, json};

fn point([x, y]: [f64; 2]) -> Value {
    json!({ "x": x, "y": y })
}

fn line(points: &[[f64; 2]]) -> Value {
    points.iter().copied().map(point).collect()
}

fn portal(from: [f64; 2], to: [f64; 2], closed: bool) -> Value {
    json!({ "bounds": line(&[from, to]), "closed": closed })
}

/// A file of this size, with more keys.
fn file(size: [f64; 2], keys: Value) -> Value {
    let mut file = json!({ "format": 0.3, "resolution": { "map_size": point(size) } });
    file.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    file
}

fn read(file: &Value) -> Map {
    uvtt::read("a.dd2vtt", file.to_string().as_bytes()).unwrap_or_else(|why| panic!("{why}"))
}

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    uvtt::read("a.dd2vtt", bytes.as_ref()).unwrap_err().to_string()
}

fn warns(map: &Map, words: &str) -> bool {
    map.warnings.iter().any(|warning| warning.message.contains(words))
}

fn terrain(map: &Map, doors_open: bool) -> Terrain {
    let mut lines = Vec::new();
    for (polylines, barrier) in [(&map.walls, Barrier::Wall), (&map.windows, Barrier::Window)] {
        let ends = polylines.iter().flat_map(|line| line.0.windows(2));
        lines.extend(ends.map(|ends| (Segment(ends[0], ends[1]), barrier)));
    }
    let doors = (0..).zip(&map.doors);
    lines.extend(doors.map(|(id, door)| (Segment(door.from, door.to), Barrier::Door(id))));
    let shut = Terrain::parse(&map.map).unwrap().with_lines(lines);
    if doors_open { shut.with_doors((0..map.doors.len() as u8).collect()) } else { shut }
}

fn figure([x, y]: [u8; 2]) -> Footprint {
    Footprint { at: Square::new(x, y), size: 1 }
}

fn can_walk(map: &Map, doors_open: bool, from: [u8; 2], to: [u8; 2]) -> bool {
    let (terrain, mut frontier) = (terrain(map, doors_open), vec![figure(from).at]);
    let mut reached = HashSet::from([from]);
    while let Some(at) = frontier.pop() {
        let steps = terrain.steps(Footprint { at, size: 1 });
        frontier.extend(steps.filter(|it| reached.insert([it.x, it.y])));
    }
    reached.contains(&to)
}

fn sees(map: &Map, from: [u8; 2], to: [u8; 2]) -> bool {
    terrain(map, false).in_sight(figure(from), figure(to))
}
