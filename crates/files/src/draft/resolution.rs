//! One go at resolving a draft: the files that it names, and the limits on what it may spend.

use std::collections::HashMap;
use std::sync::Arc;

use fracas_engine::spelling::clipped;
use serde_json::Value;

use super::Draft;
use super::library::Library;
use super::resolve::Scope;
use crate::Table;
use crate::limits::{DEEPEST, MAX_FILES, MAX_NAMED_BYTES, MAX_SPELLED_OUT, MEGABYTE};
use crate::source::{At, Faults};
use crate::vocabulary::FileKind;

/// Finds the files that `use` and `packs` name.
pub trait Resolver {
    /// Reads `path`, as it is written in the file called `from`. An error says why it cannot.
    fn read(&self, from: &str, path: &str) -> Result<File, String>;
}

pub struct File {
    /// The same, however the path was spelled.
    pub name: String,
    pub bytes: Vec<u8>,
}

/// Refuses every path, so that an upload can never read a file.
pub struct NoFiles;

impl Resolver for NoFiles {
    fn read(&self, _: &str, _: &str) -> Result<File, String> {
        Err("files cannot be named here".to_owned())
    }
}

/// What came of reading each path, by the file that names it and what it is wanted as.
pub(super) type Named = HashMap<(String, String, FileKind), Result<Arc<Read>, String>>;

#[derive(Debug)]
pub(super) struct Read {
    name: String,
    pub(super) draft: Option<Draft>,
    faults: Faults,
}

/// A file that has been resolved.
#[derive(Clone)]
pub(super) enum Resolved {
    Pack(Library),
    Character(Value),
}

pub(super) struct Resolution<'a> {
    pub(super) faults: Faults,
    /// What stops nothing: a mention of an unknown condition, or what a campaign's encounters lack.
    pub(super) lacks: Faults,
    resolver: &'a dyn Resolver,
    named: Named,
    resolved: HashMap<(String, FileKind), Option<Resolved>>,
    /// The files and entries that are being resolved, each for the one before.
    trail: Vec<String>,
    bytes_read: usize,
    spelled_out: usize,
}

impl<'a> Resolution<'a> {
    pub(super) fn new(draft: &Draft, resolver: &'a dyn Resolver, faults: Faults) -> Self {
        Self {
            faults,
            lacks: Faults::default(),
            resolver,
            named: Named::clone(&draft.named),
            resolved: HashMap::new(),
            trail: vec![draft.source.name.clone()],
            bytes_read: 0,
            spelled_out: 0,
        }
    }

    pub(super) fn into_named(self) -> Named {
        self.named
    }

    /// Accounts for `copies` of `table` before they are made.
    pub(super) fn afford(&mut self, table: &Table, copies: usize, at: &At) -> Option<()> {
        if self.spelled_out > MAX_SPELLED_OUT {
            return None;
        }
        self.spelled_out = self.spelled_out.saturating_add(weight(table).saturating_mul(copies));
        if self.spelled_out > MAX_SPELLED_OUT {
            let most = MAX_SPELLED_OUT / MEGABYTE;
            let message =
                format!("with every name spelled out, this passes the limit of {most} MB");
            self.faults.error(at, message, "use fewer or smaller creatures");
            return None;
        }
        Some(())
    }

    /// Starts on something that the last thing needs, unless that closes a loop.
    pub(super) fn enter(&mut self, name: &str, at: &At) -> Option<()> {
        if let Some(first) = self.trail.iter().position(|earlier| earlier == name) {
            let message =
                format!("this makes a loop: {} → {name}", self.trail[first..].join(" → "));
            self.faults.error(at, message, "write one of them out in full");
            return None;
        }
        if self.trail.len() > DEEPEST {
            let message = format!("one name leads to another past the limit of {DEEPEST} deep");
            self.faults.error(at, message, "write one of them out in full");
            return None;
        }
        self.trail.push(name.to_owned());
        Some(())
    }

    pub(super) fn leave(&mut self) {
        self.trail.pop();
    }

    /// The file that `from` names. It is resolved once, however often it is named.
    pub(super) fn file(
        &mut self,
        from: &Draft,
        path: &str,
        kind: FileKind,
        library: &Library,
        at: &At,
    ) -> Option<Resolved> {
        let key = (from.source.name.clone(), path.to_owned(), kind);
        let read = self.named.get(&key).cloned().unwrap_or_else(|| self.read(&key.0, path, kind));
        self.named.insert(key, read.clone());
        let mend = "a path starts from the folder of the file that names it";
        let refuse = |why| format!("cannot read `{}`: {why}", clipped(path));
        let read = read.map_err(|why| self.faults.error(at, refuse(why), mend)).ok()?;
        let key = (read.name.clone(), kind);
        if let Some(resolved) = self.resolved.get(&key) {
            return resolved.clone();
        }
        self.enter(&read.name, at)?;
        self.faults.extend(&read.faults);
        let resolved = read.draft.as_ref().and_then(|draft| {
            let mut scope = Scope::open(draft, library, self, at)?;
            match kind == FileKind::Character {
                true => Some(Resolved::Character(scope.character()?.into())),
                false => Some(Resolved::Pack(scope.into_library())),
            }
        });
        self.leave();
        self.resolved.insert(key, resolved.clone());
        resolved
    }

    fn read(&mut self, from: &str, path: &str, kind: FileKind) -> Result<Arc<Read>, String> {
        let too_much = || {
            let most = MAX_NAMED_BYTES / MEGABYTE;
            format!("it passes the limit of {MAX_FILES} files, or {most} MB, named by one file")
        };
        if self.named.len() >= MAX_FILES || self.bytes_read > MAX_NAMED_BYTES {
            return Err(too_much());
        }
        let File { name, bytes } = self.resolver.read(from, path)?;
        let same = |((.., earlier), read): (&(_, _, FileKind), &Result<Arc<Read>, _>)| {
            read.as_ref().ok().filter(|read| read.name == name && *earlier == kind).cloned()
        };
        if let Some(read) = self.named.iter().find_map(same) {
            return Ok(read);
        }
        self.bytes_read += bytes.len();
        if self.bytes_read > MAX_NAMED_BYTES {
            return Err(too_much());
        }
        let mut faults = Faults::default();
        let draft = Draft::salvage(&name, &bytes, Some(kind), None, &mut faults);
        Ok(Arc::new(Read { name, draft, faults }))
    }
}

/// Roughly the memory that a table takes.
fn weight(table: &Table) -> usize {
    fn of(value: &Value) -> usize {
        2 * size_of::<Value>()
            + match value {
                Value::String(text) => text.len(),
                Value::Array(items) => items.iter().map(of).sum(),
                Value::Object(table) => weight(table),
                Value::Null | Value::Bool(_) | Value::Number(_) => 0,
            }
    }
    table.values().map(of).sum()
}
