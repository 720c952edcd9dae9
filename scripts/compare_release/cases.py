"""The commands that both binaries are given."""

import json
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from . import ROOT


@dataclass(frozen=True)
class Case:
    """Commands that are run one after another in one folder, each with the same input."""

    lines: list[str]
    typed: str = ""
    slow: bool = False
    environment: dict[str, str] = field(default_factory=dict)


FILES = {
    "misspelt.toml": 'game = "pwc"\n[[heroes]]\nhaerts = 3\n[[foes]]\nuse = "raidr"\npower = "d7"',
    "broken.toml": 'game = "pwc"\nname = "Unclosed\n[[heroes]\n',
    "gameless.toml": 'name = "Nothing"\n[[foes]]\n',
    "mixed.toml": 'game = "acid-age"\n[[heroes]]\nuse = "tarn"\nhearts = 2\n[[foes]]\nfierce = 9',
    "loop.toml": 'game = "pwc"\nuse = "loop.toml"\n',
    "walled.toml": 'game = "pwc"\nmap = ".#\\n.?"\n[[heroes]]\nat = [1, 0]\n[[foes]]\nat = [9, 9]',
    "uncommanded.toml": 'game = "acid-age"\n[[heroes]]\nname = "A"\npresence = 1\n[[heroes]]\n'
    'use = "tribal-warrior"\nmob = 30\ncommander = "A"\n[[foes]]\nuse = "gnoll"\n',
    # Long lines are cut short, and wide letters move the underline.
    "wordy.toml": 'game = "acid-age"\n[[heroes]]\n'
    f'use = "{"well-known/far—off, naïve (and long) " * 5}"\n'
    f'"{"長い名前" * 14}" = 1\n[[foes]]\nweapons = ["{"x" * 120}", "{"ab-cd/" * 30}"]\n',
    "unfinished.toml": 'game = "pwc"' + "\n" * 12 + 'name = "é長" # \t\ndescription =',
    "commented.toml": '# Played on Fridays.\ngame = "acid-age"\nname = "Ada"\nDark = 3 # her best\n'
    'wounds = 2\npoints = 3\npowers = [\n  "seize-control", # from the barrow\n  "blood-rot"\n]\n',
    "tarn.toml": 'game = "pwc"\nuse = "tarn"\nwounds = 1\n',
    "ghouls.csv": "Name;Fierce;Health;Lair\n=Ghoul;OO;3;Crypt\nWight;3;4;Barrow\n",
    "faulty.csv": "Name,Fierce,HP,Health\nGhoul,9,3,4\n,1,x,\n",
    "blocks.txt": "Brute\nPower d8\nHearts: 4\n\nImp\nWisdom d10\n",
    "damaged.json": '{"format": 1}',
}

COMMANDS = """serve play sim solve roll odds new sheet grow check rules bestiary validate import
schema balance compare builds report completions""".split()  # noqa: SIM905

