//! A policy's games, with what each move cost by the coach's values.

use blackjack::arena::Estimate;
use blackjack::cards::DealNumber;
use pyo3::prelude::*;

use super::report::Mean;
use crate::arrays::Observed;
use crate::coach::ILLEGAL;
use crate::episode::{Action, Effort, Episode};
use crate::rules::Rules;
use crate::{interrupt, value_error};

const MISTAKES_KEPT: usize = 10;

/// A smaller cost than this is rounding.
const LEAST_MISTAKE: f64 = 0.005;

#[derive(IntoPyObject)]
pub struct Marks {
    lost: Mean,
    illegal_actions: u64,
    mistakes: Vec<Mistake>,
}

#[derive(IntoPyObject)]
struct Mistake {
    deal: u64,
    /// JSON.
    position: String,
    action: Action,
    best: usize,
    cost: f64,
}

struct GameInPlay {
    deal: DealNumber,
    episode: Box<dyn Episode>,
    moves: Vec<Action>,
    lost: f64,
}

pub struct Marking {
    rules: Rules,
    effort: Effort,
    /// Of each finished game.
    moves: Vec<Vec<Action>>,
    lost: Estimate,
    illegal_actions: u64,
    /// The costliest first.
    mistakes: Vec<Mistake>,
}

impl Marking {
    pub fn new(rules: Rules, effort: Effort) -> Self {
        Self { rules, effort, moves: Vec::new(), lost: Estimate::default(), illegal_actions: 0, mistakes: Vec::new() }
    }

    /// Plays these deals side by side.
    pub fn play(&mut self, policy: &Bound<'_, PyAny>, deals: &[DealNumber]) -> PyResult<()> {
        let start = |&deal| GameInPlay { deal, episode: self.rules.start(deal), moves: Vec::new(), lost: 0.0 };
        let mut games: Vec<_> = deals.iter().map(start).collect();
        loop {
            let unfinished: Vec<_> = games.iter_mut().filter(|game| !game.episode.is_over()).collect();
            if unfinished.is_empty() {
                break;
            }
            let actions = self.ask(policy, &unfinished)?;
            let mut turns = unfinished.into_iter().zip(actions);
            interrupt::repeat(policy.py(), || Ok(turns.next().and_then(|(game, it)| self.mark(game, it)).is_some()))?;
        }
        for game in games {
            self.lost.add(game.lost / f64::from(self.rules.rounds()));
            self.moves.push(game.moves);
        }
        Ok(())
    }

    pub fn finish(self) -> (Vec<Vec<Action>>, Marks) {
        (self.moves, Marks { lost: self.lost.into(), illegal_actions: self.illegal_actions, mistakes: self.mistakes })
    }

    fn ask(&self, policy: &Bound<'_, PyAny>, games: &[&mut GameInPlay]) -> PyResult<Vec<Action>> {
        let layout = self.rules.layout();
        let mut observed = Observed::blank(layout, games.len());
        games.iter().enumerate().for_each(|(row, game)| observed.fill(row, &*game.episode));
        let numbers: Vec<i128> = policy.call1(observed.into_arrays(policy.py())?)?.extract()?;
        if numbers.len() != games.len() {
            return Err(value_error(format!("expected {} actions, not {}", games.len(), numbers.len())));
        }
        numbers.into_iter().map(|number| layout.action(number)).collect()
    }

    /// Makes one move of an unfinished game.
    fn mark(&mut self, game: &mut GameInPlay, wanted: Action) -> Option<()> {
        let (before, mut values) = (game.episode.copy(), vec![ILLEGAL; self.rules.layout().actions]);
        before.rate(self.effort, &mut values);
        let (action, _) = game.episode.play_or_substitute(wanted)?;
        let best = (0..values.len()).reduce(|best, next| if values[next] > values[best] { next } else { best })?;
        let cost = values[best] - values[usize::from(action)];
        game.moves.push(action);
        game.lost += cost;
        self.illegal_actions += u64::from(action != wanted);

        let deal = game.deal.get();
        let rank = self.mistakes.partition_point(|kept| kept.cost > cost || (kept.cost == cost && kept.deal <= deal));
        if cost >= LEAST_MISTAKE && rank < MISTAKES_KEPT {
            self.mistakes.insert(rank, Mistake { deal, position: before.position().to_string(), action, best, cost });
            self.mistakes.truncate(MISTAKES_KEPT);
        }
        Some(())
    }
}
