//! What is asked of effects as they are resolved, beyond the shapes of their keys.

use fracas_engine::effects::{Fault, Owner};
use fracas_engine::spelling::{clipped, nearest, slug};
use serde_json::Value;

use super::encounter::has_null;
use super::resolve::Scope;
use crate::source::At;
use crate::vocabulary::{CONDITIONS, FileKind, items};

impl Scope<'_, '_> {
    /// Holds each effect of a list to the keys that go together, unless it is at fault already.
    pub(super) fn check_effects(
        &mut self,
        owner: Owner,
        [written, resolved]: [&Value; 2],
        at: &At,
    ) {
        let (written, resolved) = (items(written), items(resolved));
        for (index, (written, resolved)) in
            written.iter().zip(resolved).enumerate().filter(|_| written.len() == resolved.len())
        {
            let keys = |effect: &Value| effect.as_object().map(|it| it.len());
            if !has_null(written)
                && keys(written) == keys(resolved)
                && let Err(Fault { key, message, help }) =
                    self.draft.game.check_effect(resolved, owner)
            {
                let at = at.index(index);
                self.resolution.faults.error(&key.map_or(at, |key| at.key(key)), message, help);
            }
        }
    }

    /// A name that no condition has may be a label for the GM to type, unless it is a slip for one.
    /// A campaign is not asked, as it may speak of one that it has since deleted.
    pub(super) fn check_mention(&mut self, name: &str, at: &At) {
        if self.draft.source.text.is_empty()
            || self.draft.kind == FileKind::Campaign
            || self.is_partial()
            || self.resolution.lacks.is_full()
        {
            return;
        }
        let id = slug(name);
        if self.knows(CONDITIONS, &id) || self.written_in_place().contains(&id) {
            return;
        }
        let in_place = self.written_in_place();
        let known = self.ids(CONDITIONS).into_iter().chain(in_place.iter().map(String::as_str));
        let slip =
            nearest(name, known.filter(|it| it.len().abs_diff(id.len()) <= 2)).map(str::to_owned);
        let message = format!("`{}` is not among the known conditions", clipped(name));
        let faults =
            if slip.is_some() { &mut self.resolution.faults } else { &mut self.resolution.lacks };
        let label = "list it under `[[conditions]]`, or only a label that the GM types will count";
        faults.error(
            at,
            message,
            slip.map_or(label.to_owned(), |it| format!("did you mean `{it}`?")),
        );
    }

    fn written_in_place(&self) -> &[String] {
        fn gather(key: &str, value: &Value, ids: &mut Vec<String>) {
            let name = value["name"].as_str().filter(|_| ["inflict", CONDITIONS].contains(&key));
            ids.extend(name.map(slug));
            items(value).iter().for_each(|item| gather(key, item, ids));
            value
                .as_object()
                .into_iter()
                .flatten()
                .for_each(|(key, value)| gather(key, value, ids));
        }
        self.conditions_in_place.get_or_init(|| {
            let mut ids = Vec::new();
            self.draft.top.iter().for_each(|(key, value)| gather(key, value, &mut ids));
            ids
        })
    }
}
