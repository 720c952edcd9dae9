"""Requests that change nothing: every read, every study, and what is refused."""

from urllib.parse import quote

from .client import Campaign, Client, Fight
from .content import BY_GAME
from .difference import Json
from .server import Varies

PAGES = ["", "/party", "/party/new", "/bestiary", "/settings", "/design", "/rules"]
LISTS = [
    "",
    "/links",
    "/export",
    "/vocabulary",
    "/bestiary",
    "/bestiary/export?format=csv",
    "/bestiary/export?format=toml",
    "/namesake?list=weapons&name=Club",
    "/examples",
    "/encounters",
    "/documents",
    "/fights",
    "/rolls",
    "/calls/choices",
]


def read_campaign(campaign: Campaign) -> None:
    """All that is stored, as the GM and as a player."""
    gm, path = campaign.gm, campaign.path
    documents, fights = gm.get(f"{path}/documents"), gm.get(f"{path}/fights")
    for who in (gm, campaign.ann):
        for route in LISTS:
            who.ask("GET", path + route)
        for document in documents["documents"]:
            who.ask("GET", campaign.document(document["id"]))
            who.ask("GET", f"{campaign.document(document['id'])}/export")
            who.ask("GET", f"{campaign.document(document['id'])}/uses")
            if document["kind"] == "encounter" and who is gm:
                who.ask("GET", f"{path}/encounters/{document['id']}/layout")
                who.ask("GET", f"{path}/encounters/{document['id']}/dials")
            if picture := document.get("staging", {}).get("picture"):
                who.ask("GET", f"{path}/pictures/{picture['key']}")
        for fight in fights["fights"]:
            who.ask("GET", f"{path}/fights/{fight['id']}?lines=500")
            who.ask("GET", f"{path}/fights/{fight['id']}/setup")


def ask_advice(campaign: Campaign) -> None:
    gm, path, ids = campaign.gm, campaign.path, campaign.ids()
    for who in (gm, campaign.bo):
        for name in ("Duel", "Pit", "Haunt"):
            who.ask("GET", f"{path}/encounters/{ids[name]}/chance", varies=Varies.BY_TIME)
        for dice in ("2d6", "d1000", "d6!", "2d6r1"):
            who.ask("GET", f"{path}/odds?dice={quote(dice)}")
        for route in ("preview", "random"):
            recipe = BY_GAME[campaign.game].recipe
            who.ask("POST", f"{path}/characters/{route}", recipe)
        for listed in gm.get(f"{path}/fights")["fights"][2:]:
            fight = f"{path}/fights/{listed['id']}"
            state = gm.get(fight)
            for fighter in state["fighters"]:
                who.ask("GET", f"{fight}/fighters/{fighter['id']}")
                who.ask("GET", f"{fight}/fighters/{fighter['id']}/reach")
            for offer in state["offers"][:4]:
                square = "".join(f"&square={x},{y}" for x, y in offer["squares"][-1:])
                who.ask("GET", f"{fight}/odds?offer={quote(offer['id'])}{square}")
            for route in ("forecast", "hints"):
                who.ask("GET", f"{fight}/{route}", varies=Varies.BY_TIME)


def study(campaign: Campaign, *, quick: bool) -> None:
    gm, path, ids = campaign.gm, campaign.path, campaign.ids()
    common = {"encounters": [ids["Duel"]], "fights": 20, "seed": 1, "simulate": True}
    questions: list[tuple[str, Json]] = [
        ("balance", {"target": 50}),
        ("suggest", {"target": "hard", "set": ["tactics=basic"]}),
        ("compare", {"with": ["tactics=basic"], "encounters": [ids["Pit"]]}),
        ("sweep", {"vary": [BY_GAME[campaign.game].sweep]}),
        ("builds", {}),
        ("report", {}),
        ("compare", {"with": ["moral=1"]}),
        ("report", {"fights": 0}),
        ("report", {"encounters": [ids["Haunt"]]}),
        ("ponder", {}),
    ]
    if not quick:
        questions += [(kind, {"encounters": [ids["Pit"]]}) for kind in ("balance", "report")]
    for kind, question in questions:
        for who in (gm, campaign.ann):
            who.ask("POST", f"{path}/studies/{kind}", common | question)
    gm.ask("POST", f"{path}/studies/report", common, headers={"Accept": "text/event-stream"})


def open_pages(campaign: Campaign) -> None:
    gm, page, ids = campaign.gm, campaign.page, campaign.ids()
    fight = gm.get(f"{campaign.path}/fights")["fights"][-1]["id"]
    particular = [f"/party/{ids['Ula']}", f"/encounters/{ids['Pit']}", f"/fights/{fight}"]
    for who in (gm, campaign.ann, stranger(gm)):
        for route in (
            *(page + within for within in PAGES + particular),
            *("/", "/rules", "/nowhere", f"/enter/{who.secret or 'no'}"),
            *(f"/join/{campaign.invitation}", "/assets/designer/exhibit.css", "/assets/logo.svg"),
            *("/api/campaigns", "/api/rules", "/api/rules?q=momentum", "/api/nowhere"),
            f"{campaign.path}/links/qr",
            f"{campaign.path}/links/qr?player={campaign.players['Ann']['id']}",
        ):
            who.ask("GET", route)


def stranger(gm: Client) -> Client:
    return gm.seated("a stranger", "")


