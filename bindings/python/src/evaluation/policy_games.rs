//! Playing games with a Python policy, while the coach works out what each move cost.

use blackjack::arena::{Estimate, Score};
use blackjack::cards::DealNumber;
use blackjack::learning::advice::Grade;
use pyo3::prelude::*;

use super::report::{MistakeDict, ReviewDict};
use crate::agent_game::AgentGame;
use crate::arguments::check_one_action_per_game;
use crate::episode::{ActionNumber, AnalysisDepth, ILLEGAL_ACTION_VALUE};
use crate::interrupt;
use crate::observation_rows::ObservationRows;
use crate::rules::{EpisodeSettings, PyRules};

/// How many of the costliest moves a report lists.
const MAX_MISTAKES: usize = 10;

/// A game that the policy is playing.
struct GameInPlay {
    deal: DealNumber,
    game: AgentGame,
    /// How much the moves so far have lost against the coach's best moves.
    cost: f64,
    /// How many points the cards so far were luckier than average. The table has `None`.
    luck: Option<f64>,
}

impl GameInPlay {
    fn new(rules: PyRules, deal: DealNumber) -> Self {
        let game = AgentGame::new(rules, deal);
        Self { deal, luck: game.episode().luck_of_card(), game, cost: 0.0 }
    }

    /// The result of the game once it has ended. The penalties for illegal actions are only for training, so they are
    /// left out.
    fn score(&self) -> Score {
        let total = self.game.episode().score() - self.game.forfeited_amount();
        Score::new(total, self.game.episode().wins(), self.luck.map(|luck| total as f64 - luck))
    }
}

/// Plays games with a policy, and collects its scores and the coach's review of its moves.
pub struct PolicyGames {
    rules: PyRules,
    depth: AnalysisDepth,
    /// The score of each game that has ended, in the order of the deals.
    scores: Vec<Score>,
    cost_per_round: Estimate,
    illegal_actions: u64,
    forfeited_games: u64,
    /// The costliest moves so far, the worst first.
    mistakes: Vec<MistakeDict>,
}

impl PolicyGames {
    pub fn new(rules: PyRules, depth: AnalysisDepth) -> Self {
        Self {
            rules,
            depth,
            scores: Vec::new(),
            cost_per_round: Estimate::default(),
            illegal_actions: 0,
            forfeited_games: 0,
            mistakes: Vec::new(),
        }
    }

    /// Plays a game to its end on each deal, and records the results. The games run side by side, so that one call of
    /// `policy` chooses a move for all of them.
    pub fn play_deals(&mut self, policy: &Bound<'_, PyAny>, deals: &[DealNumber]) -> PyResult<()> {
        let mut games: Vec<_> = deals.iter().map(|&deal| GameInPlay::new(self.rules, deal)).collect();
        loop {
            let unfinished: Vec<_> = games.iter_mut().filter(|in_play| !in_play.game.has_ended()).collect();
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
            self.scores.push(game.score());
        }
        Ok(())
    }

    /// Returns the score of each game, and the coach's review of the moves.
    pub fn into_scores_and_review(self) -> (Vec<Score>, ReviewDict) {
        let review = ReviewDict {
            cost: self.cost_per_round.into(),
            illegal_actions: self.illegal_actions,
            forfeited_games: self.forfeited_games,
            mistakes: self.mistakes,
        };
        (self.scores, review)
    }

    /// Calls `policy` once with the observations and masks of `games`, and returns its action for each game.
    fn ask_policy(&self, policy: &Bound<'_, PyAny>, games: &[&mut GameInPlay]) -> PyResult<Vec<ActionNumber>> {
        let layout = self.rules.layout();
        let mut rows = ObservationRows::zeroed(layout, games.len());
        for (row, in_play) in games.iter().enumerate() {
            rows.write_row(row, &in_play.game);
        }
        let numbers: Vec<i128> = policy.call1(rows.into_arrays(policy.py())?)?.extract()?;
        check_one_action_per_game(numbers.len(), games.len())?;
        numbers.into_iter().map(|number| layout.checked_action(number)).collect()
    }

    /// Plays the action, and records how much worse it is than the coach's best move. An illegal action is refused as in
    /// an environment, so the policy is asked again.
    fn play_and_review(&mut self, in_play: &mut GameInPlay, action: ActionNumber) {
        let before = in_play.game.episode().boxed_clone();
        let step = in_play.game.step(action);
        self.illegal_actions += u64::from(step.was_illegal);
        if step.was_illegal && !step.truncated {
            return;
        }
        let mut values = vec![ILLEGAL_ACTION_VALUE; self.rules.layout().action_count];
        before.write_action_values(self.depth, &mut values);
        let best = index_of_highest(&values);
        if step.truncated {
            self.forfeited_games += 1;
            // A value in solitaire includes the points so far. At the table it is the chips of this round, and
            // what the move does to later rounds. So the chips that those rounds would usually win are not counted.
            let value_of_forfeit = match self.rules.settings {
                EpisodeSettings::Solitaire => before.score(),
                EpisodeSettings::Table { .. } => -in_play.game.forfeited_amount(),
            };
            in_play.cost += (values[best] - value_of_forfeit as f64).max(0.0);
            return;
        }
        if let (Some(luck), Some(next_card)) = (&mut in_play.luck, in_play.game.episode().luck_of_card()) {
            *luck += next_card;
        }
        let cost = values[best] - values[usize::from(action)];
        in_play.cost += cost;

        let deal = in_play.deal.get();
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
