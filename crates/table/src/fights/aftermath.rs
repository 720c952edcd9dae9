//! What a finished fight leaves on the party's sheets.

use fracas_rules::fight::{FighterView, Survivor};
use fracas_rules::{FighterId, Status};
use rusqlite::Connection;
use serde_json::Value;

use super::bout::Bout;
use crate::campaigns;
use crate::error::Result;
use crate::store::Keys;
use crate::store::campaigns::Campaign;
use crate::store::documents::{self, Kind};

pub(super) fn write_back(db: &Connection, campaign: &Campaign, bout: &Bout) -> Result<()> {
    let survivors = bout.fight.aftermath();
    let document = |fighter: FighterId| {
        let id = bout.seating.documents.get(fighter.index()).copied().flatten();
        id.map(|id| documents::get(db, campaign.id, id)).transpose()
    };
    // Whoever the GM removed is not in the view, and stays as they were.
    for &FighterView { id, status, .. } in &bout.view().fighters {
        let survivor = survivors.iter().find(|survivor| survivor.fighter == id);
        let lives = survivor.is_some() && status != Status::Dead;
        match (document(id)?, survivor) {
            (Some(member), _) if member.kind == Kind::Follower && !lives => {
                documents::discard(db, member.id)?;
            }
            (Some(mut member), Some(Survivor { before, after, .. })) => {
                carry_over(&serde_json::to_value(before)?, &keys(after)?, &mut member.body);
                documents::replace(db, member.id, &member.body)?;
            }
            (None, Some(Survivor { after, follows: Some(leader), .. })) if lives => {
                let Some(leader) = document(*leader)? else { continue };
                let mut sheet = keys(after)?;
                sheet.shift_remove("side");
                sheet.insert("commander".to_owned(), leader.name.into());
                campaigns::add_another(db, campaign, Kind::Follower, sheet)?;
            }
            _ => {}
        }
    }
    Ok(())
}

fn keys(character: &impl serde::Serialize) -> Result<Keys> {
    Ok(serde_json::from_value(serde_json::to_value(character)?)?)
}

/// Changes only the keys that the fight changed, since the sheet may have been edited meanwhile.
fn carry_over(before: &Value, after: &Keys, body: &mut Keys) {
    body.retain(|key, _| after.contains_key(key) || before.get(key).is_none());
    let changed = after.iter().filter(|&(key, value)| before.get(key) != Some(value));
    body.extend(changed.map(|(key, value)| (key.clone(), value.clone())));
}
