//! What Finish wrote on the party's sheets.

use fracas_engine::FighterId;
use fracas_files::spec::FighterSpec;
use fracas_games::travel::{Carcass, Hex, Meeting};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::ids::DocumentId;

/// What Finish did to the party, in words, and exactly enough to undo it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WriteBack {
    pub sheets: Vec<SheetChanges>,
    pub(crate) written: Vec<Written>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) used_up: Vec<UsedUp>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) left_behind: Option<LeftBehind>,
}

/// What an earlier Finish wrote and its undoing could not take back, such as loot that has been
/// eaten or a wound that has healed. Each later Finish makes this change too, so as not to give it twice.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct UsedUp {
    pub(crate) id: DocumentId,
    pub(crate) before: FighterSpec,
    pub(crate) after: FighterSpec,
}

/// What Finish did to the trek.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct LeftBehind {
    pub(crate) name: String,
    pub(crate) hex: Option<Hex>,
    pub(crate) meeting: Option<Meeting>,
    pub(crate) fight: Option<i64>,
    pub(crate) carcasses: Vec<Carcass>,
    /// The number of its step.
    #[serde(default)]
    pub(crate) step: u32,
    /// An earlier Finish left some that its undoing could not take back, so no more are left.
    pub(crate) is_butchered: bool,
}

/// What a fight writes on one sheet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SheetChanges {
    pub name: String,
    /// A phrase for each, and none if the sheet stays as it is.
    pub changes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Written {
    Changed {
        id: DocumentId,
        before: FighterSpec,
        after: FighterSpec,
    },
    /// With its `sheet` as the fight left it.
    Joined {
        id: DocumentId,
        fighter: FighterId,
        sheet: FighterSpec,
    },
    Died(DocumentId),
}
