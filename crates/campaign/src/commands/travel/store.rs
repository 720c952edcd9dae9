//! The camp's store.

use fracas_files::spec::{FighterSpec, GearSpec};

use super::StoreChange;
use crate::actor::Actor;
use crate::aftermath::Aftermath;
use crate::campaign::Campaign;
use crate::commands::give::{Thing, counted, take};
use crate::error::{Error, Result, sentence};
use crate::ids::DocumentId;
use crate::write_back::Written;

/// The most weapons that are stocked at once, since each is an entry.
const MAX_STOCKED: u64 = 100;

impl Campaign {
    pub(super) fn change_store(
        &mut self,
        actor: Actor,
        change: &StoreChange,
        unfinished: &[Aftermath],
    ) -> Result<Vec<Written>> {
        let (mut store, mut written) = (self.store(), Vec::new());
        let text = match change {
            StoreChange::Stow { who, thing } => {
                let before = self.visitor(actor, *who)?;
                let mut after = before.clone();
                let (piece, quantity) = take(self.game, &mut after, thing)?;
                self.require_separable(&before, &piece)?;
                self.require_unspent(*who, &piece, quantity, unfinished)?;
                store.receive(self.game, &piece, quantity);
                self.documents.replace_fighter(*who, after.clone())?;
                let text = format!("{} stores {}.", before.name, counted(&piece.name, quantity));
                written.push(Written::Changed { id: *who, before, after });
                text
            }
            StoreChange::Fetch { who, thing } => {
                let before = self.visitor(actor, *who)?;
                let (piece, quantity) = take(self.game, &mut store, thing)?;
                let name = self.receive(*who, &piece, quantity)?;
                written.push(Written::Changed { id: *who, before, after: self.sheet_of(*who)? });
                format!("{name} takes {} from the store.", counted(&piece.name, quantity))
            }
            StoreChange::Stock { thing } => {
                actor.require_gm()?;
                format!("The GM adds {} to the store.", self.stock(&mut store, thing)?)
            }
            StoreChange::Discard { thing } => {
                actor.require_gm()?;
                let (piece, quantity) = take(self.game, &mut store, thing)?;
                format!("The GM takes {} out of the store.", counted(&piece.name, quantity))
            }
        };
        self.travel_mut().store = Some(store);
        self.tell(text);
        Ok(written)
    }

    /// The sheet of a member who can reach the store.
    fn visitor(&self, actor: Actor, who: DocumentId) -> Result<FighterSpec> {
        let member = self.member(who)?;
        actor.require_rolls_for(&self.documents, member)?;
        let is_home = self.stays(member) || self.is_at_camp();
        if !is_home && actor != Actor::Gm {
            return Err(Error::Conflict("The store is at the camp, and the party is not.".into()));
        }
        self.sheet_of(who)
    }

    /// Says what was added.
    fn stock(&self, store: &mut FighterSpec, thing: &Thing) -> Result<String> {
        let (list, quantity) = (&thing.list, thing.quantity.map_or(1, u64::from));
        let most_in_one = GearSpec::most_in_one(self.game, list);
        let most = most_in_one.unwrap_or(MAX_STOCKED);
        if !GearSpec::is_portable(self.game, list) || !(1..=most).contains(&quantity) {
            return Err(Error::bad(format!(
                "The store takes items and weapons, 1 to {most} at once."
            )));
        }
        let piece = GearSpec::named(&self.library()?, list, &thing.name);
        let piece = piece.map_err(|problems| Error::invalid(problems.iter().map(sentence)))?;
        let (entries, each) = if most_in_one.is_some() { (1, quantity) } else { (quantity, 1) };
        (0..entries).for_each(|_| store.receive(self.game, &piece, each));
        Ok(counted(&piece.name, quantity))
    }
}
