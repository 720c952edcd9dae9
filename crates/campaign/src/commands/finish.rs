//! Writing a fight back to the party's sheets.

use fracas_files::spec::FighterSpec;

use crate::aftermath::{Aftermath, Fate};
use crate::campaign::Campaign;
use crate::documents::{Body, Kind};
use crate::error::Result;

impl Campaign {
    pub(super) fn finish(&mut self, aftermath: &Aftermath) -> Result<()> {
        aftermath.fates.iter().try_for_each(|fate| self.write_back(fate))
    }

    fn write_back(&mut self, fate: &Fate) -> Result<()> {
        match fate {
            &Fate::Member { id, ref survivor, lives } => {
                let member = self.documents.get(id)?;
                if member.kind() == Kind::Follower && !lives {
                    self.documents.revise(id).deleted = true;
                } else if let Some(survivor) = survivor {
                    let mut sheet = self.documents.fighter(member)?;
                    let before = self.documents.character(self.game, member)?;
                    let mut after = before.clone();
                    after.carry_over(survivor);
                    sheet.update(&before, &after);
                    self.documents.replace_fighter(id, sheet)?;
                }
            }
            Fate::Recruit { character, leader } => {
                let mut follower = FighterSpec::from(character);
                follower.commander = Some(self.documents.get(*leader)?.name().to_owned());
                self.documents.add_numbered(Body::Follower(follower));
            }
        }
        Ok(())
    }
}
