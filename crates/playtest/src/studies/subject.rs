//! An encounter under study, and the making of variants of it.

use fracas_engine::Side;
use fracas_files::{Draft, Expanded, Library, ListedFighter, NoFiles, Setting, Shape};
use fracas_games::AnyEncounter;

use super::wording::set_to;
use super::{Error, Result, refuse};

/// An encounter under study, as it is written, so that variants can be made of it.
#[derive(Clone)]
pub struct Subject {
    /// It must hold every file that it names.
    pub draft: Draft,
    pub library: Library,
}

impl Subject {
    pub(super) fn name(&self) -> &str {
        Some(self.draft.name()).filter(|name| !name.is_empty()).unwrap_or("Encounter")
    }

    pub fn encounter(&self) -> Result<AnyEncounter> {
        Ok(self.draft.encounter(&self.library, &NoFiles)?)
    }

    pub(super) fn expanded(&self) -> Result<Expanded> {
        Ok(self.draft.expanded(&self.library)?)
    }

    /// The same with some changes, written as `morale=false,Gnolls.mob=8`.
    pub fn changed(&self, changes: &str) -> Result<Self> {
        list(changes).into_iter().try_fold(self.clone(), |subject, change| {
            let (path, value) = split(change)?;
            subject.with(path, value)
        })
    }

    /// The same, and those changes as a person would say them.
    pub(super) fn changed_in_words(&self, changes: &str) -> Result<(Self, String)> {
        let (mut subject, mut words) = (self.clone(), Vec::new());
        for change in list(changes) {
            let (path, value) = split(change)?;
            let label = subject.expanded()?.label(path)?;
            subject = subject.with(path, value)?;
            let value = subject.draft.setting(path).unwrap_or_else(|| Setting::parse(value.trim()));
            words.push(set_to(&label, &value));
        }
        Ok((subject, words.join(", ")))
    }

    pub(super) fn with(&self, path: &str, value: &str) -> Result<Self> {
        let mut subject = self.clone();
        subject.draft.vary(path, value, &self.library)?;
        Ok(subject)
    }

    /// The encounter with one value changed, or why there can be no such thing.
    pub(super) fn at(&self, path: &str, value: &Setting) -> Result<(Self, AnyEncounter)> {
        let subject = self.with(path, &value.to_string())?;
        let encounter = subject.encounter()?;
        Ok((subject, encounter))
    }

    /// Its legal oddities.
    pub(super) fn warnings(&self) -> Vec<String> {
        let messages =
            |it: AnyEncounter| it.warnings().iter().map(|it| it.message.clone()).collect();
        self.encounter().map(messages).unwrap_or_default()
    }

    /// The first oddity that a variant has and this has not, such as a mob too large to command.
    pub(super) fn new_warning(&self, variant: &AnyEncounter) -> Option<String> {
        let known = self.warnings();
        variant.warnings().iter().map(|it| &it.message).find(|it| !known.contains(it)).cloned()
    }

    /// The path to the number of the most numerous foe.
    pub(super) fn most_numerous_foe(&self) -> Result<String> {
        let foes = self.listed_fighters()?.into_iter().filter(|listed| listed.side == Side::Foes);
        let most = foes.rev().max_by_key(|listed| listed.size().1);
        let most = most.ok_or(Error::Refused("the encounter has no foes".to_owned()))?;
        Ok(format!("{}.{}", most.path, most.size().0))
    }

    pub(super) fn listed_fighters(&self) -> Result<Vec<ListedFighter>> {
        Ok(self.draft.listed_fighters(&self.encounter()?))
    }
}

/// The shape of a key's single values, if it has any that can be listed.
pub(super) fn scalar(shape: &Shape) -> Option<&Shape> {
    match shape {
        Shape::Number { .. } | Shape::Choice { .. } | Shape::Flag => Some(shape),
        Shape::Either { shapes } => shapes.iter().find_map(scalar),
        Shape::Text | Shape::List { .. } | Shape::Table { .. } => None,
    }
}

fn split(change: &str) -> Result<(&str, &str)> {
    match change.split_once('=') {
        Some((path, value)) => Ok((path.trim(), value)),
        None => refuse(format!("`{change}` is not a change: write KEY=VALUE")),
    }
}

/// Splits at the commas that are outside any brackets.
pub(super) fn list(text: &str) -> Vec<&str> {
    let mut depth = 0;
    let parts = text.split(|letter| {
        depth += i32::from(matches!(letter, '[' | '{')) - i32::from(matches!(letter, ']' | '}'));
        letter == ',' && depth == 0
    });
    parts.map(str::trim).collect()
}
