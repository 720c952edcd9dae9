//! The files behind a draft whose encodings were guessed.

use super::Draft;
use crate::source::Problem;

impl Draft {
    /// A warning for each, of the draft's own file and those that it names.
    pub(super) fn encoding_warnings(&self) -> Vec<Problem> {
        let named = self.named.values().flatten().filter_map(|read| read.draft.as_ref());
        let sources = named.chain([self]).map(|draft| &draft.source);
        let mut warnings: Vec<_> = sources.filter_map(|source| source.warning.clone()).collect();
        warnings.sort_by(|a, b| a.file.cmp(&b.file));
        warnings.dedup();
        warnings
    }
}
