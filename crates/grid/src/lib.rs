//! The battle map: squares, terrain, walls, sight, figures, paths and formations. It knows no rules: who
//! may pass whom, and how far, is its caller's to say.
//!
//! This crate is internal: use the `fracas` library, whose API is kept.
//!
//! ```
//! use fracas_grid::{Board, FighterId, Mover, Piece, Square, Terrain};
//!
//! let terrain = Terrain::parse("..#..").unwrap();
//! let (mut board, scout) = (Board::new(terrain, [Piece { size: 1, most: 1 }].into_iter()), FighterId(0));
//! board.insert(scout, 0, Square::new(0, 0));
//!
//! let reached = Mover::new(&board, scout, |_| false).destinations(4);
//! assert_eq!(reached, [Square::new(1, 0)]);
//! ```

mod board;
mod deploy;
mod fighter;
mod flood;
mod formation;
mod path;
mod search;
mod seen;
mod segment;
mod set;
mod shove;
mod square;
mod terrain;
mod way;

pub use board::{Board, Piece};
pub use deploy::{Edge, Placing};
pub use fighter::FighterId;
pub use flood::Flood;
pub use formation::{Formation, Order};
pub use path::{MAX_PATH, Path};
pub use search::{Mover, Search};
pub use segment::{Point, Segment};
pub use set::{SquareSet, bits};
pub use shove::Shove;
pub use square::{Bounds, Footprint, Square};
pub use terrain::{Barrier, Gait, MapError, OpenDoors, Terrain};
pub use way::Way;
