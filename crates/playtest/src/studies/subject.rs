//! An encounter under study, and the making of variants of it.

use fracas_engine::Side;
use fracas_engine::spelling::slug;
use fracas_files::{
    Draft, Expanded, FighterDraft, Library, ListedFighter, NoFiles, Setting, Shape,
};
use fracas_games::{AnyEncounter, GameId};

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
    /// A fight with no surprise, and a roll for who goes first.
    pub(super) fn even(
        library: &Library,
        heroes: &[FighterDraft],
        foes: &[FighterDraft],
    ) -> Result<Self> {
        let mut draft = Draft::of_party(library.game(), heroes)?;
        draft.set_fighters(Side::Foes, foes)?;
        draft.set("first", "roll")?;
        if draft.field("surprised").is_ok() {
            draft.set("surprised", "nobody")?;
        }
        Ok(Self { draft, library: library.clone() })
    }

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

    /// The same with one of its listed fighters rewritten.
    pub(super) fn rewriting(
        &self,
        fighter: &ListedFighter,
        rewrite: impl FnOnce(FighterDraft) -> FighterDraft,
    ) -> Result<Self> {
        let (mut subject, mut fighters) = (self.clone(), self.draft.fighters_of(fighter.side));
        fighters[fighter.index] = rewrite(fighters[fighter.index].clone());
        subject.draft.set_fighters(fighter.side, &fighters)?;
        Ok(subject)
    }

    /// The hero of this name or, with none named, all who are no mob. There is at least one.
    pub(super) fn heroes(&self, name: Option<&str>) -> Result<Vec<ListedFighter>> {
        let mut heroes = self.listed_fighters()?;
        heroes.retain(|it| it.side == Side::Heroes);
        heroes.retain(|it| name.map_or(!it.is_mob(), |name| slug(name) == slug(&it.name)));
        if heroes.is_empty() {
            let lack = name.map_or("but mobs".to_owned(), |name| format!("called `{name}`"));
            return refuse(format!("{} has no hero {lack}", self.name()));
        }
        Ok(heroes)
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

/// Refuses any encounter of another game.
pub(super) fn all_of(game: GameId, subjects: &[Subject]) -> Result<()> {
    match subjects.iter().all(|subject| subject.draft.game() == game) {
        true => Ok(()),
        false => refuse(format!("every encounter must be of {}", game.title())),
    }
}

/// The shape of a key's single values, if it has any that can be listed.
pub(super) fn scalar(shape: &Shape) -> Option<&Shape> {
    match shape {
        Shape::Number { .. } | Shape::Choice { .. } | Shape::Flag => Some(shape),
        Shape::Either { shapes } => shapes.iter().find_map(scalar),
        Shape::Text | Shape::Decimal { .. } | Shape::List { .. } | Shape::Table { .. } => None,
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
