//! The JSON, in which only `resolution` is sure to be.

use std::borrow::Cow;

use fracas_engine::reworded;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use super::{FEWER_PIXELS, IN_PARTS, MAX_BYTES, Remark, remark};
use crate::limits::MEGABYTE;
use crate::source::identify;

const MAX_SIDE: f64 = 200.0;
/// Of any one list. Parsed, it takes several times as much.
const MAX_LIST_BYTES: usize = 20 * MEGABYTE;
/// No canvas is so large, and past this arithmetic would lose the thousandths.
const FURTHEST: f64 = 1e6;
const EXPORT: &str = "export the map again, as Universal VTT";

/// In squares, from the map's top left corner.
pub(super) type Position = [f64; 2];

pub(super) struct MapFile<'a> {
    /// In squares. The last column or row may be only part of one.
    pub(super) size: [f64; 2],
    /// A point is `None` where its numbers are missing.
    pub(super) walls: Vec<Vec<Option<Position>>>,
    pub(super) objects: Vec<Vec<Option<Position>>>,
    pub(super) portals: Vec<Portal>,
    /// Dungeondraft means a window by a portal that is not closed, and Arkenforge an open door.
    pub(super) has_open_doors: bool,
    pub(super) image: Cow<'a, str>,
}

pub(super) struct Portal {
    pub(super) ends: Option<[Position; 2]>,
    pub(super) closed: bool,
}

#[derive(Deserialize)]
struct Keys<'a> {
    #[serde(borrow)]
    format: Option<&'a RawValue>,
    software: Option<&'a RawValue>,
    resolution: Option<&'a RawValue>,
    line_of_sight: Option<&'a RawValue>,
    objects_line_of_sight: Option<&'a RawValue>,
    portals: Option<&'a RawValue>,
    image: Option<Text<'a>>,
}

/// Inside an `Option`, serde would copy a `Cow`.
#[derive(Deserialize)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

#[derive(Deserialize)]
struct Resolution {
    map_origin: Option<Pair>,
    map_size: Option<Pair>,
}

#[derive(Clone, Copy, Deserialize)]
struct Pair {
    x: Option<f64>,
    y: Option<f64>,
}

#[derive(Deserialize)]
struct PortalKeys {
    bounds: Option<Vec<Option<Pair>>>,
    position: Option<Pair>,
    rotation: Option<f64>,
    closed: Option<bool>,
}

impl Pair {
    fn numbers(self) -> Option<[f64; 2]> {
        Some([self.x?, self.y?]).filter(|both| both.iter().all(|it| it.abs() < FURTHEST))
    }
}

pub(super) fn text(bytes: &[u8]) -> Result<Cow<'_, str>, Remark> {
    if bytes.len() > MAX_BYTES {
        let message = format!("the file is larger than the limit of {} MB", MAX_BYTES / MEGABYTE);
        return Err(remark(message, FEWER_PIXELS));
    }
    if let Some(format) = identify(&bytes[..bytes.len().min(MEGABYTE)]) {
        return Err(remark(format!("this is {format}, not a Universal VTT map"), EXPORT));
    }
    let text = match encoding_rs::Encoding::for_bom(bytes) {
        Some((encoding, _)) => encoding.decode(bytes).0,
        None => String::from_utf8_lossy(bytes),
    };
    match text.trim_start().chars().next() {
        Some('{') => Ok(text),
        Some(_) => Err(remark("this is not a Universal VTT map, which is JSON", EXPORT)),
        None => Err(remark("the file is empty", EXPORT)),
    }
}

