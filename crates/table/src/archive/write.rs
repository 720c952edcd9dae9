//! Writing a campaign's archive, a row or a picture at a time.

use std::collections::BTreeMap;
use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, BufWriter, Write};

use rusqlite::Connection;
use serde::Serializer;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::format::{Cell, MANIFEST, Manifest, picture_path, table_path};
use super::tables::{Holds, TABLES, Table};
use crate::error::Result;
use crate::store::{Id, pictures};

const LEFT_OUT: [Holds; 3] = [Holds::Secret, Holds::Skipped, Holds::PictureBytes];

/// `comment` is the zip's, and no part of the format.
pub(super) fn write(db: &Connection, campaign: Id, comment: &str, file: &File) -> Result<()> {
    let mut zip = ZipWriter::new(BufWriter::new(file));
    zip.set_comment(comment).map_err(io::Error::from)?;
    let packed = SimpleFileOptions::default().compression_level(Some(2));
    let mut rows = BTreeMap::new();
    for table in TABLES {
        zip.start_file(table_path(table.name), packed).map_err(io::Error::from)?;
        rows.insert(table.name.to_owned(), write_rows(db, campaign, table, &mut zip)?);
    }

    let as_it_is = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    let mut keys = db.prepare("SELECT key FROM pictures WHERE campaign = ?")?;
    for key in keys.query_map([campaign], |row| row.get::<_, String>(0))? {
        let key = key?;
        let (media_type, bytes) = pictures::get(db, campaign, &key)?;
        zip.start_file(picture_path(&key, &media_type)?, as_it_is).map_err(io::Error::from)?;
        zip.write_all(&bytes)?;
    }

    zip.start_file(MANIFEST, packed).map_err(io::Error::from)?;
    zip.write_all(&serde_json::to_vec_pretty(&Manifest::new(rows))?)?;
    Ok(zip.finish().map_err(io::Error::from)?.flush()?)
}

/// Gives how many there were.
fn write_rows(db: &Connection, campaign: Id, table: &Table, to: &mut dyn Write) -> Result<u64> {
    let (mut to, mut count) = (BufWriter::new(to), 0);
    each_row(db, campaign, table, |columns, cells| {
        let mut line = Vec::new();
        serde_json::Serializer::new(&mut line).collect_map(columns.iter().zip(cells))?;
        line.push(b'\n');
        count += 1;
        Ok(to.write_all(&line)?)
    })?;
    to.flush()?;
    Ok(count)
}

/// It differs whenever the archive would. A picture never changes, so its key stands for it.
pub(super) fn fingerprint(db: &Connection, campaign: Id) -> Result<String> {
    let mut hasher = DefaultHasher::new();
    for table in TABLES {
        table.name.hash(&mut hasher);
        each_row(db, campaign, table, |_, cells| {
            cells.hash(&mut hasher);
            Ok(())
        })?;
    }
    Ok(format!("{:016x}", hasher.finish()))
}

fn each_row(
    db: &Connection,
    campaign: Id,
    table: &Table,
    mut visit: impl FnMut(&[&str], Vec<Cell>) -> Result<()>,
) -> Result<()> {
    let columns = table.columns_but(&LEFT_OUT);
    let mut select = db.prepare(&table.select(&columns))?;
    let rows =
        select.query_map([campaign], |row| (0..columns.len()).map(|at| row.get(at)).collect());
    rows?.try_for_each(|cells| visit(&columns, cells?))
}
