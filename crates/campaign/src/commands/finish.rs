//! Writing a fight back to the party's sheets, and taking that back.
//!
//! Each is a difference, made on top of the sheet as it now is.

use fracas_engine::fight::Survivor;
use fracas_files::Library;
use fracas_files::spec::{FighterSpec, Fragment};
use fracas_games::Character;

use crate::aftermath::{Aftermath, Role};
use crate::campaign::Campaign;
use crate::documents::{Body, Kind, resolve_fighter};
use crate::error::{Error, Result};
use crate::ids::DocumentId;
use crate::names::{checked_name, same_name};
use crate::write_back::{SheetChanges, UsedUp, WriteBack, Written};

impl Campaign {
    /// What [`Command::Finish`](super::Command::Finish) would write now.
    pub fn preview(&self, aftermath: &Aftermath) -> Result<Vec<SheetChanges>> {
        Ok(self.clone().finish(aftermath)?.sheets)
    }

    pub(super) fn finish(&mut self, aftermath: &Aftermath) -> Result<WriteBack> {
        let mut writer = Writer::new(self)?;
        writer.done.used_up.clone_from(&aftermath.undone.used_up);
        for (role, survivor) in &aftermath.fates {
            match *role {
                Role::Member(id) => writer.member(id, survivor)?,
                Role::Ally { leader } => match writer.stayed_on(aftermath, survivor) {
                    Some(id) => writer.member(id, survivor)?,
                    None => writer.recruit(aftermath, survivor, leader)?,
                },
                Role::WonOver { leader } => writer.recruit(aftermath, survivor, leader)?,
            }
        }
        Ok(writer.done)
    }

    /// Whoever has been erased since is passed over. It gives what the next Finish must know.
    pub(super) fn undo_finish(&mut self, mut write_back: WriteBack) -> Result<WriteBack> {
        let (game, mut writer) = (self.game, Writer::new(self)?);
        for written in write_back.written.iter().rev() {
            let (&Written::Changed { id, .. } | &Written::Joined { id, .. } | &Written::Died(id)) =
                written;
            let Ok(document) = writer.campaign.documents.get(id) else { continue };
            match written {
                Written::Changed { before, after, .. } => {
                    let (before, after) = (before.character(game)?, after.character(game)?);
                    let now = FighterSpec::from(&writer.sheet(id)?.character(game)?);
                    let mut redone = writer.carry_over(id, &after, &before)?;
                    redone.carry_over(&before, &after);
                    let redone = FighterSpec::from(&redone);
                    if redone != now {
                        write_back.used_up.push(UsedUp { id, before: redone, after: now });
                    }
                }
                Written::Joined { .. } if document.deleted => {}
                Written::Joined { .. } => writer.campaign.delete(id)?,
                Written::Died(_) => writer.campaign.restore(id)?,
            }
        }
        Ok(write_back)
    }
}

struct Writer<'a> {
    campaign: &'a mut Campaign,
    library: Library,
    done: WriteBack,
}

impl<'a> Writer<'a> {
    fn new(campaign: &'a mut Campaign) -> Result<Self> {
        Ok(Self { library: campaign.library()?, campaign, done: WriteBack::default() })
    }

    fn tell(&mut self, name: &str, changes: Vec<String>) {
        self.done.sheets.push(SheetChanges { name: name.to_owned(), changes });
    }

    fn sheet(&self, id: DocumentId) -> Result<FighterSpec> {
        self.campaign.documents.fighter(self.campaign.documents.get(id)?)
    }

    fn member(&mut self, id: DocumentId, survivor: &Survivor<Character>) -> Result<()> {
        let Ok(document) = self.campaign.documents.get(id) else {
            let gone = "No longer in the campaign, so nothing is written";
            self.tell(survivor.before.name(), vec![gone.to_owned()]);
            return Ok(());
        };
        let is_mortal = document.kind() == Kind::Follower && !document.deleted;
        let (game, before) = (self.campaign.game, self.sheet(id)?);
        let mut merged = self.campaign.character(&before)?;
        merged.carry_over(&survivor.before, &survivor.after);
        for used in self.done.used_up.iter().filter(|it| it.id == id) {
            merged.carry_over(&used.before.character(game)?, &used.after.character(game)?);
        }
        self.write(id, &merged)?;
        let after = self.sheet(id)?;
        let mut changes = Vec::new();
        if Fragment::of(&before) != Fragment::of(&after) {
            changes =
                in_words(&self.campaign.character(&before)?, &self.campaign.character(&after)?);
            self.done.written.push(Written::Changed { id, before: before.clone(), after });
        }
        if is_mortal && is_gone(&merged, survivor) {
            self.campaign.delete(id)?;
            self.done.written.push(Written::Died(id));
            changes = vec!["Did not survive, and goes to the bin".to_owned()];
        }
        self.tell(&before.name, changes);
        Ok(())
    }

