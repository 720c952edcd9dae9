//! Giving a thing to another of the party, or dropping it, outside a fight.

use fracas_files::spec::{FighterSpec, Fragment, GearSpec};
use fracas_games::GameId;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::actor::Actor;
use crate::aftermath::Aftermath;
use crate::campaign::Campaign;
use crate::documents::{Document, resolve_fighter};
use crate::error::{Error, Result};
use crate::ids::DocumentId;
use crate::names::same_name;

/// Some of what is on a sheet.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Thing {
    /// The key of the list that it is in, such as "items".
    pub list: String,
    pub name: String,
    /// Its place in that list, which only tells it from a namesake.
    pub index: Option<usize>,
    /// All of it, unless this is stated.
    pub quantity: Option<u16>,
}

#[derive(Clone, Debug)]
pub struct Handover {
    pub from: DocumentId,
    /// With nobody, it is dropped.
    pub to: Option<DocumentId>,
    pub thing: Thing,
    /// The fights that have yet to be written on the sheets. What they have used cannot be given.
    pub unfinished: Vec<Aftermath>,
}

impl Campaign {
    /// Says what happened.
    pub(super) fn hand_over(&mut self, actor: Actor, handover: &Handover) -> Result<String> {
        let Handover { from, to, thing, unfinished } = handover;
        actor.require_plays(self.member(*from)?)?;
        if *to == Some(*from) {
            return Err(Error::bad("That would change nothing."));
        }
        let mut giver = self.sheet_of(*from)?;
        let (piece, quantity) = take(self.game, &mut giver, thing)?;
        let what = counted(&piece.name, quantity);
        let told = match *to {
            None => format!("{} drops {what}.", giver.name),
            Some(to) => {
                self.require_together(actor, [*from, to])?;
                self.require_unspent(*from, &piece, quantity, unfinished)?;
                self.require_separable(&giver, &piece)?;
                format!("{} gives {what} to {}.", giver.name, self.receive(to, &piece, quantity)?)
            }
        };
        self.documents.replace_fighter(*from, giver)?;
        Ok(told)
    }

    /// The GM can reach across the land.
    fn require_together(&self, actor: Actor, members: [DocumentId; 2]) -> Result<()> {
        let [one, other] = [self.member(members[0])?, self.member(members[1])?];
        let is_apart = self.stays(one) != self.stays(other) && !self.is_at_camp();
        if is_apart && actor != Actor::Gm {
            let stayer = if self.stays(one) { one } else { other }.name();
            return Err(Error::Conflict(format!("{stayer} is at the camp, and the party is not.")));
        }
        Ok(())
    }

    pub(super) fn require_separable(&self, holder: &FighterSpec, piece: &GearSpec) -> Result<()> {
        let list = piece.list();
        let is_separable = !holder.is_mob() || GearSpec::most_in_one(self.game, list).is_some();
        let refusal =
            || Error::bad(format!("A mob has its {list} for every figure, not one by one."));
        is_separable.then_some(()).ok_or_else(refusal)
    }

    /// Gives the receiver's name.
    pub(super) fn receive(
        &mut self,
        id: DocumentId,
        piece: &GearSpec,
        quantity: u64,
    ) -> Result<String> {
        let mut receiver = self.sheet_of(id)?;
        let name = receiver.name.clone();
        self.require_separable(&receiver, piece)?;
        receiver.receive(self.game, piece, quantity);
        resolve_fighter(&self.library()?, Fragment::of(&receiver)).map_err(|why| {
            Error::Conflict(format!("{name} has no room for {}: {why}", piece.name))
        })?;
        self.documents.replace_fighter(id, receiver)?;
        Ok(name)
    }

    /// A sheet shows nothing of a fight until it is finished, and a thing must not be in two hands.
    pub(super) fn require_unspent(
        &self,
        from: DocumentId,
        piece: &GearSpec,
        quantity: u64,
        unfinished: &[Aftermath],
    ) -> Result<()> {
        let mut finished = self.clone();
        // One that cannot be finished is the GM's to mend, and stops no gift.
        unfinished.iter().for_each(|aftermath| _ = finished.write_sheets(aftermath));
        let giver = finished.sheet(from)?;
        let wear = |sheet: &FighterSpec| -> Result<Vec<_>> {
            let pieces = self.character(sheet)?.sheet().gear.into_iter().flat_map(|list| list.1);
            Ok(pieces.filter(|it| it.name == piece.name).filter_map(|it| it.wear).collect())
        };
        match giver.holds(piece.list(), &piece.name) {
            left if left >= quantity && wear(&giver)? != wear(&self.sheet(from)?)? => {
                Err(Error::Conflict(format!(
                    "A fight that is not finished has worn that {}.",
                    piece.name
                )))
            }
            left if left >= quantity => Ok(()),
            left => Err(Error::Conflict(format!(
                "A fight that is not finished has left {} with {}.",
                giver.name,
                counted(&piece.name, left)
            ))),
        }
    }

    pub(super) fn member(&self, id: DocumentId) -> Result<&Document> {
        self.documents.party().find(|it| it.id == id).ok_or(Error::NO_DOCUMENT)
    }

    pub(super) fn sheet_of(&self, member: DocumentId) -> Result<FighterSpec> {
        self.documents.fighter(self.member(member)?)
    }
}

/// Takes a thing off a sheet, and gives it with its quantity.
pub(super) fn take(
    game: GameId,
    holder: &mut FighterSpec,
    thing: &Thing,
) -> Result<(GearSpec, u64)> {
    if !GearSpec::is_portable(game, &thing.list) {
        return Err(Error::bad("Only items and weapons can be given or dropped."));
    }
    if thing.quantity == Some(0) {
        return Err(Error::bad("That would change nothing."));
    }
    let (index, held) = find(holder, thing)?;
    let quantity = thing.quantity.map_or(held, u64::from);
    let piece = holder.take(&thing.list, index, quantity).ok_or_else(|| {
        Error::Conflict(format!("{} has only {}.", holder.name, counted(&thing.name, held)))
    })?;
    Ok((piece, quantity))
}

/// Its place in its list, and how many there are.
fn find(holder: &FighterSpec, thing: &Thing) -> Result<(usize, u64)> {
    let held = holder.holdings(&thing.list).into_iter().enumerate();
    let namesakes = held.filter(|&(_, (name, held))| held > 0 && same_name(name, &thing.name));
    let found = namesakes.min_by_key(|&(index, _)| Some(index) != thing.index);
    let lack = || Error::Conflict(format!("{} has {}.", holder.name, counted(&thing.name, 0)));
    found.map(|(index, (_, held))| (index, held)).ok_or_else(lack)
}

pub(super) fn counted(name: &str, quantity: u64) -> String {
    match quantity {
        0 => format!("no {name}"),
        _ => format!("{quantity} × {name}"),
    }
}
