//! The keys of the game's files and the gear that they can name, from which forms are drawn.

use axum::extract::State;
use fracas_files::spec::{Fragment, GearSpec};
use fracas_files::{Field, Library, vocabulary};
use serde::{Serialize, Serializer};

use super::look;
use crate::access::Seat;
use crate::app::App;
use crate::error::Result;
use crate::extract::Json;
use crate::routes::Routes;

pub(super) fn routes() -> Routes {
    Routes::new().get("/vocabulary", "Describe the keys of documents, and the known gear", describe)
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Vocabulary {
    encounter: &'static [Field],
    switches: &'static [Field],
    fighter: &'static [Field],
    /// By list, in the game's order.
    #[serde(serialize_with = "as_object")]
    #[cfg_attr(test, schemars(with = "std::collections::BTreeMap<String, GearList>"))]
    gear: Vec<(&'static str, GearList)>,
}

fn as_object<S: Serializer>(lists: &[(&str, GearList)], to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(lists.iter().map(|(name, list)| (name, list)))
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct GearList {
    fields: &'static [Field],
    known: Vec<KnownGear>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct KnownGear {
    /// What a `use` calls it.
    id: String,
    name: String,
    description: String,
    /// What it does.
    summary: String,
    body: Fragment,
}

impl GearList {
    fn of(library: &Library, list: &str) -> Result<Self> {
        let known = GearSpec::all_in(library, list).map(|(id, gear)| {
            Ok(KnownGear {
                id: id.to_owned(),
                description: gear.description().to_owned(),
                summary: gear.summary(library.game())?.does,
                body: gear.entry(),
                name: gear.name,
            })
        });
        let fields = vocabulary(library.game()).gear(list);
        Ok(Self { fields, known: known.collect::<Result<_>>()? })
    }
}

async fn describe(State(app): State<App>, seat: Seat) -> Result<Json<Vocabulary>> {
    look(&app, seat.campaign, |campaign| {
        let (library, words) = (campaign.library()?, vocabulary(campaign.game));
        let gear = GearSpec::lists(&library).map(|list| Ok((list, GearList::of(&library, list)?)));
        Ok(Json(Vocabulary {
            encounter: words.encounter(),
            switches: words.switches(),
            fighter: words.fighter(),
            gear: gear.collect::<Result<_>>()?,
        }))
    })
    .await
}
