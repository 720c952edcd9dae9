//! Taking an archive apart, and putting it together otherwise.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};

use serde_json::Value;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

#[derive(Clone)]
pub(super) struct Files(pub(super) BTreeMap<String, Vec<u8>>);

impl Files {
    pub(super) fn of(archive: &[u8]) -> Self {
        let mut zip = ZipArchive::new(Cursor::new(archive)).unwrap();
        let files = (0..zip.len()).map(|at| {
            let (mut file, mut bytes) = (zip.by_index(at).unwrap(), Vec::new());
            file.read_to_end(&mut bytes).unwrap();
            (file.name().unwrap().into_owned(), bytes)
        });
        Self(files.collect())
    }

    pub(super) fn zipped(&self) -> Vec<u8> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let options =
            SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        for (path, bytes) in &self.0 {
            zip.start_file(path, options).unwrap();
            zip.write_all(bytes).unwrap();
        }
        zip.finish().unwrap().into_inner()
    }

    pub(super) fn text(&self, path: &str) -> String {
        String::from_utf8_lossy(&self.0[path]).into_owned()
    }

    pub(super) fn with(&self, path: &str, bytes: impl Into<Vec<u8>>) -> Self {
        let mut files = self.clone();
        files.0.insert(path.to_owned(), bytes.into());
        files
    }

    /// With a value in the first row of a table that has this text. `path` is a column, and then
    /// perhaps a place in the JSON that it holds, as in `seating/picture/url`.
    #[track_caller]
    pub(super) fn setting(&self, (table, having): (&str, &str), path: &str, value: Value) -> Self {
        let file = format!("tables/{table}.jsonl");
        let mut lines: Vec<_> = self.text(&file).lines().map(str::to_owned).collect();
        let line = lines.iter_mut().find(|line| line.contains(having)).unwrap();
        let mut row: Value = serde_json::from_str(line).unwrap();
        match path.split_once('/') {
            None => row[path] = value,
            Some((column, within)) => {
                let mut json: Value = serde_json::from_str(row[column].as_str().unwrap()).unwrap();
                let place =
                    within.split('/').fold(&mut json, |it, key| match key.parse::<usize>() {
                        Ok(index) => &mut it[index],
                        Err(_) => &mut it[key],
                    });
                *place = value;
                row[column] = json.to_string().into();
            }
        }
        *line = row.to_string();
        self.with(&file, lines.join("\n"))
    }
}
