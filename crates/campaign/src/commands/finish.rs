//! Writing a fight back to the party's sheets, and taking that back.
//!
//! Each is a difference, made on top of the sheet as it now is.

use fracas_engine::fight::Survivor;
use fracas_files::Library;
use fracas_files::spec::FighterSpec;
use fracas_games::Character;

use crate::aftermath::{Aftermath, Role};
use crate::campaign::Campaign;
use crate::documents::{Body, Kind};
use crate::error::Result;
use crate::ids::DocumentId;
use crate::names::same_name;
use crate::write_back::{SheetChanges, WriteBack, Written};

impl Campaign {
    /// What [`Command::Finish`](super::Command::Finish) would write now.
    pub fn preview(&self, aftermath: &Aftermath) -> Result<Vec<SheetChanges>> {
        Ok(self.clone().write_sheets(aftermath)?.sheets)
    }

    pub(super) fn finish(&mut self, aftermath: &Aftermath) -> Result<WriteBack> {
        let written = self.write_sheets(aftermath)?;
        self.documents.link();
        let undone = aftermath.undone.left_behind.as_ref();
        Ok(WriteBack { left_behind: self.settle_fight(&aftermath.fought, undone)?, ..written })
    }

    pub(super) fn write_sheets(&mut self, aftermath: &Aftermath) -> Result<WriteBack> {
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

    /// It gives what the next Finish must know.
    pub(super) fn undo_finish(&mut self, mut write_back: WriteBack) -> Result<WriteBack> {
        self.undo_writing(&mut write_back)?;
        write_back.left_behind.iter_mut().try_for_each(|left| self.unsettle_fight(left))?;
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

    fn member(&mut self, id: DocumentId, survivor: &Survivor<Character>) -> Result<()> {
        let Ok(document) = self.campaign.documents.get(id) else {
            let gone = "No longer in the campaign, so nothing is written";
            self.tell(survivor.before.name(), vec![gone.to_owned()]);
            return Ok(());
        };
        let is_binned = document.deleted;
        let is_mortal = document.kind() == Kind::Follower && !is_binned;
        let (game, before) = (self.campaign.game, self.campaign.sheet(id)?);
        let mut merged = self.campaign.character(&before)?;
        merged.carry_over(&survivor.before, &survivor.after);
        for used in self.done.used_up.iter().filter(|it| it.id == id) {
            merged.carry_over(&used.before.character(game)?, &used.after.character(game)?);
        }
        let mut changes = Vec::new();
        if let Some(written) = self.campaign.write_sheet(&self.library, id, &merged)? {
            let [before, after] =
                [&before, &self.campaign.sheet(id)?].map(|it| self.campaign.character(it));
            changes = in_words(&before?, &after?);
            changes.extend(is_binned.then(|| "Its sheet is in the bin".to_owned()));
            self.done.written.push(written);
        }
        if is_mortal && Aftermath::is_gone(&merged, survivor) {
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
        if Aftermath::is_gone(&survivor.after, survivor) {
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
                let earlier = earlier.character(self.campaign.game)?;
                self.campaign.carry_over(&self.library, id, [&earlier, &survivor.after])?;
                id
            }
            None => documents.add_numbered(Body::Follower(sheet.clone())),
        };
        self.done.written.push(Written::Joined { id, fighter: survivor.fighter, sheet });

        let follower = self.campaign.sheet(id)?;
        let figures = follower.character(self.campaign.game)?.sheet().figures;
        let changes = [
            Some("Joins the party".to_owned()),
            follower.commander.as_ref().map(|leader| format!("Follows {leader}")),
            figures.map(|figures| format!("Figures: {figures}")),
        ];
        self.tell(&follower.name, changes.into_iter().flatten().collect());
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
