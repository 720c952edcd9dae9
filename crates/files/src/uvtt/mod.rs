//! Universal VTT: a map from a drawing tool, made into an encounter's map, walls, windows and doors.
//!
//! The tools draw for light and for tokens that move freely. Here a line blocks only the steps that
//! it touches, so most of the work is to make that agree with the picture.

mod curves;
mod doors;
mod file;
mod gaps;
mod geometry;
mod objects;
mod picture;
mod plan;
mod trace;
mod write;

use fracas_engine::spelling::LONGEST_NAME;
use fracas_engine::words::{capitalized, counted, listed};
use fracas_engine::{Door, Polyline};
use serde::Serialize;

use self::file::MapFile;
pub use self::picture::{has_room_to_decode, is_pixel_bomb};
use crate::limits::{MAX_ENTRIES, MEGABYTE};
use crate::{Problem, Problems};

pub const MAX_BYTES: usize = 150 * MEGABYTE;
const ENDINGS: [&str; 3] = ["dd2vtt", "df2vtt", "uvtt"];
const FEWER_PIXELS: &str = "export it with fewer pixels to a square: 100 is plenty";
const IN_PARTS: &str = "export the map in parts";

/// The keys of an encounter, and the picture to go under them.
#[derive(Debug, Serialize)]
pub struct Map {
    pub name: String,
    pub columns: u8,
    pub rows: u8,
    pub map: String,
    pub walls: Vec<Polyline>,
    pub windows: Vec<Polyline>,
    pub doors: Vec<Door>,
    /// A JPEG of exactly the map, with a whole number of pixels to a square.
    #[serde(skip)]
    pub picture: Option<Vec<u8>>,
    pub warnings: Vec<Problem>,
}

/// Why a file is refused, or what was made of an odd part of it.
struct Remark {
    message: String,
    mend: &'static str,
}

fn remark(message: impl Into<String>, mend: &'static str) -> Remark {
    Remark { message: message.into(), mend }
}

/// Whether a file's name says that it is a map.
pub fn has_ending(name: &str) -> bool {
    let ending = name.rsplit_once('.').map_or("", |(_, ending)| ending);
    ENDINGS.iter().any(|known| ending.eq_ignore_ascii_case(known))
}

/// Whether the first bytes of a file say so.
pub fn is_map(bytes: &[u8]) -> bool {
    const HEAD: usize = 4096;
    let text = encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(HEAD)]).0;
    let keys = ["\"resolution\"", "\"line_of_sight\"", "\"portals\"", "\"image\""];
    text.trim_start().starts_with('{') && keys.iter().any(|key| text.contains(key))
}

/// `name` names the encounter and goes in messages. No file is ever opened.
pub fn read(name: &str, bytes: &[u8]) -> Result<Map, Problems> {
    let problem = |it: Remark| Problem::new(name, it.message, it.mend);
    let mut warnings = Vec::new();
    let map = convert(name, bytes, &mut warnings).map_err(problem)?;
    let warnings = warnings.into_iter().map(|it| Problem { warning: true, ..problem(it) });
    Ok(Map { warnings: warnings.collect(), ..map })
}

fn convert(name: &str, bytes: &[u8], warnings: &mut Vec<Remark>) -> Result<Map, Remark> {
    let text = file::text(bytes)?;
    let file = MapFile::parse(&text)?;
    let map = write::map(&trace::plan(&file, warnings)?);
    let lines = map.walls.len().max(map.windows.len());
    if lines > MAX_ENTRIES {
        let message = format!("its walls are {lines} separate lines, and the limit is 5,000");
        return Err(remark(message, IN_PARTS));
    }
    let picture = picture::shrunk(&file, warnings)?;
    Ok(Map { name: title(name), picture, ..map })
}

/// `maps/red-tower.dd2vtt` is "Red tower".
fn title(path: &str) -> String {
    let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let is_gap = |c: char| matches!(c, '-' | '_' | ' ') || crate::source::is_unprintable(c);
    let words: Vec<_> = stem.split(is_gap).filter(|word| !word.is_empty()).collect();
    let title: String = capitalized(&words.join(" ")).chars().take(LONGEST_NAME).collect();
    if title.trim().is_empty() { "Imported map".to_owned() } else { title.trim().to_owned() }
}

impl Map {
    /// "Read a map of 30 by 20 squares, with 112 wall segments, 2 windows and 6 doors."
    pub fn summary(&self) -> String {
        let segments = self.walls.iter().map(|line| line.0.len() - 1).sum();
        let counts = [
            (segments, "wall segment"),
            (self.windows.len(), "window"),
            (self.doors.len(), "door"),
        ];
        let parts = counts.iter().filter(|it| it.0 > 0).map(|it| counted(it.0 as u64, it.1));
        let parts: Vec<_> = parts.collect();
        let parts = if parts.is_empty() { "no walls".to_owned() } else { listed(&parts) };
        format!("Read a map of {} by {} squares, with {parts}.", self.columns, self.rows)
    }
}
