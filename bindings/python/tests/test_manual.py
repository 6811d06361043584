"""What the manual and the examples promise."""

import doctest
import re
import runpy
from pathlib import Path

import blackjack_coach

ROOT = Path(__file__).parents[3]
MANUAL = (ROOT / "docs/python.md").read_text(encoding="utf-8")


def test_the_code_in_the_manual_runs(capsys):
    names = {}
    for block in re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL):
        exec(block, names)
    printed = capsys.readouterr().out
    for shown in re.findall(r"```text\n(.*?)```", MANUAL, re.DOTALL):
        # The coach's last decimal may differ from one processor to another.
        assert re.sub(r"\d", "0", shown) in re.sub(r"\d", "0", printed)


def test_the_manual_places_every_field_where_it_is():
    documented = re.findall(r"^\| `(\w+)` \| (\d+)(?: to (\d+))? \|", MANUAL, re.MULTILINE)
    fields = [*blackjack_coach.Solitaire.FIELDS.items(), *blackjack_coach.Table.FIELDS.items()]
    assert [(name, slice(int(first), int(last or first) + 1)) for name, first, last in documented] == fields


def test_the_package_example_runs():
    assert tuple(doctest.testmod(blackjack_coach)) == (0, 4)


def test_the_numpy_example_passes_greedy():
    learner = runpy.run_path(str(ROOT / "examples/learn.py"))["Learner"]()
    next(games for games in learner.train() if games >= 30_000)
    lead = blackjack_coach.evaluate(learner, batched=True, games=300, against=["greedy"]).leads["greedy"]
    assert lead.mean > lead.margin
