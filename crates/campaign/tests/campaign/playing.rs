//! A fight beside a campaign, kept as a table would keep it.

use fracas_campaign::{Aftermath, Command, DocumentId, Seating, Start};
use fracas_engine::FighterId;
use fracas_engine::fight::{self, Audience, Dice};
use fracas_engine::view::{FighterView, Prompt};
use fracas_games::AnyFight;
use serde_json::{Value, json};

use crate::support::Checked;

pub(crate) struct Played {
    pub(crate) fight: AnyFight,
    pub(crate) seating: Seating,
}

impl From<Start> for Played {
    fn from(Start { encounter, seating, .. }: Start) -> Self {
        Self { fight: AnyFight::start(encounter, 1, Dice::Rolled), seating }
    }
}

impl Played {
    #[track_caller]
    pub(crate) fn start(campaign: &Checked, encounter: DocumentId) -> Self {
        campaign.start(encounter).unwrap().into()
    }

    #[track_caller]
    pub(crate) fn fighter(&self, name: &str) -> FighterView {
        let mut fighters = self.fight.view(Audience::Gm).fighters.into_iter();
        fighters.find(|it| it.name == name).unwrap_or_else(|| panic!("no {name}"))
    }

    #[track_caller]
    pub(crate) fn id(&self, name: &str) -> FighterId {
        self.fighter(name).id
    }

    #[track_caller]
    pub(crate) fn gm(&mut self, mut change: Value) {
        change["do"] = "gm".into();
        self.fight.apply(serde_json::from_value(change).unwrap()).unwrap();
        self.seating.forget_undone(&self.fight);
    }

    /// `part` is "sheet" or "state".
    #[track_caller]
    pub(crate) fn edit(&mut self, name: &str, part: &str, keys: Value) {
        self.gm(json!({ "change": "edit", "fighter": self.id(name), part: keys }));
    }

    /// Gives someone the turn, and has them take the first legal offer of this action.
    #[track_caller]
    pub(crate) fn act(&mut self, name: &str, action: &str) {
        self.gm(json!({ "change": "give-turn", "fighter": self.id(name) }));
        let mut offers = self.fight.offers().into_iter();
        let offer = offers.find(|it| it.action == action && it.refused.is_none()).unwrap();
        self.fight.apply(fight::Command::Choose { offer: offer.id, square: None }).unwrap();
        while matches!(self.fight.prompt(), Prompt::Answer { .. }) {
            self.fight.apply(fight::Command::Auto).unwrap();
        }
    }

    #[track_caller]
    pub(crate) fn catch_up(&mut self, campaign: &Checked) {
        self.seating.catch_up(&mut self.fight, &campaign.documents).unwrap();
    }

    /// Gives it to the heroes, and writes back just what was foretold. It gives that in words.
    #[track_caller]
    pub(crate) fn finish(&mut self, campaign: &mut Checked) -> Vec<String> {
        self.gm(json!({ "change": "end", "ending": "heroes" }));
        let aftermath = Aftermath::of(&self.fight, &self.seating);
        let foretold = campaign.preview(&aftermath).unwrap();
        let write_back = campaign.gm(Command::Finish(aftermath)).write_back.unwrap();
        assert_eq!(write_back.sheets, foretold);
        (self.seating.finished, self.seating.write_back) = (true, Some(write_back));
        self.seating = serde_json::from_str(&json!(self.seating).to_string()).unwrap();
        let changed = foretold.into_iter().filter(|sheet| !sheet.changes.is_empty());
        changed.map(|sheet| format!("{}. {}", sheet.name, sheet.changes.join(". "))).collect()
    }

    #[track_caller]
    pub(crate) fn undo_finish(&mut self, campaign: &mut Checked) {
        let outcome = campaign.gm(Command::UndoFinish(self.seating.write_back.take().unwrap()));
        (self.seating.finished, self.seating.write_back) = (false, outcome.write_back);
    }
}
