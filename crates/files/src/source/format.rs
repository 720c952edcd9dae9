//! What a file is, if it is not plain text.

use std::fmt;
use std::io::{Cursor, Read};

use infer::MatcherType;
use zip::ZipArchive;

const SAVE: &str = "save it as xlsx or CSV";
const EXPORT: &str = "export it as xlsx or CSV";
const UNLOCK: &str = "save a copy with no password";
const PASTE: &str = "copy the creatures out of it, as text";
const UNPACK: &str = "unpack it, and give the file inside";

/// How much of a part is searched for what it says of the whole.
const LONGEST_MANIFEST: u64 = 64 * 1024;

#[derive(Clone, Copy)]
pub(crate) enum Format {
    Xlsx,
    Ods,
    /// Nothing here reads it. The mend is for someone who wants the creatures in it.
    Other {
        what: &'static str,
        mend: &'static str,
    },
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Xlsx => "an xlsx workbook",
            Self::Ods => "an ods workbook",
            Self::Other { what, .. } => what,
        })
    }
}

fn other(what: &'static str, mend: &'static str) -> Format {
    Format::Other { what, mend }
}

/// Told by content, whatever the file is called.
pub(crate) fn identify(bytes: &[u8]) -> Option<Format> {
    if infer::archive::is_zip(bytes) {
        return Some(zipped(bytes));
    } else if bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Some(compound(bytes));
    }
    let found = infer::get(bytes)?;
    match (found.extension(), found.matcher_type()) {
        ("pdf", _) => Some(other("a PDF", PASTE)),
        ("rtf", _) => Some(other("rich text (RTF)", PASTE)),
        // Some signatures are two letters, with which a text might start.
        _ if !bytes.contains(&0) || encoding_rs::Encoding::for_bom(bytes).is_some() => None,
        (_, MatcherType::Image) => Some(other("a picture", "type the creatures out, as text")),
        ("7z" | "bz2" | "gz" | "rar" | "tar" | "xz" | "zst", _) => {
            Some(other("an archive", UNPACK))
        }
        ("sqlite", _) => Some(other("a database", "export the creatures from it as CSV")),
        _ => None,
    }
}

/// Office's container before 2007, in which it still wraps whatever has a password.
fn compound(bytes: &[u8]) -> Format {
    let file = cfb::CompoundFile::open(Cursor::new(bytes)).ok();
    let has = |stream: &str| file.as_ref().is_some_and(|file| file.exists(stream));
    if has("EncryptedPackage") {
        other("an xlsx or other Office file with a password", UNLOCK)
    } else if has("WordDocument") {
        other("a Word document", PASTE)
    } else if has("Workbook") || has("Book") {
        other("an old xls workbook", SAVE)
    } else {
        other("an old Office file", SAVE)
    }
}

fn zipped(bytes: &[u8]) -> Format {
    let Ok(mut archive) = ZipArchive::new(Cursor::new(bytes)) else {
        return other("a workbook or an archive that is cut short", "save or download it again");
    };
    let [kind, manifest] = ["mimetype", "META-INF/manifest.xml"].map(|name| {
        let mut text = Vec::new();
        // A part that cannot be read says nothing, and the workbook's reader will say why.
        if let Ok(part) = archive.by_name(name) {
            part.take(LONGEST_MANIFEST).read_to_end(&mut text).ok();
        }
        String::from_utf8_lossy(&text).into_owned()
    });
    let has = |end: &str| {
        let mut ends = archive
            .file_names_raw()
            .filter_map(|name| name.get(name.len().checked_sub(end.len())?..));
        ends.any(|found| found.eq_ignore_ascii_case(end.as_bytes()))
    };
    if manifest.contains("encryption-data") {
        let is_ods = kind.contains("spreadsheet");
        other(
            if is_ods { "an ods workbook with a password" } else { "a document with a password" },
            UNLOCK,
        )
    } else if kind.contains("opendocument.text") {
        other("an OpenDocument text (odt)", PASTE)
    } else if kind.contains("presentation") || has("presentation.xml") {
        other("a presentation", PASTE)
    } else if kind.contains("epub") {
        other("an e-book", PASTE)
    } else if has("workbook.bin") {
        other("a binary workbook (xlsb)", SAVE)
    } else if has("word/document.xml") {
        other("a Word document", PASTE)
    } else if has(".iwa") || has("Index.zip") {
        other("a Numbers or Pages file", EXPORT)
    } else if archive.index_for_name("content.xml").is_some() {
        Format::Ods
    } else if has("[Content_Types].xml") || has("workbook.xml") {
        Format::Xlsx
    } else {
        other("a zip archive", UNPACK)
    }
}
