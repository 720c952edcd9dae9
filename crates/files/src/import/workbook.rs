//! Workbooks, which are zip archives of XML, held to their limits.

use std::fmt::Display;
use std::io::{self, Cursor, Read};

use zip::ZipArchive;

use super::grid::SAVE_ALONE;
use crate::limits::MEGABYTE;
use crate::source::{Problem, Problems};

pub(super) const MAX_UNPACKED: usize = 40 * MEGABYTE;
/// An xlsx workbook's styles and its list of sheets swell most when they are read.
const MAX_UNPACKED_INDEX: usize = 4 * MEGABYTE;
const MAX_PARTS: usize = 2_000;

pub(super) struct Workbook<'a> {
    name: &'a str,
    archive: ZipArchive<Cursor<&'a [u8]>>,
    /// Its size, unpacked.
    pub(super) largest_part: usize,
}

impl<'a> Workbook<'a> {
    pub(super) fn open(name: &'a str, bytes: &'a [u8]) -> Result<Self, Problems> {
        let mut archive =
            ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(name, error))?;
        let largest_part = measure(name, &mut archive)?;
        Ok(Self { name, archive, largest_part })
    }

    /// Whether the path of any part starts so.
    pub(super) fn has_under(&self, start: &str) -> bool {
        self.archive.file_names_raw().any(|path| path.starts_with(start.as_bytes()))
    }

    pub(super) fn text_of(&mut self, path: &str) -> Result<String, Problems> {
        let part = self.archive.by_name(path).map_err(|error| damaged(self.name, error))?;
        io::read_to_string(part).map_err(|error| damaged(self.name, error))
    }
}

pub(super) fn damaged(name: &str, why: impl Display) -> Problems {
    let why = fracas_engine::spelling::clipped(&why.to_string());
    let message = format!("this workbook is damaged ({why})");
    Problem::new(name, message, "save it again, or save it as CSV").into()
}

pub(super) fn too_large(name: &str, limit: String) -> Problems {
    let message = format!("unpacked, the workbook passes the limit of {limit}");
    Problem::new(name, message, SAVE_ALONE).into()
}

/// Unpacks every part and keeps nothing, since an archive can lie about its sizes. Gives the
/// largest part's size.
fn measure(name: &str, archive: &mut ZipArchive<Cursor<&[u8]>>) -> Result<usize, Problems> {
    if archive.len() > MAX_PARTS {
        return Err(too_large(name, format!("{MAX_PARTS} parts")));
    }
    let (mut total, mut largest) = (0, 0);
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(|error| damaged(name, error))?;
        let path = String::from_utf8_lossy(part.name_raw()).to_lowercase();
        let is_index =
            ["styles.xml", "workbook.xml", ".rels"].iter().any(|end| path.ends_with(end));
        let size = io::copy(&mut part.take((MAX_UNPACKED - total) as u64 + 1), &mut io::sink());
        let size = size.map_err(|error| damaged(name, error))? as usize;
        (total, largest) = (total + size, largest.max(size));
        if total > MAX_UNPACKED {
            return Err(too_large(name, format!("{} MB", MAX_UNPACKED / MEGABYTE)));
        } else if is_index && size > MAX_UNPACKED_INDEX {
            let most = MAX_UNPACKED_INDEX / MEGABYTE;
            return Err(too_large(name, format!("{most} MB for its styles or its list of sheets")));
        }
    }
    Ok(largest)
}
