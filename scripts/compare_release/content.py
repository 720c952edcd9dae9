"""What the scenario's GM and players write, in each game."""

from dataclasses import dataclass

from .difference import Json

MAP = "........\n..#..,,.\n........\n.~~.....\n........\n"
PICTURE = b"GIF89a\x01\x00\x01\x00\x80\x00\x00\x00\x00\x00\xff\xff\xff,\x00\x00\x00\x00\x01\x00\x01\x00\x00\x02\x02D\x01\x00;"  # noqa: E501


@dataclass(frozen=True)
class Content:
    """Ula is a player's character, Flint Knife is gear, and Tar Thing is a creature."""

    hero: str
    example: str
    recipe: Json
    rules: Json
    gear: list[Json]
    creature: Json
    followers: list[Json]
    allies: list[Json]
    foes: list[Json]
    wear: Json
    sheet_edit: Json
    state_edit: Json
    growths: list[Json]
    stat: str
    calls: list[Json]
    sweep: str
    spreadsheet: bytes


PWC = Content(
    hero="Tarn",
    example="cellar-swarm",
    recipe={
        "name": "Ula",
        "ancestry": "zora",
        "weapons": ["flint-knife"],
        "items": ["bomb"],
        "spells": ["lullaby"],
    },
    rules={"momentum-cap": 2},
    gear=[
        {"list": "weapons", "name": "Flint Knife", "damage": 2},
        {"list": "items", "name": "Tonic", "effect": "heal", "quantity": 2},
    ],
    creature={"name": "Tar Thing", "power": "d8", "hearts": 2, "weapons": ["flint-knife"]},
    followers=[],
    allies=[{"use": "grey-wolf", "name": "Hound", "items": ["tonic"]}],
    foes=[{"use": "raider", "count": 2}, {"use": "marsh-wisp", "hidden": True}],
    wear={"wounds": 1, "spells": [{"use": "take-heart", "spent": 1}], "items": ["tonic"]},
    sheet_edit={"hearts": 6},
    state_edit={"hearts": 1},
    growths=["heart", {"step-up": "power"}, {"step-down": "wisdom"}, "rest"],
    stat="courage",
    calls=[{"successes": 2, "attempts": 3, "text": "Climb"}, {"successes": 1}],
    sweep="momentum-cap=1..3",
    spreadsheet=b"Name,Power,Hearts,Lair\nGhoul,d8,3,Crypt\nRaider,d4,1,Road\n",
)

ACID_AGE = Content(
    hero="Oba",
    example="mammoth-hunt",
    recipe={"name": "Ula", "dots": [2, 0, 1, 3], "weapons": ["flint-knife"], "powers": ["cleave"]},
    rules={"morale": False},
    gear=[{"list": "weapons", "name": "Flint Knife", "dice": 3}],
    creature={"name": "Tar Thing", "fierce": 2, "health": 3, "weapons": ["flint-knife"]},
    followers=[{"use": "tribal-warrior", "name": "Kin", "mob": 3, "commander": "Ula"}],
    allies=[{"use": "tribal-slinger", "name": "Stones", "mob": 4, "commander": "Oba"}],
    foes=[
        {"use": "gnoll-packlord"},
        {"use": "gnoll", "name": "Pack", "mob": 3, "commander": "Gnoll Packlord"},
        {"use": "raptor", "hidden": True},
    ],
    wear={"wounds": 2, "willpower-spent": 1, "weapons": ["flint-knife", "sling"]},
    sheet_edit={"fierce": 4},
    state_edit={"health": 2},
    growths=[{"award": 30}, {"raise": "dark"}, {"buy": "hamstring"}, "rest"],
    stat="fierce",
    calls=[{"successes": 2, "increment": 3, "text": "Dodge"}, {"successes": 1}],
    sweep="morale",
    spreadsheet=b"Name;Fierce;Health;Lair\nGhoul;OO;3;Crypt\nGnoll;1;2;Den\n",
)

BY_GAME = {"pwc": PWC, "acid-age": ACID_AGE}
