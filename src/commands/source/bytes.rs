//! Reading and writing the files that a command names.

use std::fs;
use std::io::{self, Read, Write};
use std::path::Path;

use crate::disk;
use crate::terminal::Failure;

/// Enough of a file to tell what kind it is.
const HEAD_BYTES: usize = 4096;

/// Reads a file, or standard input for `-`. A result longer than `cap` has been cut short.
pub(crate) fn read(path: impl AsRef<Path>, cap: usize) -> Result<Vec<u8>, Failure> {
    read_by_kind(path.as_ref(), |_| cap)
}

/// The same, with a cap that depends on how the file starts.
pub(crate) fn read_by_kind(path: &Path, cap: impl Fn(&[u8]) -> usize) -> Result<Vec<u8>, Failure> {
    let read = |from: &mut dyn Read| {
        let head = disk::read_capped(&mut *from, HEAD_BYTES)?;
        // A terminal would wait to be told a second time that its input has ended.
        if head.len() <= HEAD_BYTES {
            return Ok(head);
        }
        disk::read_capped(head.chain(from), cap(&head))
    };
    let bytes = if path == Path::new("-") {
        read(&mut io::stdin().lock())
    } else {
        fs::File::open(path).and_then(|mut file| read(&mut file))
    };
    bytes.map_err(|e| {
        Failure::input(format!("cannot read {}: {}", path.display(), disk::reason(&e)))
    })
}

/// Writes a whole file or none of it, and replaces another only with `force`.
pub(crate) fn write(
    path: impl AsRef<Path>,
    bytes: impl AsRef<[u8]>,
    force: bool,
) -> Result<(), Failure> {
    let name = path.as_ref().display();
    write_whole(path.as_ref(), bytes.as_ref(), force).map_err(|error| {
        let message = format!("cannot write {name}: {}", disk::reason(&error));
        if error.kind() == io::ErrorKind::AlreadyExists {
            in_the_way(path.as_ref())
        } else if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::InvalidInput) {
            Failure::input(message)
        } else {
            Failure::other(message)
        }
    })
}

/// Fails as [`write`] would for a file that is there already.
pub(crate) fn check_free(path: &Path, force: bool) -> Result<(), Failure> {
    if !force && path.symlink_metadata().is_ok() { Err(in_the_way(path)) } else { Ok(()) }
}

fn in_the_way(path: &Path) -> Failure {
    Failure::input(format!("{} exists already: add --force to replace it", path.display()))
}

fn write_whole(path: &Path, bytes: &[u8], force: bool) -> io::Result<()> {
    // What a link leads to is replaced, and the link stays.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let replaced = fs::metadata(&path).ok();
    if replaced.as_ref().is_some_and(|replaced| !replaced.is_file()) {
        return Err(io::Error::new(io::ErrorKind::InvalidInput, "it is not a file"));
    }
    let folder = path.parent().filter(|folder| folder != &Path::new("")).unwrap_or(Path::new("."));
    // Made as any new file is, since a temporary one would be private to its owner.
    let mut temporary = tempfile::Builder::new()
        .prefix(".fracas-")
        .make_in(folder, |path| fs::File::create_new(path))?;
    temporary.write_all(bytes)?;
    if let Some(replaced) = replaced {
        temporary.as_file().set_permissions(replaced.permissions())?;
    }
    temporary.as_file().sync_all()?;
    if force { temporary.persist(&path) } else { temporary.persist_noclobber(&path) }?;
    Ok(())
}
