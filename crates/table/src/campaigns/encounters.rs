//! The encounter builder's routes: the list, examples, where everyone starts, and the odds.

use axum::extract::State;
use fracas_campaign::{Campaign, Command, Kind, Layout, NamedSubject, resolve_side};
use fracas_engine::Side;
use fracas_files::Library;
use fracas_files::spec::{EncounterSpec, FighterSpec, Fragment};
use fracas_games::characters::SheetView;
use serde::{Deserialize, Serialize};

use super::documents::DocumentPath;
use super::views::DocumentView;
use super::{apply_to_document, chance, look};
use crate::access::GmSeat;
use crate::app::App;
use crate::error::Result;
use crate::extract::{Json, Path};
use crate::routes::Routes;

pub(super) fn routes() -> Routes {
    Routes::new()
        .get("/encounters", "List the encounters", list)
        .post("/encounters", "Add an encounter, numbered if its name is taken", add)
        .get("/encounters/{id}/layout", "See where everyone starts", layout)
        .post("/encounters/{id}/split", "Split a mob that is too large to command", split)
        .get("/encounters/{id}/chance", "Estimate the heroes' chance", chance::estimate)
        .get("/examples", "List the game's example encounters", examples)
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct ExampleList {
    examples: Vec<ExampleEncounter>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct ExampleEncounter {
    /// What it is asked for by.
    example: &'static str,
    name: String,
    description: Option<String>,
}

async fn examples(GmSeat(seat): GmSeat) -> Json<ExampleList> {
    let examples = fracas_campaign::examples(seat.campaign.game).map(|(example, encounter)| {
        let description = encounter.description().map(str::to_owned);
        ExampleEncounter { example, name: encounter.name, description }
    });
    Json(ExampleList { examples: examples.collect() })
}

/// One of an encounter's allies or foes, with its keys spelled out.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct ResolvedEntry {
    name: String,
    /// Its name with its numbers, such as "2 × Gnolls (6)".
    label: String,
    /// For its portrait and its notes, the closest first.
    subjects: Vec<NamedSubject>,
    #[cfg_attr(test, schemars(with = "Fragment"))]
    body: FighterSpec,
    sheet: SheetView,
}

impl ResolvedEntry {
    /// Each of a side's entries, or none for one that names nothing known.
    fn all(
        library: &Library,
        Campaign { rules, documents, .. }: &Campaign,
        encounter: &EncounterSpec,
        side: Side,
    ) -> Vec<Option<Self>> {
        let fighters = resolve_side(library, encounter, side);
        let entries = encounter.side(side).iter().zip(fighters).map(|(listing, body)| {
            let (body, count) = (body?, listing.count());
            let sheet = rules.over(body.character(library.game()).ok()?).sheet();
            let mob = sheet.figures.map(|figures| format!(" ({figures})")).unwrap_or_default();
            let times = if count > 1 { format!("{count} × ") } else { String::new() };
            let label = format!("{times}{}{mob}", body.name);
            let subjects = documents.subjects_of(&body.name, documents.kind_of(listing).as_ref());
            Some(Self { name: body.name.clone(), label, subjects, body, sheet })
        });
        entries.collect()
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct EncounterList {
    encounters: Vec<EncounterSummary>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct EncounterSummary {
    #[serde(flatten)]
    document: DocumentView,
    /// In words.
    foes: Vec<String>,
}

async fn list(State(app): State<App>, GmSeat(seat): GmSeat) -> Result<Json<EncounterList>> {
    look(&app, seat.campaign, |campaign| {
        let (library, documents) = (campaign.library()?, &campaign.documents);
        let encounters = documents.of_kind(Kind::Encounter).map(|document| {
            let encounter = documents.encounter(document)?;
            let foes = ResolvedEntry::all(&library, &campaign, &encounter, Side::Foes);
            let foes = foes.into_iter().zip(&encounter.foes).map(|(foe, listing)| match foe {
                Some(foe) => foe.label,
                None => format!("{} (incomplete)", listing.known_as().unwrap_or("Foe")),
            });
            let foes = foes.collect();
            Ok(EncounterSummary { document: DocumentView::new(documents, document), foes })
        });
        Ok(Json(EncounterList { encounters: encounters.collect::<Result<_>>()? }))
    })
    .await
}

/// An example, or a body, or neither.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct NewEncounter {
    example: Option<String>,
    #[serde(default)]
    body: Fragment,
}

async fn add(
    State(app): State<App>,
    GmSeat(seat): GmSeat,
    Json(NewEncounter { example, body }): Json<NewEncounter>,
) -> Result<Json<DocumentView>> {
    let command = example.map_or(Command::AddEncounter(body), Command::AddExample);
    apply_to_document(&app, seat, command).await
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct EncounterLayout {
    #[serde(flatten)]
    layout: Layout,
    /// Each of the body's allies, or null for one that names nothing known.
    heroes: Vec<Option<ResolvedEntry>>,
    /// Each of its foes, likewise.
    foes: Vec<Option<ResolvedEntry>>,
}

async fn layout(
    State(app): State<App>,
    GmSeat(seat): GmSeat,
    Path((_, id)): DocumentPath,
) -> Result<Json<EncounterLayout>> {
    look(&app, seat.campaign, move |campaign| {
        let encounter = campaign.documents.encounter(campaign.documents.get(id)?)?;
        let library = campaign.library()?;
        Ok(Json(EncounterLayout {
            layout: campaign.layout(id, &library)?,
            heroes: ResolvedEntry::all(&library, &campaign, &encounter, Side::Heroes),
            foes: ResolvedEntry::all(&library, &campaign, &encounter, Side::Foes),
        }))
    })
    .await
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct SplitRequest {
    /// As the layout's `splits` name it.
    mob: String,
}

async fn split(
    State(app): State<App>,
    GmSeat(seat): GmSeat,
    Path((_, encounter)): DocumentPath,
    Json(SplitRequest { mob }): Json<SplitRequest>,
) -> Result<Json<DocumentView>> {
    apply_to_document(&app, seat, Command::Split { encounter, mob }).await
}
