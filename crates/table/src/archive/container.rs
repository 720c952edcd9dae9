//! The zip that an archive is, opened so that no claim in it costs much memory or time. A name in it
//! is only ever looked up, and never becomes a path.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};

use zip::ZipArchive;

use super::format::{MANIFEST, damaged};
use super::limits::{self, Limit, Origin};
use crate::error::{Error, Result};

/// How much may be read to find and list its files.
const MAX_LISTING_BYTES: u64 = 4 << 20;
/// A zip's last record is within this of its end.
const TAIL_BYTES: u64 = 66_000;

pub(super) struct Container {
    zip: ZipArchive<BufReader<File>>,
    /// Each file's index and size, by its path from the manifest's folder.
    files: HashMap<String, (usize, u64)>,
    pub(super) origin: Origin,
}

impl Container {
    pub(super) fn open(mut file: File, origin: Origin) -> Result<Self> {
        let packed = file.metadata()?.len();
        let mut start = Vec::new();
        file.rewind()?;
        (&file).take(2).read_to_end(&mut start)?;
        if start != b"PK" {
            return Err(not_ours());
        }
        if origin == Origin::Upload {
            refuse_long_listing(&file, packed)?;
        }
        let mut zip = ZipArchive::new(BufReader::new(file)).map_err(cut_short)?;
        origin.allow("its list of files", zip.len() as u64, limits::FILES)?;
        if zip.has_overlapping_entries().map_err(cut_short)? {
            return Err(damaged("its list of files", "two of them overlap"));
        }
        let files = within_root(list(&zip)?)?;
        let unpacked = files.values().fold(0, |sum: u64, &(_, size)| sum.saturating_add(size));
        origin.allow("all of it, unpacked,", unpacked, limits::WHOLE)?;
        origin.allow("what so small a file unpacks to", unpacked, limits::unpacked_from(packed))?;
        Ok(Self { zip, files, origin })
    }

    fn find(&self, path: &str) -> Result<(usize, u64)> {
        self.files.get(path).copied().ok_or_else(|| damaged(path, "it is missing"))
    }

    /// As the zip states it. No more than that is ever read.
    pub(super) fn size(&self, path: &str) -> Result<u64> {
        Ok(self.find(path)?.1)
    }

    pub(super) fn reader(&mut self, path: &str) -> Result<impl Read> {
        let (index, size) = self.find(path)?;
        let inner = self.zip.by_index(index).map_err(|why| damaged(path, why))?;
        Ok(Rationed { inner, left: size })
    }

    pub(super) fn read(&mut self, path: &str, limit: Limit) -> Result<Vec<u8>> {
        self.origin.allow(path, self.size(path)?, limit)?;
        let mut bytes = Vec::new();
        self.reader(path)?.read_to_end(&mut bytes).map_err(|why| damaged(path, why))?;
        Ok(bytes)
    }
}

fn not_ours() -> Error {
    Error::bad(
        "That is not a campaign file. One ends in `.fracas`, and comes from a campaign's Settings. \
         If it is inside this one, unzip it first.",
    )
}

fn cut_short(_: zip::result::ZipError) -> Error {
    Error::bad("This campaign file is cut short or damaged: download or copy it again.")
}

/// The library makes room for as many files as a zip claims, and keeps whatever is said of each.
fn refuse_long_listing(mut file: &File, length: u64) -> Result<()> {
    let mut tail = Vec::new();
    file.seek(SeekFrom::Start(length.saturating_sub(TAIL_BYTES)))?;
    file.read_to_end(&mut tail)?;
    // Only a Zip64 can claim more than 65,535, and nothing within the limits needs to be one.
    let is_zip64 = |it: &[u8]| it.starts_with(b"PK\x06\x07") && it.ends_with(b"PK\x05\x06");
    if tail.windows(24).any(is_zip64) {
        return Err(Error::too_large(
            "This campaign file holds too much: it is a Zip64, which is for more files or bytes \
             than a campaign may have.",
        ));
    }
    let mut trial = Rationed { inner: BufReader::new(file), left: MAX_LISTING_BYTES };
    ZipArchive::new(&mut trial).map(drop).map_err(cut_short)
}

/// Without folders, or what macOS adds.
fn list(zip: &ZipArchive<BufReader<File>>) -> Result<HashMap<String, (usize, u64)>> {
    let twice = || damaged("its list of files", "two of them have one name");
    if zip.has_duplicate_names() {
        return Err(twice());
    }
    let mut files = HashMap::new();
    for index in 0..zip.len() {
        let entry = zip.by_index_data(index).map_err(cut_short)?;
        // Some of Windows's tools write its own separator.
        let path = String::from_utf8_lossy(entry.name_raw()).replace('\\', "/");
        let has_part = |name| path.split('/').any(|part| part == name);
        if path.starts_with('/') || has_part("..") || entry.is_symlink() {
            return Err(damaged(path, "it points outside the file"));
        }
        let is_ours = !path.ends_with('/') && !has_part("__MACOSX");
        if is_ours && files.insert(path, (index, entry.size())).is_some() {
            return Err(twice());
        }
    }
    Ok(files)
}

/// Whoever unzips an archive and zips it again usually puts a folder around it.
fn within_root<T>(files: HashMap<String, T>) -> Result<HashMap<String, T>> {
    let roots = files.keys().filter_map(|path| path.strip_suffix(MANIFEST));
    let mut roots = roots.filter(|root| root.is_empty() || root.ends_with('/'));
    let root = roots.next().ok_or_else(not_ours)?.to_owned();
    if roots.next().is_some() {
        return Err(Error::bad("This file holds several campaigns: zip each by itself."));
    }
    let inside = |(path, file): (String, T)| Some((path.strip_prefix(&root)?.to_owned(), file));
    Ok(files.into_iter().filter_map(inside).collect())
}

/// Fails past so many bytes, where `Take` would seem to end and so skip the checksum.
struct Rationed<R> {
    inner: R,
    left: u64,
}

impl<R: Read> Read for Rationed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.inner.read(buffer)?;
        let left = self.left.checked_sub(read as u64);
        self.left = left.ok_or_else(|| io::Error::other("it is longer than it says"))?;
        Ok(read)
    }
}

impl<R: Seek> Seek for Rationed<R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.inner.seek(to)
    }
}
