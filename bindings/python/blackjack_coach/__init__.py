"""Two blackjack games as Gymnasium environments, with a coach that values every move.

>>> import gymnasium
>>> env = gymnasium.make("blackjack_coach:BlackjackSolitaire-v0")
>>> observation, info = env.reset(options={"deal": 7})
>>> int(quick_values(observation).argmax()) in env.unwrapped.game.legal_actions()
True
"""

import gymnasium

from . import _engine
from ._coach import Analysis, Player, afterstates, analyze, quick_values
from ._encoding import encode, encoded_fields
from ._envs import SolitaireEnv, TableEnv
from ._evaluation import evaluate
from ._games import Game, Solitaire, Table
from ._inputs import Policy
from ._report import Estimate, Mistake, PlayerReport, Report
from ._vector import SolitaireVectorEnv, TableVectorEnv

__version__: str = _engine.VERSION

__all__ = [
    "Analysis",
    "Estimate",
    "Game",
    "Mistake",
    "Player",
    "PlayerReport",
    "Policy",
    "Report",
    "Solitaire",
    "SolitaireEnv",
    "SolitaireVectorEnv",
    "Table",
    "TableEnv",
    "TableVectorEnv",
    "afterstates",
    "analyze",
    "encode",
    "encoded_fields",
    "evaluate",
    "quick_values",
]

gymnasium.register(
    "BlackjackSolitaire-v0", "blackjack_coach:SolitaireEnv", vector_entry_point="blackjack_coach:SolitaireVectorEnv"
)
gymnasium.register("BlackjackTable-v0", "blackjack_coach:TableEnv", vector_entry_point="blackjack_coach:TableVectorEnv")
