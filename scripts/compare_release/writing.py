"""What the GM and the players do: a first evening, and a later one that builds on it."""

from .client import Campaign, Fight
from .content import BY_GAME, MAP, PICTURE
from .server import Varies

LATER_SWITCHES = ("wear", "ammunition", "encumbrance", "scuffles")


def first_evening(campaign: Campaign) -> None:
    """Leaves a sample campaign with something of every kind in it."""
    prepare(campaign)
    copy_whole(campaign)
    ids = campaign.ids()
    start_fights(campaign, ids)
    roll(campaign, ids["Ula"])
    gm, path = campaign.gm, campaign.path
    gm.patch(campaign.document(ids["Tar Thing"]), {"body": {"name": "Pitch Thing"}})
    gm.delete(campaign.document(gm.post(f"{campaign.document(ids['Pit'])}/copy")["id"]))
    gm.delete(campaign.document(campaign.add("character", {"name": "Gone"})))
    # An encounter that is left naming a creature in the bin, and one that never could be fought.
    lost = campaign.add("creature", {"name": "Lost"})
    campaign.add("encounter", {"name": "Haunt", "foes": [{"use": "lost"}]})
    gm.delete(campaign.document(lost))
    gm.post(f"{path}/encounters", {})


def prepare(campaign: Campaign) -> None:
    gm, path, content = campaign.gm, campaign.path, BY_GAME[campaign.game]
    # A new campaign has these on, but an older binary's has not.
    gm.patch(path, {"rules": content.rules | dict.fromkeys(LATER_SWITCHES)})
    for piece in content.gear:
        campaign.add("gear", piece)
    campaign.add("creature", content.creature)
    ula = campaign.ann.post(f"{path}/characters", content.recipe)["id"]
    for follower in content.followers:
        campaign.add("follower", follower)
    party = {member["name"]: member["id"] for member in gm.get(path)["party"]}
    hero = party[content.hero]
    campaign.bo.post(f"{campaign.document(hero)}/claim")
    campaign.bo.patch(campaign.document(hero), {"body": content.wear})

    foes = [{"use": "tar-thing", "at": [6, 2]}, *content.foes]
    body = {"name": "Pit", "map": MAP, "heroes": content.allies, "foes": foes}
    pit = gm.post(f"{path}/encounters", {"body": body})["id"]
    others = [number for number in party.values() if number < ula and number != hero]
    picture = gm.post(f"{path}/pictures", PICTURE) | {"x": 0, "y": 0.5, "width": 8}
    staging = {
        "absent": others[:1],
        "reserves": others[1:],
        "places": {str(ula): [4, 2]},
        "picture": picture,
    }
    gm.patch(campaign.document(pit), {"staging": staging})
    duel = campaign.add("encounter", {"name": "Duel", "foes": [{"use": "tar-thing"}]})
    absent = [number for number in party.values() if number != hero]
    gm.patch(campaign.document(duel), {"staging": {"absent": absent}})
    gm.post(f"{path}/encounters", {"example": content.example})


def start_fights(campaign: Campaign, ids: dict[str, int]) -> None:
    """Leaves one finished, one over, one undone, one in mid-roll, a replay, and one in the bin."""
    finished = Fight.start(campaign, ids["Pit"])
    play(finished, 8)
    finish(finished)
    Fight.start(campaign, ids["Duel"]).do("play-out")

    undone = Fight.start(campaign, ids["Pit"], seed=8)
    play(undone, 4)
    overrule(undone)
    undone.do("play-turn")
    undone.do("undo")

    rolling = Fight.start(campaign, ids["Duel"], seed=9)
    for side in ("heroes", "foes"):
        rolling.do("orders", side=side, by_hand=True, auto="nothing")
    for _ in range(10):
        if rolling.state()["prompt"]["kind"] == "roll":
            break
        rolling.do("auto")

    Fight.start(campaign, ids["Duel"], replay=5).do("redo")
    campaign.gm.delete(Fight.start(campaign, ids["Duel"]).path)


def play(fight: Fight, prompts: int) -> None:
    """Answers prompts in every way, by a player where one is asked."""
    for number in range(prompts):
        state = fight.state()
        prompt, offers = state["prompt"], state["offers"]
        if "fighter" not in prompt:
            return
        player = state["gm"]["players"].get(str(prompt["fighter"]))
        who = fight.campaign.player(player) if player else fight.gm
        aimed = [it for it in offers if it["refused"] is None and it["target"] is not None]
        if prompt["kind"] == "roll" and number % 2:
            fight.attempt(who, "faces", faces=[prompt["sides"]] * prompt["faces"])
        elif prompt["kind"] == "roll":
            fight.attempt(who, "successes", successes=1)
        elif aimed and number % 3:
            fight.attempt(who, "choose", offer=aimed[number % len(aimed)]["id"])
        else:
            fight.attempt(who, "auto" if number % 2 else "play-turn")


def overrule(fight: Fight) -> None:
    """Makes each kind of change that a GM can."""
    content, fighters = BY_GAME[fight.campaign.game], fight.state()["fighters"]
    last = fighters[-1]["id"]
    fight.do("gm", change="edit", fighter=0, sheet=content.sheet_edit, state=content.state_edit)
    fight.do("reinforce", entry=content.foes[0], side="foes")
    fight.do("gm", change="terms", keys={"tactics": "basic", "rules": content.rules})
    for change, details in [
        ("place", {"fighter": 0, "square": [0, 4]}),
        ("reveal", {"fighter": last}),
        ("hide", {"fighter": last}),
        ("reorder", {"order": [1, 0]}),
        ("give-turn", {"fighter": 0}),
        ("remove", {"fighter": last - 1}),
        ("terms", {"keys": {"challenges": [{"name": "Door", "successes": 2}]}}),
        ("track", {"track": 0, "now": 1}),
        ("end", {"ending": "stalemate"}),
        ("go-on", {}),
    ]:
        fight.attempt(fight.gm, "gm", change=change, **details)
    fight.attempt(fight.gm, "skip")
    fight.attempt(fight.campaign.bo, "orders", fighter=0, auto="answers")


