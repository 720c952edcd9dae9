//! A campaign that is kept as a store would keep it.

use std::collections::BTreeMap;
use std::ops::Deref;

use fracas_campaign::{
    Actor, Body, Campaign, Change, Command, Document, DocumentEdit, DocumentId, Error, Kind,
    Outcome, PlayerId, Result, Travel,
};
use fracas_files::spec::Fragment;
use fracas_files::{Draft, FileKind};
use fracas_games::GameId;
use serde_json::{Value, json};

pub(crate) const ANN: PlayerId = PlayerId(1);

/// After each command it checks that the changes, stored and read again, give the campaign; or
/// that a refusal changed nothing.
pub(crate) struct Checked {
    campaign: Campaign,
    stored: BTreeMap<DocumentId, Document>,
    travel: Travel,
}

impl Deref for Checked {
    type Target = Campaign;

    fn deref(&self) -> &Campaign {
        &self.campaign
    }
}

pub(crate) fn keys(table: Value) -> Fragment {
    serde_json::from_value(table).unwrap()
}

impl Checked {
    /// The Acid Age sample, with one player.
    pub(crate) fn sample() -> Self {
        Self::sample_of("acid-age")
    }

    pub(crate) fn sample_of(game: &str) -> Self {
        let mut campaign = Campaign::new(GameId::named(game).unwrap(), "Tar").unwrap();
        campaign.players.push(ANN);
        let mut sample = Self { campaign, stored: BTreeMap::new(), travel: Travel::default() };
        sample.gm(Command::AddSamples);
        sample
    }

    pub(crate) fn apply(&mut self, actor: Actor, command: Command) -> Result<Outcome> {
        let before = self.campaign.clone();
        let outcome = self.campaign.apply(actor, command);
        let outcome = outcome.inspect_err(|_| assert_eq!(self.campaign, before))?;
        for change in &outcome.changes {
            match change {
                Change::Configured { name, rules } => {
                    assert_eq!((name, rules), (&self.name, &self.rules));
                }
                Change::Saved(document) => {
                    let body = Body::deserialize(document.kind(), json!(document.body)).unwrap();
                    self.stored.insert(document.id, Document { body, ..(**document).clone() });
                }
                Change::Travelled => {
                    self.travel = serde_json::from_value(json!(*self.campaign.travel)).unwrap();
                }
                Change::Erased(id) => assert!(self.stored.remove(id).is_some()),
            }
        }
        let in_full = |it: &Document| {
            json!([it.id, it.body, it.revision, it.player, it.staging, it.deleted]).to_string()
        };
        assert!(self.stored.values().map(in_full).eq(self.documents.all().map(in_full)));
        assert_eq!(self.travel, *self.campaign.travel);
        Ok(outcome)
    }

    #[track_caller]
    pub(crate) fn gm(&mut self, command: Command) -> Outcome {
        self.apply(Actor::Gm, command).unwrap()
    }

    #[track_caller]
    pub(crate) fn add(&mut self, kind: Kind, body: Value) -> DocumentId {
        self.gm(Command::Add { kind, body: keys(body) }).document.unwrap()
    }

    #[track_caller]
    pub(crate) fn edit(&mut self, id: DocumentId, body: Value) {
        self.gm(patch(id, body));
    }

    #[track_caller]
    pub(crate) fn edit_with_copies(&mut self, id: DocumentId, body: Value) {
        let edit = DocumentEdit { body: Some(keys(body)), copies: true, ..DocumentEdit::default() };
        self.gm(Command::Edit(id, edit));
    }

    #[track_caller]
    pub(crate) fn import(&mut self, text: &str) -> String {
        self.gm(Command::Import(Draft::from_toml("", text, None).unwrap())).messages.concat()
    }

    /// The document with this name that is not in the bin.
    #[track_caller]
    pub(crate) fn id(&self, name: &str) -> DocumentId {
        self.documents.all().find(|it| it.name() == name && !it.deleted).unwrap().id
    }

    pub(crate) fn get(&self, id: DocumentId) -> &Document {
        self.documents.get(id).unwrap()
    }

    /// A body as people see it.
    pub(crate) fn body(&self, id: DocumentId) -> Value {
        json!(self.documents.body(self.get(id)))
    }

    /// The campaign that its file imports as.
    #[track_caller]
    pub(crate) fn reimported(&self) -> Self {
        Self::of_file(&self.export().unwrap().to_toml())
    }

    /// With one player.
    #[track_caller]
    pub(crate) fn of_file(text: &str) -> Self {
        let draft = Draft::from_toml("", text, Some(FileKind::Campaign));
        let campaign =
            draft.map_err(Error::from).and_then(|it| Campaign::from_file(&it, DocumentId(1)));
        let mut campaign = campaign.unwrap_or_else(|why| panic!("{why}\n{text}"));
        campaign.players.push(ANN);
        let stored = campaign.documents.all().map(|it| (it.id, it.clone())).collect();
        Self { travel: (*campaign.travel).clone(), campaign, stored }
    }

    /// An encounter as it starts, spelled out.
    pub(crate) fn setup(&self, encounter: DocumentId) -> Result<Value> {
        Ok(json!(self.start(encounter)?.encounter.setup()))
    }

    /// Who would fight in an encounter.
    #[track_caller]
    pub(crate) fn fighters(&self, encounter: DocumentId) -> Vec<String> {
        let layout = self.layout(encounter, &self.library().unwrap()).unwrap();
        assert_eq!(layout.problems, [""; 0]);
        layout.fighters.into_iter().map(|fighter| fighter.name).collect()
    }
}

pub(crate) fn patch(id: DocumentId, body: Value) -> Command {
    Command::Edit(id, DocumentEdit { body: Some(keys(body)), ..DocumentEdit::default() })
}
