//! Reading an archive's rows into a database of their own. That is of the version that wrote them
//! and is then migrated, so an old archive needs no code of its own.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};

use rusqlite::{Connection, ErrorCode, ToSql, params_from_iter};

use super::container::Container;
use super::format::{Cell, MANIFEST, Manifest, damaged, picture_path, table_path};
use super::limits::{self, Origin, values_in};
use super::tables::{Holds, Table, insert};
use crate::error::{Error, Result};
use crate::store::campaigns::{self, CampaignRow};
use crate::store::{fresh_secret, scratch};

/// One campaign, with the ids that it had. Its pictures' bytes are still in the zip.
pub(super) struct Unpacked {
    pub(super) db: Connection,
    pub(super) campaign: CampaignRow,
    pub(super) container: Container,
}

impl Unpacked {
    pub(super) fn from_file(file: File, origin: Origin) -> Result<Self> {
        let mut container = Container::open(file, origin)?;
        let manifest = Manifest::read(&container.read(MANIFEST, limits::MANIFEST)?)?;
        let (mut rows, mut bytes) = (0_u64, 0);
        for (table, &count) in &manifest.rows {
            rows = rows.saturating_add(count);
            let (path, is_records) = (table_path(table), table == "records");
            let size = container.size(&path)?;
            origin.allow(&path, size, if is_records { limits::TEXT } else { limits::TABLE })?;
            bytes += size;
        }
        origin.allow("its tables", rows, limits::ROWS)?;
        origin.allow("its tables", bytes, limits::TEXT)?;
        if manifest.rows.get("campaigns") != Some(&1) {
            return Err(damaged(MANIFEST, "it must list one campaign"));
        }

        let mut db = scratch::open(manifest.database)?;
        // Tables come in any order, so the keys are checked at the end.
        db.execute_batch("PRAGMA foreign_keys = OFF; BEGIN")?;
        for (table, &count) in &manifest.rows {
            load(&db, &mut container, table, count)?;
        }
        db.execute_batch("COMMIT; PRAGMA foreign_keys = ON")?;
        require_no_stray_ids(&db)?;
        scratch::upgrade(&mut db)?;

        let campaign = campaigns::list(&db).ok().and_then(|mut all| all.pop());
        let unknown = || damaged(table_path("campaigns"), "its game or its rules are unknown");
        Ok(Self { campaign: campaign.ok_or_else(unknown)?, db, container })
    }
}

impl Container {
    pub(super) fn picture(&mut self, key: &str, media_type: &str) -> Result<Vec<u8>> {
        self.read(&picture_path(key, media_type)?, limits::PICTURE)
    }
}

fn load(db: &Connection, container: &mut Container, table: &str, count: u64) -> Result<()> {
    let (path, origin) = (table_path(table), container.origin);
    let columns = columns_of(db, table)?;
    let mut lines = BufReader::new(container.reader(&path)?);
    let (mut line, mut rows) = (Vec::new(), 0);
    loop {
        line.clear();
        let mut next = lines.by_ref().take(origin.most(limits::ROW).saturating_add(1));
        if next.read_until(b'\n', &mut line).map_err(|why| damaged(&path, why))? == 0 {
            break;
        }
        rows += 1;
        if rows > count {
            break;
        }
        let place = format!("line {rows} of {path}");
        let row = parse(&line, table, &place, origin)?;
        if let Some(name) = row.keys().find(|name| !columns.contains(name)) {
            return Err(damaged(place, format!("there is no column `{name}`")));
        }
        add(db, table, &columns, row, &place)?;
    }
    let miscounted = || damaged(&path, format!("it should have {count} lines"));
    (rows == count).then_some(()).ok_or_else(miscounted)
}

/// Only a name that this has passed is put into a query.
fn columns_of(db: &Connection, table: &str) -> Result<Vec<String>> {
    let mut query = db.prepare(
        "SELECT c.name FROM sqlite_schema t, pragma_table_info(t.name) c
         WHERE t.type = 'table' AND t.name = ? AND t.name NOT LIKE 'sqlite%'",
    )?;
    let columns = query.query_map([table], |row| row.get(0))?.collect::<Result<Vec<_>, _>>()?;
    let unknown = || damaged(MANIFEST, format!("there is no table `{table}`"));
    (!columns.is_empty()).then_some(columns).ok_or_else(unknown)
}

fn parse(line: &[u8], table: &str, place: &str, origin: Origin) -> Result<BTreeMap<String, Cell>> {
    origin.allow(place, line.len() as u64, limits::ROW)?;
    origin.allow(place, values_in(line), limits::COLUMNS)?;
    let row: BTreeMap<_, _> = serde_json::from_slice(line).map_err(|why| damaged(place, why))?;
    for cell in row.values() {
        if let Cell::Text(text) = cell {
            let values = values_in(text.as_bytes());
            origin.allow(place, values, limits::row_values(table))?;
            limits::require_memory(place, values, values)?;
        }
    }
    Ok(row)
}

/// With something in each column that an archive leaves out and the table insists on.
fn add(
    db: &Connection,
    table: &str,
    columns: &[String],
    row: BTreeMap<String, Cell>,
    place: &str,
) -> Result<()> {
    let mut values: BTreeMap<&str, &dyn ToSql> =
        row.iter().map(|(name, cell)| (&**name, cell as _)).collect();
    let secret = fresh_secret()?;
    let known = Table::named(table).into_iter().flat_map(|table| table.columns);
    for &(name, holds) in known.filter(|(name, _)| columns.iter().any(|it| it == name)) {
        if holds == Holds::Secret {
            values.insert(name, &secret);
        } else if holds == Holds::PictureBytes {
            values.insert(name, b"");
        }
    }
    if values.is_empty() {
        return Err(damaged(place, "it is empty"));
    }
    let mut insert = db.prepare_cached(&insert(table, &Vec::from_iter(values.keys().copied())))?;
    let refused = |why: rusqlite::Error| match why.sqlite_error_code() {
        Some(ErrorCode::ConstraintViolation | ErrorCode::TypeMismatch) => damaged(place, why),
        _ => Error::from(why),
    };
    insert.execute(params_from_iter(values.values())).map(drop).map_err(refused)
}

fn require_no_stray_ids(db: &Connection) -> Result<()> {
    let mut strays = db.prepare("SELECT `table`, parent FROM pragma_foreign_key_check")?;
    match strays.query_map([], |row| <(String, String)>::try_from(row))?.next().transpose()? {
        Some((table, parent)) => {
            Err(damaged(table_path(&table), format!("it has an id that is not among the {parent}")))
        }
        None => Ok(()),
    }
}