def finish(fight: Fight) -> None:
    fight.attempt(fight.gm, "gm", change="end", ending="heroes")
    fight.attempt(fight.gm, "finish")
    fight.gm.get(f"{fight.campaign.path}/documents")


def roll(campaign: Campaign, ula: int) -> None:
    gm, ann, path, content = campaign.gm, campaign.ann, campaign.path, BY_GAME[campaign.game]
    for _ in range(2):
        ann.post(f"{path}/rolls", {"id": "again", "dice": "4d6kh3", "faces": [3, 5, 1, 6]})
    gm.post(f"{path}/rolls", {"dice": "d20+2", "faces": [11], "secret": True})
    ann.post(f"{path}/checks", {"character": ula, "stat": content.stat, "successes": 1})
    for terms in content.calls:
        call = gm.post(f"{path}/calls", {"characters": [ula], "stat": content.stat} | terms)["id"]
        ann.post(f"{path}/calls/{call}/attempts", {"character": ula, "successes": 1})
    gm.delete(f"{path}/calls/{call}")


def later_evening(campaign: Campaign) -> None:
    """Takes up all that the first evening left."""
    gm, path, content, ids = campaign.gm, campaign.path, BY_GAME[campaign.game], campaign.ids()
    for call in gm.get(f"{path}/rolls")["calls"]:
        throw = {"character": ids["Ula"], "successes": 1}
        campaign.ann.ask("POST", f"{path}/calls/{call['id']}/attempts", throw)
    roll(campaign, ids["Ula"])
    for growth in content.growths:
        gm.post(f"{path}/party/growth", {"growth": growth, "characters": [ids["Ula"]]})
        campaign.bo.ask("POST", f"{path}/party/growth", {"growth": growth})
    gm.post(f"{path}/party/growth", {"growth": content.growths[0]})

    renames = {"Ula": "Una", content.hero: "Chief", "Flint Knife": "Shard", "Pitch Thing": "Ooze"}
    for old, new in renames.items():
        gm.patch(campaign.document(ids[old]), {"body": {"name": new}})
    fights = [listed["id"] for listed in gm.get(f"{path}/fights")["fights"]]
    gm.post(f"{path}/fights/{max(fights) + 1}/restore")
    for number in fights:
        fight = Fight(campaign, number)
        for do in ("redo", "take-over"):
            fight.attempt(gm, do)
        play(fight, 3)
        fight.attempt(gm, "undo")
        finish(fight)

    for name in ("Gone", "Lost"):
        gm.post(f"{campaign.document(ids[name])}/restore")
    for name in (
        "Ula",
        "Flint Knife",
        "Pitch Thing",
        "Pit",
        *(it["name"] for it in content.followers),
    ):
        document = campaign.document(ids[name])
        gm.ask("POST", f"{document}/copy")
        exported = gm.ask("GET", f"{document}/export").text
        gm.ask("POST", f"{path}/import?name=exported.toml", exported.encode())
    for query in ("name=beasts.csv&preview=true", "name=beasts.csv"):
        gm.post(f"{path}/bestiary/import?{query}", content.spreadsheet)
    campaign.bo.patch(campaign.document(ids[content.hero]), {"player": None})
    gm.patch(campaign.document(ids["Gone"]), {"player": campaign.players["Bo"]["id"]})
    gm.delete(campaign.document(ids[content.hero]))
    gm.patch(path, {"name": f"Later {campaign.game}", "rules": dict.fromkeys(content.rules)})
    gm.delete(f"{path}/bin")


def copy_whole(campaign: Campaign) -> None:
    gm, exported = campaign.gm, campaign.gm.ask("GET", f"{campaign.path}/export").text.encode()
    for reply in (
        gm.ask("POST", f"{campaign.path}/copy"),
        gm.ask("POST", "/api/campaigns/import?name=whole.toml", exported),
    ):
        if reply.status == 200:
            copy = f"/api/campaigns/{reply.json['id']}"
            gm.get(f"{copy}/documents")
            gm.ask("GET", f"{copy}/export")
            gm.delete(copy)
            gm.post(f"{copy}/restore")
            gm.delete(copy)


def leave_to_chance(campaign: Campaign) -> None:
    """What takes no seed. Nothing can be compared in this campaign's tray afterwards."""
    gm, path, content = campaign.gm, campaign.path, BY_GAME[campaign.game]
    check = {"character": campaign.ids()["Gone"], "stat": content.stat}
    for route, body in [
        ("rolls", {"dice": "3d6"}),
        ("checks", check),
        ("characters/random", {}),
        ("characters/preview", {}),
    ]:
        gm.ask("POST", f"{path}/{route}", body, varies=Varies.BY_CHANCE)


def revoke_links(campaign: Campaign) -> None:
    gm, path, players = campaign.gm, campaign.path, campaign.players
    renewed = gm.post(f"{path}/players/{players['Ann']['id']}/link")["secret"]
    gm.delete(f"{path}/players/{players['Bo']['id']}")
    invitation = gm.post(f"{path}/invitation")["secret"]
    for who in (campaign.ann, campaign.bo, gm.seated("Ann", renewed)):
        who.ask("GET", path)
    for secret in (campaign.invitation, invitation):
        gm.seated("a stranger", "").ask("POST", "/api/join", {"invitation": secret, "name": "Cy"})
    gm.get(f"{path}/links")
