"""Checks that the manual and the examples are true."""

import doctest
import re
import runpy
from pathlib import Path

import pytest

import blackjack_coach

ROOT = Path(__file__).parents[3]
MANUAL = (ROOT / "docs/python.md").read_text(encoding="utf-8")


# The manual rounds an estimate to two decimals, which moves it by up to 0.005. The coach's values may also differ by up
# to 0.001 between processors (docs/coaches.md). Every other number in the manual has to match exactly.
TOLERANCE = 0.005 + 0.001


def code_blocks(language):
    """The contents of the manual's fenced blocks in this language."""
    return re.findall(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)


def numbers_in(text):
    return [float(number) for number in re.findall(r"-?\d+(?:\.\d+)?", text)]


def with_digits_hidden(text):
    return re.sub(r"\d", "#", text)


def test_the_code_in_the_manual_runs_and_prints_the_report_that_is_shown(monkeypatch):
    printed = []
    variables = {"print": lambda *values: printed.extend(values)}
    for code in code_blocks("python"):
        # `client_tests` runs the code that needs PyTorch.
        if "sb3" not in code:
            exec(code, variables)
    (report,) = [value for value in printed if isinstance(value, blackjack_coach.Report)]
    (shown,) = code_blocks("text")

    # The words and the layout must be the same.
    assert with_digits_hidden(shown) == with_digits_hidden(f"{report}\n")

    # The numbers are compared with unrounded estimates, so that the tolerance can be less than one in the last digit.
    monkeypatch.setattr(blackjack_coach.Estimate, "__str__", lambda self: f"{self.mean:.6f} +/- {self.margin:.6f}")
    assert numbers_in(shown) == pytest.approx(numbers_in(str(report)), abs=TOLERANCE)


def test_the_manual_gives_the_right_indices_for_every_field():
    documented = re.findall(r"^\| `(\w+)` \| (\d+)(?: to (\d+))? \|", MANUAL, re.MULTILINE)
    fields = [*blackjack_coach.Solitaire.FIELDS.items(), *blackjack_coach.Table.FIELDS.items()]
    assert [(name, slice(int(first), int(last or first) + 1)) for name, first, last in documented] == fields


def test_the_package_example_runs():
    results = doctest.testmod(blackjack_coach)
    assert results.failed == 0
    assert results.attempted == 4


def test_the_numpy_example_learns_to_beat_greedy():
    learner = runpy.run_path(str(ROOT / "examples/learn.py"))["Learner"]()
    next(games for games in learner.train() if games >= 30_000)
    lead = blackjack_coach.evaluate(learner, batched=True, games=300, against=["greedy"]).leads["greedy"]
    assert lead.mean > lead.margin
