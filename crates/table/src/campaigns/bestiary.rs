//! Creatures: listing them, and bringing them in and out as spreadsheets.

use std::collections::HashMap;

use axum::extract::State;
use fracas_campaign::{Kind, Subject};
use fracas_engine::spelling::slug;
use fracas_files::Problems;
use fracas_files::import::{self, Column, Layout, Options};
use fracas_files::spec::FighterSpec;
use fracas_games::GameId;
use fracas_games::characters::SheetView;
use serde::{Deserialize, Serialize};

use super::files::{Attachment, UploadName, attachment, import_draft};
use super::look;
use super::views::DocumentView;
use crate::access::GmSeat;
use crate::app::App;
use crate::error::{Error, Result};
use crate::extract::{Json, Query, Upload};
use crate::routes::Routes;

pub(super) fn routes() -> Routes {
    Routes::new()
        .get("/bestiary", "List the game's creatures and the campaign's own", list)
        .get("/bestiary/export", "Export the creatures", export)
        .post("/bestiary/import", "Import creatures from a spreadsheet or stat blocks", import)
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Bestiary {
    creatures: Vec<BestiaryEntry>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct BestiaryEntry {
    /// What an encounter's `use` calls it.
    #[serde(rename = "use")]
    id: String,
    /// For its portrait and its note.
    subject: Subject,
    name: String,
    description: String,
    summary: String,
    #[cfg_attr(test, schemars(with = "fracas_files::spec::Fragment"))]
    body: FighterSpec,
    sheet: SheetView,
    /// For one that is the campaign's own.
    document: Option<DocumentView>,
}

async fn list(State(app): State<App>, GmSeat(seat): GmSeat) -> Result<Json<Bestiary>> {
    look(&app, seat.campaign, |campaign| {
        let (library, documents) = (campaign.library()?, &campaign.documents);
        let own: HashMap<_, _> =
            documents.of_kind(Kind::Creature).map(|it| (slug(it.name()), it)).collect();
        let creatures = FighterSpec::all_in(&library).map(|(id, body)| {
            let character = campaign.character(&body)?;
            Ok(BestiaryEntry {
                id: id.to_owned(),
                subject: documents.creature_named(id),
                name: body.name.clone(),
                description: body.description().to_owned(),
                summary: character.summary(),
                body,
                sheet: character.sheet(),
                document: own.get(id).map(|it| DocumentView::new(documents, it)),
            })
        });
        Ok(Json(Bestiary { creatures: creatures.collect::<Result<_>>()? }))
    })
    .await
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
enum BestiaryFormat {
    /// Every creature, the built-in ones too, which makes it a template.
    Csv,
    /// The campaign's own creatures and gear, as a pack.
    Toml,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct BestiaryExportQuery {
    format: BestiaryFormat,
}

async fn export(
    State(app): State<App>,
    GmSeat(seat): GmSeat,
    Query(BestiaryExportQuery { format }): Query<BestiaryExportQuery>,
) -> Result<Attachment> {
    look(&app, seat.campaign, move |campaign| {
        let name = format!("{} bestiary", campaign.name);
        Ok(match format {
            BestiaryFormat::Csv => attachment(&name, "csv", campaign.export_spreadsheet()?),
            BestiaryFormat::Toml => attachment(&name, "toml", campaign.export_pack()?.to_toml()),
        })
    })
    .await
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct BestiaryImportQuery {
    /// Only says what was understood.
    #[serde(default)]
    preview: bool,
    /// The name of the one sheet of a workbook to read.
    sheet: Option<String>,
    /// What columns mean, a line for each: `Toughness=health`, or `Size=` to leave one out.
    columns: Option<String>,
}

impl BestiaryImportQuery {
    fn options(&self) -> Result<Options> {
        let lines = self.columns.iter().flat_map(|text| text.lines());
        let columns = lines.map(str::parse).collect::<Result<_, _>>();
        let columns =
            columns.map_err(|mend| Error::bad(format!("For each of `columns`, {mend}.")))?;
        Ok(Options { game: None, sheets: self.sheet.iter().cloned().collect(), columns })
    }
}

/// What `sheet` and `columns` may choose among.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct ImportChoices {
    sheets: Vec<String>,
    columns: Vec<Column>,
    /// What a column may mean.
    keys: Vec<&'static str>,
}

impl ImportChoices {
    fn new(Layout { sheets, columns, .. }: Layout, game: GameId) -> Self {
        Self { sheets, columns, keys: import::creature_keys(game) }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged)]
enum BestiaryImport {
    Understood {
        /// A row of keys, and then a row for each creature.
        table: Vec<Vec<String>>,
        /// The headings of the columns that were passed over.
        ignored: Vec<String>,
        warnings: Vec<String>,
        choices: ImportChoices,
        /// What was added, unless this is a preview.
        #[serde(skip_serializing_if = "Option::is_none")]
        message: Option<String>,
    },
    /// To a preview, the faults are the answer.
    Refused { problems: Vec<String>, choices: ImportChoices },
}

fn texts(problems: &Problems) -> Vec<String> {
    problems.iter().map(ToString::to_string).collect()
}

async fn import(
    State(app): State<App>,
    GmSeat(seat): GmSeat,
    Query(UploadName { name }): Query<UploadName>,
    Query(query): Query<BestiaryImportQuery>,
    Upload(bytes): Upload<{ import::MAX_BYTES }>,
) -> Result<Json<BestiaryImport>> {
    let (options, preview) = (query.options()?, query.preview);
    let read = look(&app, seat.campaign.clone(), move |campaign| {
        Ok((campaign.game, import::read(&name, &bytes, &options, Some(&campaign.library()?))))
    });
    let (game, read) = match read.await? {
        (game, Ok(read)) => (game, read),
        (game, Err(refusal)) if preview => {
            let (problems, choices) =
                (texts(&refusal.problems), ImportChoices::new(refusal.layout, game));
            return Ok(Json(BestiaryImport::Refused { problems, choices }));
        }
        (_, Err(refusal)) => return Err(refusal.problems.into()),
    };
    let mut warnings = texts(&read.warnings);
    if preview {
        let pack = read.pack.clone();
        let replaced = look(&app, seat.campaign.clone(), move |it| Ok(it.import_warnings(&pack)?));
        warnings.extend(replaced.await?);
    }
    let ignored = read.layout.columns.iter().filter(|column| column.key.is_none());
    Ok(Json(BestiaryImport::Understood {
        table: read.table(),
        ignored: ignored.map(|column| column.heading.clone()).collect(),
        warnings,
        choices: ImportChoices::new(read.layout, game),
        message: if preview { None } else { Some(import_draft(&app, seat, read.pack).await?) },
    }))
}
