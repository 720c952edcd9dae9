"""A short trek, if the old binary has a land. Every die is typed in, so that both agree."""

from .client import Campaign, Client
from .difference import Json
from .server import Varies


def trek(gm: Client) -> None:
    if gm.ask("GET", "/api/campaigns/2/land").status == 200:
        new = {"game": "acid-age", "name": "A trek", "sample": True}
        walk(Campaign(gm, gm.post("/api/campaigns", new)["id"]))


def walk(campaign: Campaign) -> None:
    gm, ann, land = campaign.gm, campaign.ann, f"{campaign.path}/land"

    def act(by: Client, do: str, **details: Json) -> None:
        by.post(f"{land}/actions", {"action": {"do": do} | details})

    hero = gm.get(campaign.path)["party"][0]["id"]
    ann.post(f"{campaign.document(hero)}/claim")
    wood = {"list": "items", "name": "Wood", "quantity": 1}
    gm.post(f"{land}/store", {"do": "stock", "thing": wood | {"quantity": 3}})
    ann.post(f"{land}/store", {"do": "fetch", "who": hero, "thing": wood})
    ann.get(f"{campaign.document(hero)}/workshop")
    act(ann, "craft", who=hero, recipe="Club")
    act(ann, "forage", who=hero)
    act(gm, "overrule", check=gm.get(land)["trek"]["checks"][0]["id"], successes=1)
    act(gm, "travel", to="E5", die=10)
    gm.post(f"{land}/edits", {"do": "note", "text": "Tracks", "secret": True})
    gm.post(f"{land}/undo", {})
    gm.ask("POST", f"{land}/forecast", {"stops": ["D5"]}, varies=Varies.BY_CHANCE)
    act(gm, "meet", wandering="Club-tail")
    for who in (gm, ann):
        for route in (land, f"{land}/journal", f"{campaign.page}/land"):
            who.ask("GET", route)
    gm.ask("GET", f"{campaign.path}/export")
    gm.post(f"{land}/fight", {"version": gm.get(land)["version"]})
