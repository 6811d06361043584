//! Playing games with a Python policy, while the coach works out what each move cost.

use blackjack::arena::Estimate;
use blackjack::cards::DealNumber;
use blackjack::learning::advice::Grade;
use pyo3::prelude::*;

use super::report::{MistakeDict, ReviewDict};
use crate::arguments::check_one_action_per_game;
use crate::arrays::ObservationRows;
use crate::episode::{ActionNumber, AnalysisDepth, Episode, ILLEGAL_ACTION_VALUE};
use crate::interrupt;
use crate::rules::PyRules;

/// How many of the costliest moves a report lists.
const MAX_MISTAKES: usize = 10;

/// A game that the policy is playing.
struct GameInPlay {
    deal: DealNumber,
    episode: Box<dyn Episode>,
    actions: Vec<ActionNumber>,
    /// How much the moves so far have lost against the coach's best moves.
    cost: f64,
}

/// Plays games with a policy, and collects its actions and the coach's review of them.
pub struct PolicyGames {
    rules: PyRules,
    depth: AnalysisDepth,
    /// The actions played in each finished game, in the order of the deals.
    actions_by_game: Vec<Vec<ActionNumber>>,
    cost_per_round: Estimate,
    illegal_actions: u64,
    /// The costliest moves so far, the worst first.
    mistakes: Vec<MistakeDict>,
}

impl PolicyGames {
    pub fn new(rules: PyRules, depth: AnalysisDepth) -> Self {
        Self {
            rules,
            depth,
            actions_by_game: Vec::new(),
            cost_per_round: Estimate::default(),
            illegal_actions: 0,
            mistakes: Vec::new(),
        }
    }

    /// Plays a game to its end on each deal, and records the results. The games run side by side, so that one call of
    /// `policy` chooses a move for all of them.
    pub fn play_deals(&mut self, policy: &Bound<'_, PyAny>, deals: &[DealNumber]) -> PyResult<()> {
        let new_game =
            |&deal| GameInPlay { deal, episode: self.rules.new_episode(deal), actions: Vec::new(), cost: 0.0 };
        let mut games: Vec<_> = deals.iter().map(new_game).collect();
        loop {
            let unfinished: Vec<_> = games.iter_mut().filter(|game| !game.episode.is_over()).collect();
            if unfinished.is_empty() {
                break;
            }
            let actions = self.ask_policy(policy, &unfinished)?;
            interrupt::for_each(policy.py(), unfinished.into_iter().zip(actions), |(game, action)| {
                self.play_and_review(game, action);
                Ok(())
            })?;
        }
        for game in games {
            self.cost_per_round.add(game.cost / f64::from(self.rules.rounds_per_game()));
            self.actions_by_game.push(game.actions);
        }
        Ok(())
    }

    /// Returns the actions played in each game, and the coach's review of them.
    pub fn into_actions_and_review(self) -> (Vec<Vec<ActionNumber>>, ReviewDict) {
        let review = ReviewDict {
            cost: self.cost_per_round.into(),
            illegal_actions: self.illegal_actions,
            mistakes: self.mistakes,
        };
        (self.actions_by_game, review)
    }

    /// Calls `policy` once with the observations and masks of `games`, and returns its action for each game.
    fn ask_policy(&self, policy: &Bound<'_, PyAny>, games: &[&mut GameInPlay]) -> PyResult<Vec<ActionNumber>> {
        let layout = self.rules.layout();
        let mut rows = ObservationRows::zeroed(layout, games.len());
        for (row, game) in games.iter().enumerate() {
            rows.write_row(row, &*game.episode);
        }
        let numbers: Vec<i128> = policy.call1(rows.into_arrays(policy.py())?)?.extract()?;
        check_one_action_per_game(numbers.len(), games.len())?;
        numbers.into_iter().map(|number| layout.checked_action(number)).collect()
    }

    /// Plays the wanted action in `game`, or the lowest legal action if the wanted one is illegal. Records the move,
    /// and how much worse it is than the coach's best move.
    fn play_and_review(&mut self, game: &mut GameInPlay, wanted: ActionNumber) {
        let before = game.episode.boxed_clone();
        let mut values = vec![ILLEGAL_ACTION_VALUE; self.rules.layout().action_count];
        before.write_action_values(self.depth, &mut values);

        let Some(played) = game.episode.play_or_substitute(wanted) else { return };
        let action = played.action;
        let best = index_of_highest(&values);
        let cost = values[best] - values[usize::from(action)];
        game.actions.push(action);
        game.cost += cost;
        if action != wanted {
            self.illegal_actions += 1;
        }

        let deal = game.deal.get();
        let rank = self.rank_among_mistakes(cost, deal);
        if self.rules.grade_of_cost(cost) != Grade::Best && rank < MAX_MISTAKES {
            let position = before.position_json().to_string();
            self.mistakes.insert(rank, MistakeDict { deal, position, action, best, cost });
            self.mistakes.truncate(MAX_MISTAKES);
        }
    }

    /// The index at which a new mistake belongs in the sorted list: higher costs come first, and then lower deals.
    fn rank_among_mistakes(&self, cost: f64, deal: u64) -> usize {
        self.mistakes.partition_point(|other| other.cost > cost || (other.cost == cost && other.deal <= deal))
    }
}

/// The index of the highest value. In a tie, the lowest index wins.
fn index_of_highest(values: &[f64]) -> usize {
    let mut best = 0;
    for (index, &value) in values.iter().enumerate() {
        if value > values[best] {
            best = index;
        }
    }
    best
}
