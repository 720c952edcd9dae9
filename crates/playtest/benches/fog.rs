//! What one move costs under fog: the command, both audiences' views, and each hero's offers.
//!
//! `cargo bench --bench fog`

use std::hint::black_box;
use std::time::Instant;

use fracas_engine::fight::{Audience, Command, Dice};
use fracas_engine::{FighterId, Square};
use fracas_files::{Draft, FileKind, Library, NoFiles};
use fracas_games::{AnyFight, GameId};
use serde_json::{Value, json};

const HEROES: u16 = 4;
const MOVES: usize = 400;
/// The side of a room, and the length of a move.
const ROOM: u32 = 6;

/// Rooms with a gap in each wall, and then short screens inside them until there are so many segments.
fn walls(width: u32, height: u32, segments: usize) -> Vec<Value> {
    let corners = || {
        (0..height)
            .step_by(ROOM as usize)
            .flat_map(|y| (0..width).step_by(ROOM as usize).map(move |x| [x, y]))
    };
    let sides = corners().flat_map(|[x, y]| {
        [[0, 2], [4, ROOM]].into_iter().flat_map(move |[from, to]| {
            [json!([[x + from, y], [x + to, y]]), json!([[x, y + from], [x, y + to]])]
        })
    });
    let screens = (0..).flat_map(|nth| {
        let step = f64::from(nth % 16) / 16.0;
        corners().map(move |corner| {
            let [x, y] = corner.map(f64::from);
            json!([[x + 4.1 + step, y + 4.2], [x + 4.4, y + 4.9 + step]])
        })
    });
    sides.chain(screens).take(segments).collect()
}

fn dungeon(width: u32, height: u32, segments: usize) -> AnyFight {
    let map = (".".repeat(width as usize) + "\n").repeat(height as usize);
    let heroes: Vec<_> = (0..HEROES)
        .map(|nth| json!({ "use": "tarn", "name": format!("Hero {nth}"), "at": [nth, 2] }))
        .collect();
    let file = json!({ "game": "pwc", "fog": true, "map": map, "walls": walls(width, height, segments), "heroes": heroes });
    let game: GameId = serde_json::from_value(json!("pwc")).unwrap();
    let draft = Draft::from_json_for(game, &file, FileKind::Encounter).unwrap();
    AnyFight::start(draft.encounter(&Library::built_in(game), &NoFiles).unwrap(), 1, Dice::Rolled)
}

/// Milliseconds for each move, sorted. The party works its way along the rooms, row by row.
fn times(mut fight: AnyFight, width: u32, height: u32) -> Vec<f64> {
    let rows = (2..height).step_by(ROOM as usize).enumerate().flat_map(|(row, y)| {
        let rooms = 0..width / ROOM;
        let along: Vec<_> = if row % 2 == 0 { rooms.collect() } else { rooms.rev().collect() };
        along.into_iter().map(move |room| Square::new((room * ROOM + 2) as u8, y as u8))
    });
    let mut times = Vec::new();
    for (goal, fighter) in
        rows.flat_map(|goal| (0..HEROES).map(move |id| (goal, FighterId(id)))).take(MOVES)
    {
        let go = fight.preview(fighter).into_iter().find(|it| it.id == "go").unwrap();
        let square = go.squares.into_iter().min_by_key(|at| at.spread(goal));
        let start = Instant::now();
        fight.apply(Command::Explore { fighter, offer: go.id, square }).unwrap();
        black_box([Audience::Gm, Audience::Players].map(|it| fight.view(it)));
        black_box(Vec::from_iter((0..HEROES).map(|id| fight.explorers_offers(FighterId(id)))));
        times.push(start.elapsed().as_secs_f64() * 1e3);
    }
    times.sort_by(f64::total_cmp);
    times
}

fn main() {
    println!("| Map | Segments | Moves | Median | Most | Median over the first row's |");
    let mut first = None;
    for (width, height, segments) in
        [(48, 27, 200), (48, 27, 2000), (152, 85, 200), (152, 85, 2000)]
    {
        let times = times(dungeon(width, height, segments), width, height);
        let (median, most) = (times[times.len() / 2], times[times.len() - 1]);
        let ratio = median / *first.get_or_insert(median);
        println!(
            "| {width} by {height} | {segments} | {} | {median:.2} ms | {most:.2} ms | {ratio:.1} |",
            times.len()
        );
    }
}