# Each of these is run as it is, and with --json.
REPORTING = """
roll 4d6kh3 --seed 1
roll '3d10cs>=7 + 2d6! - 1' --seed 2
roll 2d6 --faces 3,5
roll 2d6 --faces 7,1
roll 2d6r1
odds 2d6
odds 4d6kh3 --fractions
odds 'd6!' --all
odds 40d20
odds '3d10>7'
sheet tarn
sheet krag
sheet vesh
sheet raptor
sheet cinder-wyrm
sheet pwc.character.toml
sheet acid-age.character.toml
sheet raptr
sheet pwc.pack.toml
new pwc --name Wren --ancestry Zora --weapon bow,knife --item bomb --spell lullaby
new acid-age --name Ugo --dots 3,0,2,1 --weapon spear --power cleave
new acid-age --name Ugo --dots 3,3,2,1
new pwc --name Bo --dots 3,0,2,1
new pwc --random --seed 4
new acid-age --random --seed 4
new acid-age --random --seed 5 --name Ada --weapon sling -o ada.toml
grow tarn.toml
grow tarn.toml --heart --rest --step-up power --step-down wisdom
grow tarn.toml --award 3
grow commented.toml
grow commented.toml --award 30 --raise dark --buy seize-control --buy cleave --rest
grow commented.toml --raise dark
grow krag --rest
check tarn courage --faces 4
check tarn courage --successes 2 --with mira --faces 8,3
check dorg power --successes 3 --attempts 5 --seed 3
check tarn power --faces 8
check tarn power --increment 2 --seed 1
check krag fierce --difficulty 2 --seed 3
check tribal-warrior primal --mob 5 -d 2 --increment 2 --faces 7,8,9,1,6
check krag wisdom
rules
rules momentum
rules acid.carry-over
rules xyzzy
bestiary
bestiary --game pwc
bestiary examples
bestiary wolf
bestiary cleave
bestiary --pack acid-age.pack.toml ghoul
bestiary xyzzy
validate mammoth-hunt pwc.encounter.toml pwc.character.toml pwc.pack.toml pwc.campaign.toml
validate acid-age.encounter.toml acid-age.character.toml acid-age.pack.toml acid-age.campaign.toml
validate misspelt.toml broken.toml gameless.toml mixed.toml loop.toml walled.toml gone.toml
validate uncommanded.toml wordy.toml unfinished.toml
validate mamoth-hunt
validate mammoth-hunt --rule moral=false
import ghouls.csv
import faulty.csv
import blocks.txt
import acid-age.pack.csv -o pack.toml
import creatures.xlsx
import creatures.ods
import ghouls.csv --game pwc
sim misspelt.toml
sim uncommanded.toml -n 20 --seed 1
sim crossroads-duel -n 20000 --seed 2 --rule momentum-cap=1 --threads 2
sim mammoth-hunt -n 10 --seed 2 --rule morale=false
solve pwc-duel.toml --fractions --budget 20
solve acid-duel.toml --fractions --budget 20
play mammoth-hunt --seed 7 --replay 41
play pwc.fight.json --auto
play acid-age.fight.json --auto
play damaged.json --auto
"""

STUDIES = """
balance crossroads-duel --vary 'Bone Soldier.hearts=1..4' --target 50 -o balanced.toml
balance pwc-duel.toml --target hard --html page.html
balance cellar-swarm --target 60 --simulate -o balanced.toml
balance acid-mobs-10.toml --simulate
balance hold-the-pass --vary Needleteth.mob
balance --party tarn,mira --difficulty hard --pick 2 -o suggested.toml --simulate
balance acid-duel.toml --suggest --simulate
compare crossroads-duel --with momentum-cap=1 --with damage=once --html page.html
compare acid-duel.toml acid-hunt.toml --simulate
compare crossroads-duel --vary momentum-cap=1..3 --vary refresh --simulate --html page.html
compare warriors-and-gnolls --vary Gnolls.mob=10,11 --simulate
compare hold-the-pass --with moral=false
builds crossroads-duel --simulate --html page.html
builds acid-duel.toml --simulate
builds pwc-duel.toml --gear weapons --simulate
builds pwc --carry swrod
report crossroads-duel -o page.html
report acid-hunt.toml --simulate -o page.html
"""

SLOW_STUDIES = """
builds pwc --simulate
builds acid-age --carry spear --simulate
report witchs-crypt --simulate -o page.html
report barrow-of-shadows --simulate -o page.html
compare crossroads-duel --with tactics=best
"""

OTHERS = """
--help
nonsense
odds 2d6 --csv
rules --markdown
schema --out schemas
schema pwc pack
schema acid-age
schema chess
import --export acid-age.pack.toml
import --export pwc.pack.toml
completions bash
completions --man man
play crossroads-duel --json
"""

PWC_PLAY = """help; look; why; 1; back; 1 1; auto; auto; undo; redo; rule momentum; gm; gm set Tarn;
gm set Tarn hearts 1; gm sheet Tarn hearts 6; gm sheet Tarn haerts 6; gm set Tarn hearts x;
gm rule momentum-cap 2; gm add brute; gm add bruet; gm reveal Marsh Wisp; gm hide Marsh Wisp;
gm place Tarn 6,3; gm place Tarn 0,0; gm first Mira; gm turn Dorg; gm remove Nobody;
gm remove Hedge Witch; undo; skip; dice hand; auto; auto; auto; 9 9; =1; dice auto; auto; auto;
gm end foes; gm go on; auto; look; save edited.json; quit"""