impl<'a> MapFile<'a> {
    pub(super) fn parse(text: &'a str) -> Result<Self, Remark> {
        let keys: Keys<'_> = serde_json::from_str(text).map_err(|why| match why.is_eof() {
            true => remark("the file is cut short", "export or download it again"),
            false => remark(reworded(why), EXPORT),
        })?;
        let resolution: Option<Resolution> = part(text, "resolution", keys.resolution)?;
        let size = resolution.as_ref().and_then(|it| it.map_size?.numbers());
        let size = checked(size)?;
        let origin = resolution.and_then(|it| it.map_origin?.numbers()).unwrap_or_default();
        let placed =
            |pair: Option<Pair>| pair?.numbers().map(|[x, y]| [x - origin[0], y - origin[1]]);
        let lines = |key, raw| {
            let lines: Vec<Option<Vec<Option<Pair>>>> = part(text, key, raw)?;
            let lines = lines.into_iter().flatten();
            Ok(lines.map(|line| line.into_iter().map(placed).collect()).collect())
        };
        let portals: Vec<Option<PortalKeys>> = part(text, "portals", keys.portals)?;
        let version = keys.format.and_then(|it| it.get().trim_matches('"').parse::<f64>().ok());
        let software = keys.software.map(|it| it.get().to_lowercase()).unwrap_or_default();
        Ok(Self {
            size,
            walls: lines("line_of_sight", keys.line_of_sight)?,
            objects: lines("objects_line_of_sight", keys.objects_line_of_sight)?,
            portals: portals.into_iter().flatten().map(|it| it.portal(placed)).collect(),
            has_open_doors: version >= Some(1.0) || software.contains("arkenforge"),
            image: keys.image.map(|it| it.0).unwrap_or_default(),
        })
    }

    /// The columns and the rows.
    pub(super) fn squares(&self) -> [u8; 2] {
        self.size.map(|side| side.ceil() as u8)
    }
}

impl PortalKeys {
    /// Without its bounds, it is taken to be one square wide.
    fn portal(self, placed: impl Fn(Option<Pair>) -> Option<Position>) -> Portal {
        let bounds = self.bounds.unwrap_or_default();
        let stated = || Some([placed(*bounds.first()?)?, placed(*bounds.last()?)?]);
        let about_its_middle = || {
            let ([x, y], (sin, cos)) = (placed(self.position)?, self.rotation?.sin_cos());
            Some([-0.5, 0.5].map(|half| [x + half * cos, y + half * sin]))
        };
        let ends = stated().filter(|[from, to]| from != to).or_else(about_its_middle);
        Portal { ends, closed: self.closed.unwrap_or(true) }
    }
}

fn checked(size: Option<[f64; 2]>) -> Result<[f64; 2], Remark> {
    let size = size.ok_or_else(|| {
        remark("this is not a Universal VTT map: it has no `resolution` with a `map_size`", EXPORT)
    })?;
    // A size that was worked out from pixels may be a hair off.
    let size =
        size.map(|side| if (side - side.round()).abs() < 0.01 { side.round() } else { side });
    let message = format!("the map is {} by {} squares", size[0], size[1]);
    if size.iter().any(|&side| side < 1.0) {
        return Err(remark(message, EXPORT));
    }
    if size.iter().any(|&side| side > MAX_SIDE) {
        return Err(remark(message, "the limit is 200 by 200, so export it in parts"));
    }
    Ok(size)
}

/// The value of one key of `text`.
fn part<T: DeserializeOwned + Default>(
    text: &str,
    key: &str,
    raw: Option<&RawValue>,
) -> Result<T, Remark> {
    let Some(raw) = raw.map(RawValue::get) else { return Ok(T::default()) };
    if raw.len() > MAX_LIST_BYTES {
        let message = format!("`{key}` is over the limit of {} MB", MAX_LIST_BYTES / MEGABYTE);
        return Err(remark(message, IN_PARTS));
    }
    serde_json::from_str(raw).map_err(|why| {
        let before = &text[..raw.as_ptr().addr() - text.as_ptr().addr()];
        let line = before.matches('\n').count() + why.line();
        // The error's own line is counted from the start of the value.
        let why = why.to_string();
        let why = reworded(why.rsplit_once(" at line ").map_or(why.as_str(), |it| it.0));
        remark(format!("`{key}` cannot be read, at line {line}: {why}"), EXPORT)
    })
}
