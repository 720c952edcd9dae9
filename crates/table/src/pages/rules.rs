//! The rulebook, which is open to anyone.

use fracas_engine::Origin;
use fracas_games::GameId;
use fracas_games::rulebook::{self, CREDITS, Rule};
use maud::{Markup, html};
use serde::{Deserialize, Serialize};

use super::{Page, STYLE, Tab, icon};
use crate::access::Seat;
use crate::extract::{Json, Query};
use crate::routes::Routes;

pub(super) fn routes() -> Routes {
    let page = || Page::new("Rules").style(STYLE).script("prepare/rules.js");
    let in_campaign = async move |seat: Seat| {
        let own_book = html! {
            @if seat.is_gm() { a.button href="book" { (icon("print")) "Your own book" } }
        };
        page().seat(&seat).tab(Tab::Rules).render(book(Some(seat.campaign.game), own_book))
    };
    Routes::new()
        .page("/rules", async move || page().render(book(None, html! {})))
        .page("/campaigns/{campaign}/rules", in_campaign)
        .get("/api/rules", "Search the rulebook", search)
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Search {
    /// Without any words, the whole book.
    #[serde(default)]
    q: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct RuleList {
    /// The best match first.
    rules: Vec<&'static Rule>,
}

async fn search(Query(Search { q }): Query<Search>) -> Json<RuleList> {
    let words: String = q.trim().chars().take(200).collect();
    let rules = match words.as_str() {
        "" => rulebook::rules().iter().collect(),
        words => rulebook::search(words),
    };
    Json(RuleList { rules })
}

/// One game's rules and then those common to both, or with no game all of them.
pub(crate) fn rules_of(game: Option<GameId>) -> Vec<&'static Rule> {
    let wanted = |rule: &&Rule| game.is_none() || rule.game.is_none() || rule.game == game;
    let mut rules: Vec<&Rule> = rulebook::rules().iter().filter(wanted).collect();
    rules.sort_by_key(|rule| rule.game.is_none());
    rules
}

pub(super) fn sections<'a>(rules: &'a [&'static Rule]) -> Vec<&'a [&'static Rule]> {
    rules.chunk_by(|a, b| (a.game, &a.section) == (b.game, &b.section)).collect()
}

fn book(game: Option<GameId>, action: Markup) -> Markup {
    let rules = rules_of(game);
    let sections = sections(&rules);
    html! {
        div.rulebook {
            nav.contents aria-label="Contents" {
                @for chapter in sections.chunk_by(|a, b| a[0].game == b[0].game) {
                    p.eyebrow { (chapter[0][0].chapter()) }
                    @for section in chapter {
                        a href={ "#section-" (section[0].id) } { (section[0].section) }
                    }
                }
            }
            div.page {
                div.heading { h1 { "Rules" } (action) }
                div.search {
                    (icon("search"))
                    input #query type="search" aria-label="Search the rules" placeholder="Search the rules";
                }
                p #count.muted role="status" hidden {}
                div #found.stack hidden {}
                div #book.page {
                    @for section in &sections {
                        section.stack id={ "section-" (section[0].id) } {
                            div { p.eyebrow { (section[0].chapter()) } h2 { (section[0].section) } }
                            @for rule in *section { (article(rule)) }
                        }
                    }
                }
                p #credits.muted.small { (CREDITS) }
            }
        }
    }
}

fn article(rule: &Rule) -> Markup {
    html! {
        article.card.rule id=(rule.id) {
            header.row.wrap {
                h3.grow { (rule.title) }
                a.muted.small href={ "#" (rule.id) } { (rule.id) }
            }
            @for part in &rule.parts {
                @let tone = match part.origin {
                    Origin::Core => "good",
                    Origin::Published => "heroes",
                    Origin::Ruling => "warn",
                };
                p { span.badge.(tone) { (part.origin) } " " (marked_up(&part.text)) }
            }
            @for switch in &rule.switches {
                p.notice.accent { (icon("sliders")) span { (marked_up(&switch.to_string())) } }
            }
        }
    }
}

/// What stands between backticks is a rule's id, which becomes a link, or else a key.
pub(super) fn marked_up(text: &str) -> Markup {
    html! {
        @for (at, piece) in text.split('`').enumerate() {
            @match rulebook::rule(piece) {
                _ if at % 2 == 0 => (piece),
                Some(rule) if rule.id == piece => a href={ "#" (piece) } { (rule.title) },
                _ => code { (piece) },
            }
        }
    }
}