    /// The follower that an ally has become through another fight, which its name decides.
    fn stayed_on(&self, aftermath: &Aftermath, ally: &Survivor<Character>) -> Option<DocumentId> {
        let mut followers = self.campaign.documents.of_kind(Kind::Follower);
        let id = followers.find(|it| same_name(it.name(), ally.before.name()))?.id;
        let fought = aftermath.fates.iter().any(|it| matches!(it.0, Role::Member(it) if it == id));
        let joined = |written| joined_as(written, ally).is_some_and(|it| it.0 == id);
        let is_joining = self
            .done
            .written
            .iter()
            .any(|it| matches!(*it, Written::Joined { id: it, .. } if it == id));
        (!fought && !is_joining && !aftermath.undone.written.iter().any(joined)).then_some(id)
    }

    fn recruit(
        &mut self,
        aftermath: &Aftermath,
        survivor: &Survivor<Character>,
        leader: DocumentId,
    ) -> Result<()> {
        if is_gone(&survivor.after, survivor) {
            return Ok(());
        }
        let documents = &mut self.campaign.documents;
        let mut sheet = FighterSpec::from(&survivor.after);
        sheet.commander = documents.get(leader).ok().map(|leader| leader.name().to_owned());
        let earlier =
            aftermath.undone.written.iter().find_map(|written| joined_as(written, survivor));
        let id = match earlier.filter(|(id, _)| documents.get(*id).is_ok()) {
            // It keeps whatever was done to it before Finish was undone.
            Some((id, earlier)) => {
                self.campaign.restore(id)?;
                self.carry_over(id, &earlier.character(self.campaign.game)?, &survivor.after)?;
                id
            }
            None => documents.add_numbered(Body::Follower(sheet.clone())),
        };
        self.done.written.push(Written::Joined { id, fighter: survivor.fighter, sheet });

        let follower = self.sheet(id)?;
        let figures = follower.character(self.campaign.game)?.sheet().figures;
        let changes = [
            Some("Joins the party".to_owned()),
            follower.commander.as_ref().map(|leader| format!("Follows {leader}")),
            figures.map(|figures| format!("Figures: {figures}")),
        ];
        self.tell(&follower.name, changes.into_iter().flatten().collect());
        Ok(())
    }

    /// Makes a change to a sheet, and gives what came of it.
    fn carry_over(
        &mut self,
        id: DocumentId,
        before: &Character,
        after: &Character,
    ) -> Result<Character> {
        let mut merged = self.campaign.character(&self.sheet(id)?)?;
        merged.carry_over(before, after);
        self.write(id, &merged).map(|()| merged)
    }

    /// A mob of no figures is not written.
    fn write(&mut self, id: DocumentId, character: &Character) -> Result<()> {
        if character.sheet().figures == Some(0) {
            return Ok(());
        }
        let old = self.sheet(id)?;
        let mut new = old.clone();
        new.update(&old.character(self.campaign.game)?, character);
        let documents = &mut self.campaign.documents;
        let is_free = |name| !documents.party().any(|it| it.id != id && same_name(it.name(), name));
        let name = checked_name(&new.name).ok().filter(|&name| is_free(name));
        new.name = name.unwrap_or(&old.name).to_owned();
        if Fragment::of(&new) != Fragment::of(&old) {
            resolve_fighter(&self.library, Fragment::of(&new)).map_err(|why| {
                Error::Conflict(format!("Make room on the sheet of {} first: {why}", old.name))
            })?;
            documents.replace_fighter(id, new)?;
        }
        Ok(())
    }
}

/// The follower that this fighter became, and with what sheet, if that is what was written.
fn joined_as<'a>(
    written: &'a Written,
    survivor: &Survivor<Character>,
) -> Option<(DocumentId, &'a FighterSpec)> {
    let Written::Joined { id, fighter, sheet } = written else { return None };
    (*fighter == survivor.fighter && sheet.name == survivor.after.name()).then_some((*id, sheet))
}

/// A mob lasts while it has figures, even those that were not in the fight.
fn is_gone(sheet: &Character, survivor: &Survivor<Character>) -> bool {
    sheet.sheet().figures.map_or(survivor.dead, |figures| figures == 0)
}

/// Of two sheets that differ.
fn in_words(before: &Character, after: &Character) -> Vec<String> {
    let [was, is] = [before, after].map(|it| it.size().unwrap_or(1));
    let labels = [
        (before.name() != after.name()).then(|| format!("Name: {}", after.name())),
        (before.description() != after.description()).then(|| "A new description".to_owned()),
        (was != is).then(|| format!("Size: {is} (was {was})")),
        (before.tactics() != after.tactics()).then(|| {
            after.tactics().map_or("The usual tactics".to_owned(), |it| format!("Tactics: {it}"))
        }),
    ];
    let mut changes: Vec<_> = labels.into_iter().flatten().collect();
    changes.extend(after.sheet().changes_since(&before.sheet()));
    if changes.is_empty() {
        changes.push("The order or the details of its gear".to_owned());
    }
    changes
}