def be_refused(campaign: Campaign) -> None:
    """Mistakes, which the GM, a player and a stranger each make."""
    gm, path, ids, content = campaign.gm, campaign.path, campaign.ids(), BY_GAME[campaign.game]
    ula, pit = campaign.document(ids["Ula"]), campaign.document(ids["Pit"])
    other_game = next(it for it in BY_GAME.values() if it is not content)
    mistakes: list[tuple[str, str, Json]] = [
        ("PUT", path, {}),
        ("GET", "/api/campaigns/999", None),
        ("POST", "/api/campaigns", {"game": "chess", "name": "Ours"}),
        ("POST", "/api/campaigns", {"game": campaign.game, "name": " "}),
        ("POST", "/api/campaigns/import?name=bad.toml", b"game = 3"),
        ("POST", "/api/join", {"invitation": "no", "name": "Ann"}),
        ("PATCH", path, {"rules": {"moral": 1}}),
        ("POST", f"{path}/import?name=bad.toml", b"[[creatures]]\nname = 'Odd'\nharts = 2"),
        ("POST", f"{path}/bestiary/import?preview=true", other_game.spreadsheet),
        ("POST", f"{path}/bestiary/import", b""),
        ("GET", f"{path}/bestiary/export?format=pdf", None),
        ("POST", f"{path}/pictures", b"<svg/>"),
        ("GET", f"{path}/pictures/none", None),
        ("GET", f"{path}/documents/9999", None),
        (
            "POST",
            f"{path}/documents",
            {"kind": "creature", "body": other_game.creature | {"name": "X"}},
        ),
        ("POST", f"{path}/documents", {"kind": "character", "body": {"name": "Ula"}}),
        ("POST", f"{path}/documents", {"kind": "gear", "body": {"name": "Listless"}}),
        ("POST", f"{path}/documents", {"kind": "follower", "body": {"name": ""}}),
        ("POST", f"{path}/documents", {"kind": "spaceship", "body": {}}),
        ("PATCH", ula, {"body": {"wounds": "many", "weapons": ["swrod"]}}),
        ("PATCH", ula, {"body": {"name": content.hero}}),
        ("PATCH", ula, {"body": {"wounds": 1}, "revision": 999}),
        ("PATCH", ula, {"player": 999}),
        ("PATCH", pit, {"body": {"fose": []}}),
        ("PATCH", pit, {"staging": {"absent": "all"}}),
        ("POST", f"{pit}/claim", None),
        ("POST", f"{campaign.document(ids[content.hero])}/claim", None),
        ("POST", f"{path}/characters", other_game.recipe | {"name": "Odd"}),
        ("POST", f"{path}/characters", content.recipe),
        ("POST", f"{path}/party/growth", {"growth": other_game.growths[0]}),
        ("POST", f"{path}/encounters", {"example": other_game.example}),
        ("GET", f"{path}/encounters/{ids['Ula']}/layout", None),
        ("POST", f"{path}/fights", {"encounter": ids["Haunt"], "seed": 1}),
        ("POST", f"{path}/fights", {}),
        ("GET", f"{path}/fights/999", None),
        ("POST", f"{path}/rolls", {"dice": "2d6", "faces": [7, 1]}),
        ("POST", f"{path}/rolls", {"dice": "3d10>7"}),
        ("POST", f"{path}/checks", {"character": ids["Ula"], "stat": other_game.stat}),
        ("POST", f"{path}/calls", {"characters": [], "stat": content.stat, "successes": 1}),
        ("POST", f"{path}/calls/999/attempts", {"character": ids["Ula"]}),
    ]
    for who in (gm, campaign.ann, stranger(gm)):
        for method, route, body in mistakes:
            who.ask(method, route, body)

    fight = Fight(campaign, gm.get(f"{path}/fights")["fights"][2]["id"])
    commands: list[tuple[str, Json]] = [
        ("dance", {}),
        ("choose", {}),
        ("choose", {"offer": "nothing"}),
        ("faces", {"faces": [99]}),
        ("finish", {}),
        ("orders", {}),
        ("reinforce", {"entry": {"use": "nobody"}, "side": "foes"}),
        ("gm", {"change": "edit", "fighter": 0, "sheet": other_game.sheet_edit}),
        ("gm", {"change": "edit", "fighter": 0, "state": {"luck": 1}}),
        ("gm", {"change": "place", "fighter": 0, "square": [2, 1]}),
        ("gm", {"change": "remove", "fighter": 99}),
    ]
    for who in (gm, campaign.ann):
        for do, details in commands:
            fight.attempt(who, do, **details)
    fight.version -= 1
    fight.attempt(gm, "auto")

    for method, route in [
        *(("DELETE", it) for it in (path, f"{path}/bin", "/api/bin", pit, fight.path)),
        *(("POST", f"{it}/restore") for it in (path, pit, fight.path)),
        *(("POST", it) for it in (f"{path}/copy", f"{pit}/copy", f"{path}/invitation")),
        ("POST", "/api/gm/link"),
        ("POST", f"{path}/players/{campaign.players['Bo']['id']}/link"),
        ("DELETE", f"{path}/players/{campaign.players['Bo']['id']}"),
        ("DELETE", f"{path}/calls/1"),
        *(("GET", f"{path}/encounters/{ids['Pit']}/{it}") for it in ("layout", "dials")),
    ]:
        campaign.ann.ask(method, route)
