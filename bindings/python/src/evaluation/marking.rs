//! A policy's games, with what each move cost by the coach's values.

use blackjack::arena::Estimate;
use blackjack::cards::DealNumber;
use blackjack::learning::advice::Grade;
use pyo3::prelude::*;

use super::report::Mean;
use crate::arrays::Observed;
use crate::coach::ILLEGAL;
use crate::episode::{ActionNumber, Effort, Episode};
use crate::interrupt;
use crate::layout::check_one_each;
use crate::rules::Rules;

const MISTAKES_KEPT: usize = 10;

#[derive(IntoPyObject)]
pub struct Marks {
    cost: Mean,
    illegal_actions: u64,
    mistakes: Vec<Mistake>,
}

#[derive(IntoPyObject)]
struct Mistake {
    deal: u64,
    /// JSON.
    position: String,
    action: ActionNumber,
    best: usize,
    cost: f64,
}

struct GameInPlay {
    deal: DealNumber,
    episode: Box<dyn Episode>,
    moves: Vec<ActionNumber>,
    cost: f64,
}

pub struct Marking {
    rules: Rules,
    effort: Effort,
    /// Of each finished game.
    moves: Vec<Vec<ActionNumber>>,
    cost: Estimate,
    illegal_actions: u64,
    /// The costliest first.
    mistakes: Vec<Mistake>,
}

impl Marking {
    pub fn new(rules: Rules, effort: Effort) -> Self {
        Self { rules, effort, moves: Vec::new(), cost: Estimate::default(), illegal_actions: 0, mistakes: Vec::new() }
    }

    /// Plays these deals side by side.
    pub fn play(&mut self, policy: &Bound<'_, PyAny>, deals: &[DealNumber]) -> PyResult<()> {
        let start = |&deal| GameInPlay { deal, episode: self.rules.start(deal), moves: Vec::new(), cost: 0.0 };
        let mut games: Vec<_> = deals.iter().map(start).collect();
        loop {
            let unfinished: Vec<_> = games.iter_mut().filter(|game| !game.episode.is_over()).collect();
            if unfinished.is_empty() {
                break;
            }
            let actions = self.ask(policy, &unfinished)?;
            let mut turns = unfinished.into_iter().zip(actions);
            let mark_next = || {
                let Some((game, action)) = turns.next() else { return Ok(false) };
                Ok(self.mark(game, action).is_some())
            };
            interrupt::repeat(policy.py(), mark_next)?;
        }
        for game in games {
            self.cost.add(game.cost / f64::from(self.rules.rounds()));
            self.moves.push(game.moves);
        }
        Ok(())
    }

    pub fn finish(self) -> (Vec<Vec<ActionNumber>>, Marks) {
        (self.moves, Marks { cost: self.cost.into(), illegal_actions: self.illegal_actions, mistakes: self.mistakes })
    }

    fn ask(&self, policy: &Bound<'_, PyAny>, games: &[&mut GameInPlay]) -> PyResult<Vec<ActionNumber>> {
        let layout = self.rules.layout();
        let mut observed = Observed::blank(layout, games.len());
        games.iter().enumerate().for_each(|(row, game)| observed.fill(row, &*game.episode));
        let numbers: Vec<i128> = policy.call1(observed.into_arrays(policy.py())?)?.extract()?;
        check_one_each(numbers.len(), games.len())?;
        numbers.into_iter().map(|number| layout.action(number)).collect()
    }

    /// Makes one move of an unfinished game.
    fn mark(&mut self, game: &mut GameInPlay, wanted: ActionNumber) -> Option<()> {
        let (before, mut values) = (game.episode.copy(), vec![ILLEGAL; self.rules.layout().actions]);
        before.rate(self.effort, &mut values);
        let (action, _) = game.episode.play_or_substitute(wanted)?;
        let best = (0..values.len()).reduce(|best, next| if values[next] > values[best] { next } else { best })?;
        let cost = values[best] - values[usize::from(action)];
        game.moves.push(action);
        game.cost += cost;
        self.illegal_actions += u64::from(action != wanted);

        let deal = game.deal.get();
        let rank = self.mistakes.partition_point(|kept| kept.cost > cost || (kept.cost == cost && kept.deal <= deal));
        if self.rules.grade(cost) != Grade::Best && rank < MISTAKES_KEPT {
            self.mistakes.insert(rank, Mistake { deal, position: before.position().to_string(), action, best, cost });
            self.mistakes.truncate(MISTAKES_KEPT);
        }
        Some(())
    }
}
