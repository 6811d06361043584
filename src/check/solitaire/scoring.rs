//! Judging the scores that a program gave.

use super::final_score::{self, Said};
use super::{Finished, MISMATCH_ADVICE, causes, picture};
use crate::check::ledger::{Breach, Demand, Ledger};
use crate::check::text::excerpt;
use crate::check::{Options, Rule, Unread};
use crate::solitaire::{Board, Line};
use crate::wording::{capitalized, count, line_total};

const SCORE: Demand = Demand::new(
    Rule::Score,
    "game",
    "Each of the four rows and five columns scores 10 for a blackjack, 7 for any other 21, \
     5, 4, 3 and 2 for 20 to 17, 1 for less and 0 for more.",
);

/// Returns how many of the games could be judged.
pub(super) fn judge(games: &[Finished], options: &Options, ledger: &mut Ledger) -> usize {
    let mut judged = Vec::new();
    for (game, said) in games.iter().zip(final_score::in_each(games, options.score_pattern.as_ref())) {
        let unread = |message: &str, advice: &str| Unread {
            message: message.into(),
            text: excerpt(&game.ending),
            advice: advice.into(),
        };
        match (said, &game.doubt) {
            (None, _) if options.score_pattern.is_some() => ledger.give_up(unread(
                "The game ended, but --score-pattern found no number.",
                "Change it so that its first group is the final score.",
            )),
            (None, _) => ledger.give_up(unread(
                "The game ended, but no number was found that is surely the final score.",
                "Point at it with --score-pattern, as in --score-pattern \"You made (\\d+)\".",
            )),
            (Some(said), Some(doubt)) if said.score != u64::from(game.board.score()) => {
                ledger.give_up(unread(doubt, MISMATCH_ADVICE))
            }
            (Some(said), _) => {
                ledger.judge(&SCORE, breach(&game.board, said));
                judged.push((game.board, said.score));
            }
        }
    }
    ledger.explain(&SCORE, causes::explaining(&judged));
    judged.len()
}

fn breach(board: &Board, said: Said<'_>) -> Option<Breach> {
    let right = u64::from(board.score());
    let hand = |line| {
        let (score, name) = (board.line(line), capitalized(line));
        format!("{name:<9} {:<19} {:>9}: {}", score.hand(), line_total(&score), count(score.points(), "point"))
    };
    let blank = || vec![String::new()];
    (said.score != right).then(|| Breach {
        message: format!("The program scored this board {}, but it scores {right}.", said.score),
        example: [
            picture(board),
            blank(),
            Line::ALL.map(hand).into(),
            blank(),
            excerpt(&format!("It printed: {}", said.line.trim())),
        ]
        .concat(),
        size: said.score.abs_diff(right).try_into().unwrap_or(usize::MAX),
    })
}