ACID_PLAY = """look; why; 2; back; auto; auto; undo; redo; gm set Warriors; gm set Vesh;
gm set Warriors figures 5; gm set Krag health 2; gm sheet Krag fierce 5; gm sheet Warriors mob 9;
gm rule morale false; gm rule moral false; gm add raptor; gm reveal Night Stalker;
gm place Krag 9,4; gm turn Krag; dice hand; auto; 7 8; =2; auto; dice auto; skip; auto; auto; undo;
gm end stalemate; save edited.json; quit"""

LONG_SOLVES = ("acid-mobs-40.toml", "pwc-party.toml")
TOO_LARGE = """bridge-ambush cellar-swarm wolves-on-the-moor witchs-crypt wyrms-lair
warriors-and-gnolls raptor-taming barrow-of-shadows wizards-mesa"""


def all_cases(binary: Path) -> Iterator[Case]:
    for example in examples(binary):
        yield from fights(example, simulated=40)
    for path in sorted(ROOT.glob("tests/reference/*.toml")):
        yield from fights(path.name, simulated=40 if "stalemate" in path.name else 2000)

    for line in lines_of(REPORTING):
        yield from both_ways(line)
    for studies, slow in ((STUDIES, False), (SLOW_STUDIES, True)):
        for line in lines_of(studies):
            yield from both_ways(f"{line} -n 20 --seed 1", slow=slow)
    yield from (Case([line]) for line in lines_of(OTHERS))
    yield Case([f"{command} {flag}" for command in COMMANDS for flag in ("-h", "--help")])

    for name, script in (("witchs-crypt", PWC_PLAY), ("barrow-of-shadows", ACID_PLAY)):
        plays = [f"play {name} --seed 3 {seat}" for seat in ("--as all", "--as foes --by-hand")]
        for line in plays:
            yield Case(
                [line, "play edited.json --auto"],
                typed=script.replace("\n", " ").replace("; ", "\n"),
            )
    yield Case(["new"], typed="2\nAda\n3 3 1 0\n0 3 2 1\nSling\nshared nightmares\n1\n")
    yield Case(["new pwc"], typed="Bo\nzroa\nzora\nbow, knife\n\n\n")
    yield Case(["new pwc"], typed="Bo\n")
    yield Case(["import -"], typed=FILES["ghouls.csv"])

    coloured = [
        "validate misspelt.toml wordy.toml uncommanded.toml",
        "play bridge-ambush --auto --seed 1",
        "sim pwc-duel.toml -n 100 --seed 1",
        "odds 2d6",
        "sheet krag",
        "rules momentum",
    ]
    yield Case(coloured, environment={"CLICOLOR_FORCE": "1", "FORCE_COLOR": "1"})


def examples(binary: Path) -> list[str]:
    listed = subprocess.run(
        [binary, "bestiary", "examples", "--json"], capture_output=True, check=True
    )
    return [it["id"] for it in json.loads(listed.stdout)["entries"] if it["list"] == "examples"]


def fights(encounter: str, *, simulated: int) -> Iterator[Case]:
    yield Case([f"play {encounter} --auto --seed 7", f"play {encounter} --auto --seed 8 --json"])
    yield Case(
        [f"play {encounter} --seed 9", "play saved.json --auto"],
        typed="auto\n" * 12 + "save saved.json\n",
    )
    yield from both_ways(f"sim {encounter} -n {simulated} --seed 7")
    if encounter in TOO_LARGE.split():
        yield Case([f"solve {encounter}"], slow=True)
    else:
        # The budget is a time limit too, which a slow build must not run into.
        yield from both_ways(f"solve {encounter} --budget 20", slow=encounter in LONG_SOLVES)


def both_ways(line: str, *, slow: bool = False) -> list[Case]:
    return [Case([line], slow=slow), Case([f"{line} --json"], slow=slow)]


def lines_of(text: str) -> list[str]:
    return text.strip().splitlines()
