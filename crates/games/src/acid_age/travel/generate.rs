//! Maps from a seed: a land of hexes, and the ground of one fight.

use std::iter::repeat_n;

use fracas_dice::Roller;

use super::Legality;
use super::pack::Terrain;
use crate::character_rules::pick;
use crate::travel::{Hex, Land};

const HEXES_A_REGION: usize = 5;
/// The columns and rows of a small fight's map.
const GROUND: [usize; 2] = [18, 12];
/// A larger one has this many squares for each that someone stands on.
const ELBOW_ROOM: usize = 8;
/// The columns that are kept clear for each side, and the rows of the way between them.
const CLEAR: usize = 3;
const SQUARES_A_CLUMP: usize = 4;

/// Each hex takes the terrain of the nearest of some random sites.
pub(super) fn land(terrains: &[Terrain], seed: u64, size: [u8; 2]) -> Legality<Land> {
    let roller = &mut Roller::new(seed, 0);
    let weighted = Vec::from_iter(terrains.iter().flat_map(|it| repeat_n(it, it.weight.into())));
    let home = weighted.iter().find(|it| !it.impassable);
    let home = home.ok_or("No terrain that can be crossed has a weight above 0.")?;
    let mut land = Land::blank(&home.label.name, size);
    let hexes = Vec::from_iter(land.hexes());
    let sites = (0..hexes.len().div_ceil(HEXES_A_REGION))
        .filter_map(|_| Some((pick(roller, &hexes)?, pick(roller, &weighted)?)));
    let sites: Vec<(Hex, &Terrain)> = sites.collect();
    for &hex in &hexes {
        // The camp is never walled in.
        let fits = |terrain: &Terrain| !terrain.impassable || hex.distance(land.camp) > 2;
        let near = sites.iter().filter(|(_, terrain)| fits(terrain));
        let nearest = near.min_by_key(|(site, _)| 2 * site.distance(hex) + roller.pick(2));
        let terrain = nearest.map_or(*home, |&(_, terrain)| terrain);
        land.paint(&terrain.label.name, &[hex]).ok_or("A land has up to 52 terrains.")?;
    }
    Ok(land)
}

/// Rows of squares, with room for those that the fighters `cover`.
pub(super) fn ground(terrain: &Terrain, seed: u64, cover: usize) -> String {
    let roller = &mut Roller::new(seed, 0);
    let scale = ((cover * ELBOW_ROOM) as f64 / (GROUND[0] * GROUND[1]) as f64).sqrt().max(1.0);
    let [columns, rows] = GROUND.map(|side| (side as f64 * scale) as usize);
    let margin = (CLEAR as f64 * scale) as usize;
    let mut squares = vec![vec!['.'; columns]; rows];
    let mut wander = |at: usize, most: usize| (at + roller.pick(3) as usize).clamp(1, most + 1) - 1;
    let mut way = Vec::from([(rows - CLEAR) / 2]);
    (1..columns).for_each(|column| way.push(wander(way[column - 1], rows - CLEAR)));
    let is_kept_clear = |column: usize, row: usize| {
        let beside = &way[column.saturating_sub(CLEAR - 1)..(column + CLEAR).min(columns)];
        !(margin..columns - margin).contains(&column)
            || beside.iter().any(|&top| (top..top + CLEAR).contains(&row))
    };
    for (ground, percent) in [(',', terrain.rough), ('~', terrain.water), ('#', terrain.walls)] {
        let mut open = Vec::from_iter((0..columns * rows).map(|at| (at % columns, at / columns)));
        let is_free = |column: usize, row: usize| matches!(squares[row][column], '.' | ',');
        open.retain(|&(x, y)| ground == ',' || (is_free(x, y) && !is_kept_clear(x, y)));
        let mut owed = (columns * rows * usize::from(percent) / 100).min(open.len());
        while let Some((column, row)) = pick(roller, &open).filter(|_| owed > 0) {
            let distance = |&(x, y): &(usize, usize)| x.abs_diff(column) + y.abs_diff(row);
            open.sort_by_key(distance);
            let clump = owed.min(1 + roller.pick(SQUARES_A_CLUMP as u32) as usize * scale as usize);
            open.drain(..clump).for_each(|(column, row)| squares[row][column] = ground);
            owed -= clump;
        }
    }
    squares.into_iter().map(String::from_iter).collect::<Vec<_>>().join("\n")
}
