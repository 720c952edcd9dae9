//! Random commands.

use fracas_campaign::{Command, Document, DocumentEdit, DocumentId, Kind};
use fracas_files::Draft;
use serde_json::json;

use super::Walk;
use crate::support::{keys, patch};

impl Walk {
    /// None if there is nothing to do the chosen thing to.
    pub(super) fn command(&mut self) -> Option<Command> {
        Some(match self.chance.below(25) {
            0..=6 => self.addition(),
            7..=9 => self.edit()?,
            10..=13 => {
                let id = self.document(|it| !it.deleted && it.kind() != Kind::Encounter)?;
                let body = Some(keys(json!({ "name": self.name() })));
                let copies = self.chance.one_in(2);
                Command::Edit(id, DocumentEdit { body, copies, ..DocumentEdit::default() })
            }
            14 | 15 => {
                let id = self.document(|it| !it.deleted && it.kind() == Kind::Encounter)?;
                Command::Edit(
                    id,
                    DocumentEdit { staging: Some(self.staging()), ..Default::default() },
                )
            }
            16 => Command::Copy(self.document(|_| true)?),
            17 | 18 => Command::Delete(self.document(|it| !it.deleted)?),
            19 | 20 => Command::Restore(self.document(|it| it.deleted)?),
            21 => Command::EmptyBin,
            _ => self.import()?,
        })
    }

    fn document(&mut self, suits: impl Fn(&Document) -> bool) -> Option<DocumentId> {
        self.chance.pick(self.campaign.documents.all().filter(|it| suits(it))).map(|it| it.id)
    }

    fn addition(&mut self) -> Command {
        let (kind, body) = match self.chance.below(8) {
            0 => (Kind::Character, self.fighter(Kind::Character)),
            1 => (Kind::Follower, self.fighter(Kind::Follower)),
            2 | 3 => (Kind::Creature, self.fighter(Kind::Creature)),
            4 | 5 => (Kind::Gear, self.gear()),
            _ => return Command::AddEncounter(keys(self.encounter())),
        };
        Command::Add { kind, body: keys(body) }
    }

    fn edit(&mut self) -> Option<Command> {
        let id = self.document(|it| !it.deleted)?;
        Some(match self.campaign.get(id).kind() {
            Kind::Character | Kind::Follower | Kind::Creature => patch(id, self.sheet()),
            Kind::Gear => {
                let body = Some(keys(json!({ "description": self.name() })));
                let copies = self.chance.one_in(2);
                Command::Edit(id, DocumentEdit { body, copies, ..DocumentEdit::default() })
            }
            Kind::Encounter => match self.chance.below(3) {
                0 => patch(id, json!({ "name": self.name(), "heroes": self.side(true) })),
                1 => patch(id, json!({ "foes": self.side(false) })),
                // An example's fighters may need more room.
                _ if self.campaign.body(id)["description"].is_string() => return None,
                _ => patch(id, json!({ "map": self.map() })),
            },
        })
    }

    /// Exports something, and imports that or an earlier file, which may by now differ.
    fn import(&mut self) -> Option<Command> {
        let file = match self.chance.below(4) {
            0 => self.campaign.export_pack(),
            1 => {
                let id = self.document(|it| !it.deleted)?;
                self.campaign.export_document(self.campaign.get(id))
            }
            _ => {
                let id = self.document(|it| !it.deleted && it.kind() == Kind::Encounter)?;
                self.campaign.export_encounter(id)
            }
        };
        self.files.push(file.unwrap().to_toml());
        let text = self.chance.pick(&self.files)?;
        Some(Command::Import(Draft::from_toml("", text, None).unwrap()))
    }
}

pub(super) fn in_brief(command: &Command) -> String {
    if let Command::Import(draft) = command {
        format!("Import {}", draft.to_json())
    } else if let Command::Add { body, .. } | Command::AddEncounter(body) = command {
        format!("Add {}", json!(body))
    } else if let Command::Edit(id, edit) = command {
        format!("Edit {}", json!([id, edit.body, edit.staging, edit.copies]))
    } else if let Command::Finish(_) | Command::UndoFinish(_) = command {
        "Finish, or its undoing".to_owned()
    } else {
        format!("{command:?}")
    }
}

/// Each of these must have been applied by the end of a test, or it has shown nothing of them.
pub(super) const KINDS: [&str; 8] =
    ["add", "edit", "rename", "copy", "delete", "restore", "empty-bin", "import"];

pub(super) fn kind(command: &Command) -> &'static str {
    match command {
        Command::Add { .. } | Command::AddEncounter(_) => "add",
        Command::Edit(_, DocumentEdit { body: Some(body), .. }) if body.name().is_some() => {
            "rename"
        }
        Command::Edit(..) => "edit",
        Command::Copy(_) => "copy",
        Command::Delete(_) => "delete",
        Command::Restore(_) => "restore",
        Command::EmptyBin => "empty-bin",
        Command::Import(_) => "import",
        Command::Configure { .. }
        | Command::AddExample(_)
        | Command::AddSamples
        | Command::Split { .. }
        | Command::CreateCharacter(_)
        | Command::Claim(_)
        | Command::Grow { .. }
        | Command::Finish(_)
        | Command::HandOver(_)
        | Command::Wear { .. }
        | Command::Travel(_)
        | Command::UndoFinish(_) => "other",
    }
}
