//! Files on disk.

use std::fs;
use std::io::{self, Read};
use std::path::Path;

use fracas_files::{File, MAX_BYTES, Resolver};

/// Reads a path from the folder of the file that names it.
pub(crate) struct Disk;

impl Resolver for Disk {
    fn read(&self, from: &str, path: &str) -> Result<File, String> {
        let folder = Path::new(from).parent().unwrap_or(Path::new(""));
        // Files travel between systems, and every system takes `/`.
        let path = folder.join(path.replace('\\', "/")).canonicalize().map_err(|e| reason(&e))?;
        // A pipe or a device would keep us waiting.
        if !path.is_file() {
            return Err("it is not a file".to_owned());
        }
        let bytes = fs::File::open(&path).and_then(|file| read_capped(file, MAX_BYTES));
        let here = Path::new(".").canonicalize().unwrap_or_default();
        let name = path.strip_prefix(here).unwrap_or(&path).display().to_string();
        Ok(File { name, bytes: bytes.map_err(|error| reason(&error))? })
    }
}

/// Stops one byte past `cap`, which is enough for whatever takes the bytes to refuse them.
pub(crate) fn read_capped(from: impl Read, cap: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    from.take(cap as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The cause of an error, in the same words on every system where we know them.
#[expect(clippy::wildcard_enum_match_arm, reason = "the system words the rest")]
pub(crate) fn reason(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "there is no such file or folder".to_owned(),
        io::ErrorKind::PermissionDenied => "permission is denied".to_owned(),
        io::ErrorKind::IsADirectory => "it is a folder".to_owned(),
        _ => error.to_string(),
    }
}
