//! A roll for one of the party, and what it does to any thing that helps with it.

use fracas_campaign::{Command, DocumentId};
use fracas_dice::{Faces, Pool, Roller, fresh_seed};
use fracas_games::characters::{Throw, Thrown, ThrownItem};
use rusqlite::Connection;
use serde::Deserialize;

use super::history::{Apart, Rolled};
use super::member::Member;
use crate::access::Seat;
use crate::error::{Error, Result};
use crate::request_id::RequestId;
use crate::store::{Id, campaigns};

/// A roll for one of the party. With neither `faces` nor `successes`, Fracas rolls it.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct StatRoll {
    pub(super) id: Option<RequestId>,
    pub(super) character: Id,
    faces: Option<Vec<u32>>,
    successes: Option<u32>,
    /// Those of a thing's dice, which `faces` or `successes` then leave out. Dice that are typed in
    /// without it are all one pool, and wear nothing.
    item_faces: Option<Vec<u32>>,
    /// Only the GM and whoever rolled it see it.
    #[serde(default)]
    pub(super) secret: bool,
}

impl StatRoll {
    /// Makes the roll, and writes any wear on the member's sheet.
    pub(super) fn roll(
        &self,
        db: &Connection,
        seat: &Seat,
        member: &Member,
        (stat, throw): (&str, &Throw),
    ) -> Result<Rolled> {
        let by_hand = self.faces.is_some() || self.successes.is_some();
        let rolled = Rolled {
            character: Some(self.character),
            by_hand,
            ..Rolled::new(member.character.name(), stat.to_owned())
        };
        let thrown = match &self.item_faces {
            Some(item_faces) => self.typed_apart(throw, item_faces)?,
            None if by_hand => return Ok(Rolled { pool: self.typed(throw.pool())?, ..rolled }),
            None => throw.roll(&mut Roller::new(fresh_seed(), 0)),
        };
        let Some(ThrownItem { name, dice: item, .. }) = thrown.item.clone() else {
            return Ok(Rolled { pool: Some(thrown.dice), ..rolled });
        };
        let (pool, dice) = (as_one_pool(throw, &thrown)?, thrown.dice.clone());
        let wear = Command::Wear { member: DocumentId(member.id), stat: stat.to_owned(), thrown };
        let wore = campaigns::apply(db, &seat.campaign, seat.actor(), wear)?.1.messages.pop();
        Ok(Rolled { pool: Some(pool), apart: Some(Apart { dice, name, item }), wore, ..rolled })
    }

    fn typed(&self, pool: Pool) -> Result<Option<Faces>> {
        let by_faces = self.faces.as_ref().map(|faces| Faces::by_hand(pool, faces));
        let typed = by_faces.or_else(|| Some(Faces::counted(pool, self.successes?)));
        typed.transpose().map_err(Error::bad)
    }

    fn typed_apart(&self, throw: &Throw, item_faces: &[u32]) -> Result<Thrown> {
        let alone = || Error::bad("`item_faces` goes with `faces` or `successes`.");
        let dice = self.typed(throw.dice)?.ok_or_else(alone)?;
        // The rest may be only a count, so the thing's dice are read as a throw of their own.
        let no_dice = Pool { dice: 0, pair: false, ..throw.dice };
        let item = Throw { dice: no_dice, ..throw.clone() }.by_hand(&[], item_faces);
        Ok(Thrown { marks: dice.marks(), dice, item: item.map_err(Error::bad)?.item })
    }
}

/// With the faces, if all are known. A die that cannot succeed is no part of it.
fn as_one_pool(throw: &Throw, thrown: &Thrown) -> Result<Faces> {
    let (pool, own) = (throw.pool(), &thrown.dice);
    let more = thrown.item.iter().flat_map(|item| &item.dice.faces);
    let more = more.take((pool.dice - throw.dice.dice) as usize);
    let faces = own.faces.iter().chain(more).chain(own.pair.iter().flatten());
    let whole = Faces::by_hand(pool, &Vec::from_iter(faces.copied().map(u32::from)));
    whole.or_else(|_| Faces::counted(pool, thrown.successes())).map_err(Error::internal)
}
