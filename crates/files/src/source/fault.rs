//! Faults are noted by their keys, and found in the text only when they are reported. A good file
//! therefore pays nothing for spans, and a draft made from JSON is checked by the same code.

#![expect(clippy::wildcard_enum_match_arm, reason = "few of the parser's variants matter here")]

use std::ops::Range;
use std::sync::Arc;

use fracas_engine::spelling::{clipped, fold};
use toml::Spanned;
use toml::de::DeValue;

use super::problem::{Problem, Problems, harmless};
use super::syntax;
use crate::limits::MAX_PROBLEMS;

/// Where a draft came from.
#[derive(Debug, Default)]
pub(crate) struct Source {
    pub(crate) name: String,
    /// Empty if it did not come from TOML.
    pub(crate) text: String,
    /// That its encoding was guessed, if it was.
    pub(crate) warning: Option<Problem>,
}

impl Source {
    pub(crate) fn named(name: &str) -> Arc<Self> {
        Arc::new(Self { name: name.to_owned(), ..Self::default() })
    }
}

/// A way down from the top of a source.
#[derive(Clone, Copy)]
pub(crate) enum At<'a> {
    Top(&'a Arc<Source>),
    Key(&'a At<'a>, &'a str),
    Index(&'a At<'a>, usize),
}

impl<'a> At<'a> {
    pub(crate) fn key(&'a self, key: &'a str) -> Self {
        Self::Key(self, key)
    }

    pub(crate) fn index(&'a self, index: usize) -> Self {
        Self::Index(self, index)
    }

    fn unwind(&self, path: &mut Vec<String>) -> Arc<Source> {
        let (parent, step) = match *self {
            Self::Top(source) => return source.clone(),
            Self::Key(parent, key) => (parent, key.to_owned()),
            Self::Index(parent, index) => (parent, index.to_string()),
        };
        let source = parent.unwind(path);
        path.push(step);
        source
    }
}

/// The part of a key and its value to point at.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Part {
    Key,
    Value,
    /// A row and a column of a text of many lines.
    Cell(usize, usize),
    /// The problem has its place already.
    Syntax,
}

#[derive(Clone, Debug)]
struct Fault {
    source: Arc<Source>,
    path: Vec<String>,
    part: Part,
    problem: Problem,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Faults(Vec<Fault>);

impl Faults {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Once it is, looking for more is wasted work.
    pub(crate) fn is_full(&self) -> bool {
        self.0.len() > MAX_PROBLEMS
    }

    pub(crate) fn has_bad_syntax(&self) -> bool {
        self.0.iter().any(|fault| matches!(fault.part, Part::Syntax))
    }

    pub(crate) fn error(&mut self, at: &At, message: impl AsRef<str>, mend: impl AsRef<str>) {
        self.add(at, Part::Value, Problem::new("", message, mend));
    }

    pub(crate) fn add(&mut self, at: &At, part: Part, problem: Problem) {
        if !self.is_full() {
            let mut path = Vec::new();
            let source = at.unwind(&mut path);
            self.0.push(Fault { source, path, part, problem });
        }
    }

    /// Notes problems of the text itself, which have their places already.
    pub(crate) fn misread(&mut self, source: &Arc<Source>, problems: Problems) {
        for problem in problems.0 {
            self.add(&At::Top(source), Part::Syntax, problem);
        }
    }

    pub(crate) fn extend(&mut self, more: &Self) {
        let room = (MAX_PROBLEMS + 1).saturating_sub(self.0.len());
        self.0.extend(more.0.iter().take(room).cloned());
    }

    /// `value` if there is one and nothing is at fault.
    pub(crate) fn or<T>(self, value: Option<T>) -> Result<T, Problems> {
        value.filter(|_| self.is_empty()).ok_or_else(|| self.placed())
    }

    pub(crate) fn placed(mut self) -> Problems {
        let overflowed = self.is_full();
        self.0.truncate(MAX_PROBLEMS);
        let mut problems = Vec::new();
        while let Some(source) = self.0.first().map(|fault| fault.source.clone()) {
            let faults = self.0.extract_if(.., |fault| Arc::ptr_eq(&fault.source, &source));
            problems.extend(place_all(&source, faults.collect()));
        }
        problems.extend(overflowed.then(too_many));
        Problems(problems)
    }
}

pub(crate) fn too_many() -> Problem {
    Problem::new("", format!("there are more than {MAX_PROBLEMS} problems"), "mend these first")
}

fn place_all(source: &Source, faults: Vec<Fault>) -> Vec<Problem> {
    let (misread, faults): (Vec<_>, Vec<_>) =
        faults.into_iter().partition(|fault| matches!(fault.part, Part::Syntax));
    let tree = (!faults.is_empty()).then(|| syntax::spanned(&source.text)).flatten();
    let file = harmless(&source.name);
    let mut problems = Vec::new();
    for Fault { path, part, problem, .. } in faults {
        let span = tree.as_ref().and_then(|tree| find(&source.text, tree, &path, part));
        let path = path.iter().map(|step| clipped(step)).collect::<Vec<_>>().join(".");
        let problem = Problem { path: harmless(&path), ..problem };
        problems.push(match span {
            Some(span) => problem.at(&source.text, span),
            None => problem,
        });
    }
    // What the parser made of a line that it could not read is not the writer's fault.
    problems.retain(|problem| misread.iter().all(|fault| fault.problem.line != problem.line));
    problems.extend(misread.into_iter().map(|fault| fault.problem));
    problems.iter_mut().for_each(|problem| problem.file.clone_from(&file));
    problems.sort_by_key(|problem| (problem.line, problem.column));
    problems.dedup();
    problems
}

/// Follows `path` as far as the text does.
fn find(text: &str, top: &Spanned<DeValue>, path: &[String], part: Part) -> Option<Range<usize>> {
    let (mut node, mut key_span) = (top, None);
    for step in path {
        let index = step.parse::<usize>().ok();
        match node.get_ref() {
            DeValue::Array(items) => match index.and_then(|index| items.get(index)) {
                Some(item) => node = item,
                None => break,
            },
            DeValue::Table(table) => {
                let folded = fold(step);
                let entry = (table.iter().find(|(key, _)| key.get_ref() == step))
                    .or_else(|| table.iter().find(|(key, _)| fold(key.get_ref()) == folded));
                match entry {
                    Some((key, value)) => (node, key_span) = (value, Some(key.span())),
                    // A lone table stands for a list of one.
                    None if index == Some(0) => {}
                    None => break,
                }
            }
            _ => break,
        }
    }
    let key_span = key_span?;
    Some(match part {
        Part::Key => key_span,
        Part::Cell(row, column) => cell(text, node.span(), row, column).unwrap_or(node.span()),
        Part::Value | Part::Syntax => node.span(),
    })
}

/// Rows are counted without blank lines, and columns without indentation.
fn cell(text: &str, string: Range<usize>, row: usize, column: usize) -> Option<Range<usize>> {
    let quoted = text.get(string).filter(|quoted| !quoted.contains('\\'))?;
    let quotes = if quoted.starts_with("\"\"\"") || quoted.starts_with("'''") { 3 } else { 1 };
    let inside = quoted.get(quotes..quoted.len().checked_sub(quotes)?)?;
    let line = inside.lines().map(str::trim).filter(|line| !line.is_empty()).nth(row)?;
    let (offset, square) = line.char_indices().take(column + 1).last()?;
    let start = line.as_ptr().addr() - text.as_ptr().addr() + offset;
    Some(start..start + square.len_utf8())
}
