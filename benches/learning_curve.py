"""Draws the learning curve of examples/learn.py against the built-in players: python benches/learning_curve.py"""

import runpy
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

from blackjack_coach import Report, evaluate

ROOT = Path(__file__).parent.parent
DEALS = 2000


def mean_score(report: Report) -> float:
    """The policy's mean score, with luck taken out where the report has that."""
    return (report.policy.adjusted or report.policy.result).mean


learner = runpy.run_path(str(ROOT / "examples/learn.py"))["Learner"]()
training = learner.train()
games = []
scores = []
for goal in np.geomspace(500, 300_000, 16):
    games.append(next(played for played in training if played >= goal))
    scores.append(mean_score(evaluate(learner, games=DEALS, batched=True, against=[])))
    print(f"{games[-1]:>7} games: {scores[-1]:.2f}")

plt.rcParams["svg.fonttype"] = "none"
figure, axes = plt.subplots(figsize=(7, 3.4), layout="constrained")
for name in ("greedy", "by-heart", "fast"):
    level = mean_score(evaluate(name, games=10 * DEALS, against=[]))
    axes.axhline(level, color="grey", linestyle="--", linewidth=0.8)
    axes.text(games[0], level + 0.25, f"{name}, {level:.1f}", color="dimgrey")
axes.semilogx(games, scores, marker=".")
axes.set(xlabel="games of training", ylabel="points a game", ylim=(min(scores) - 1, 46))
axes.xaxis.set_major_formatter("{x:,.0f}")
axes.spines[["top", "right"]].set_visible(False)
figure.savefig(ROOT / "docs/learning-curve.svg", metadata={"Date": None})
