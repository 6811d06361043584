//! Playing one whole game, and writing down what happened.

use super::move_chooser::MoveChooser;
use super::run::{Run, Turn};
use super::wording::Wording;
use crate::cards::Card;
use crate::check::CheckOptions;
use crate::check::dialogue::{Dialogue, has_uncaught_error};
use crate::check::program::{Launcher, ProgramState};
use crate::check::report::UnreadReason;
use crate::check::solitaire::coverage::Coverage;
use crate::check::solitaire::read::final_score::Ending;
use crate::check::solitaire::read::output::Output;
use crate::solitaire::{Board, GRID_SPOTS, Spot};

/// The most taken spots that one game tries. Each is tried twice, since a program may use `if` where it needs `while`.
const MAX_TAKEN_SPOTS_PER_GAME: usize = 4;

/// What the checker sets out to try in one game.
pub(in crate::check) struct GamePlan {
    pub(in crate::check) discards: usize,
    /// The grid spots to name again once they are taken. If this is `None`, no taken spot is tried at all.
    pub(in crate::check) taken_spots: Option<Vec<Spot>>,
    /// The spot for the first card, if that is not to be chosen like the others.
    pub(in crate::check) first_spot: Option<Spot>,
}

/// Something that the checker does with the card in hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::check) enum Move {
    Place(Spot),
    Discard(Spot),
    /// Naming a spot that is taken. A discard spot stands for a fifth discard.
    TryTaken(Spot),
}

/// One move and the program's reply.
pub(in crate::check) struct Step {
    pub(in crate::check) action: Move,
    pub(in crate::check) card: Card,
    /// The board that the rules give after the move.
    pub(in crate::check) board: Board,
    pub(in crate::check) reply: Output,
}

/// Why the checker stopped playing a game. Each variant is about the last step, or about the start if there is none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::check) enum GameEnd {
    /// The program is no longer waiting for an answer.
    Ended(ProgramState),
    /// The grid is full, and the program asks for another move.
    AsksOn,
    /// The grid is full, and the program asks something else.
    Waits,
    /// The program still has the same card in hand after a legal move.
    Refused,
    /// The program dealt this new card after a taken spot was named.
    WentOn(Card),
    /// The program asks for a move, but no card to play was found.
    NoCard,
    /// The program keeps asking something that is not a move.
    Stuck,
}

/// Everything that happened in one game.
pub(in crate::check) struct GameLog<'a> {
    pub(in crate::check) dialogue: Dialogue<'a>,
    /// What the program printed before the first move.
    pub(in crate::check) opening: Output,
    pub(in crate::check) steps: Vec<Step>,
    pub(in crate::check) dealt: Vec<Card>,
    /// Whether the program left out its question about discarding, once all four discards were used.
    pub(in crate::check) offered_no_fifth_discard: bool,
    pub(in crate::check) end: GameEnd,
}

impl GameLog<'_> {
    /// Whether the grid was filled, and the program then printed all that it had to print.
    pub(in crate::check) fn has_whole_ending(&self) -> bool {
        let Some(last) = self.steps.last().filter(|step| step.board.is_full()) else { return false };
        let has_score = || Ending::read(&last.reply.text, 0).mentions_a_score();
        match &self.end {
            GameEnd::Ended(ProgramState::Exited(exit)) => {
                exit.is_success || (has_score() && !has_uncaught_error(&last.reply.text))
            }
            end => *end == GameEnd::Waits,
        }
    }
}

/// Starts the program and plays one game by `plan`, with moves that aim at the hands which `coverage` still wants.
pub(in crate::check) fn play<'a>(
    launcher: &'a mut dyn Launcher,
    options: &CheckOptions,
    wording: &'a mut Wording,
    plan: GamePlan,
    coverage: &Coverage,
) -> Result<GameLog<'a>, UnreadReason> {
    let (run, first_turn) = Run::start(launcher, options, wording)?;
    let mut game = Game {
        run,
        plan,
        board: Board::default(),
        steps: Vec::new(),
        dealt: Vec::new(),
        tried_spots: 0,
        offered_fifth_discard: None,
    };
    let end = match game.play_until_last_card(&first_turn, coverage) {
        Ok((spot, card)) => game.place_last_card(spot, card),
        Err(early_end) => early_end,
    };
    let Game { run, steps, dealt, offered_fifth_discard, .. } = game;
    let offered_no_fifth_discard = offered_fifth_discard == Some(false);
    Ok(GameLog { dialogue: run.dialogue, opening: first_turn.output, steps, dealt, offered_no_fifth_discard, end })
}

/// A game in play.
struct Game<'a> {
    run: Run<'a>,
    plan: GamePlan,
    board: Board,
    steps: Vec<Step>,
    /// The cards dealt so far, ending with the card in hand.
    dealt: Vec<Card>,
    /// How many taken grid spots have been tried.
    tried_spots: usize,
    /// Whether the program let a fifth discard be tried. It is `None` until four cards have been discarded.
    offered_fifth_discard: Option<bool>,
}

impl Game<'_> {
    /// Places or discards each card but the last. Returns the last free spot, and the card for it.
    fn play_until_last_card(&mut self, first_turn: &Turn, coverage: &Coverage) -> Result<(Spot, Card), GameEnd> {
        let mut card = self.take_next_card(first_turn)?;
        loop {
            let free_spots = self.board.free_grid_spots().count();
            let has_tries = self.plan.taken_spots.is_some();
            if has_tries && self.offered_fifth_discard.is_none() && self.board.free_discard().is_none() {
                self.offered_fifth_discard = Some(self.try_fifth_discard(card)?);
            }
            self.try_taken_grid_spot(card)?;

            let choice = MoveChooser::new(coverage, &self.dealt).best_spot(&self.board, card).ok_or(GameEnd::Stuck)?;
            let discards_made = self.board.cards().count() - (GRID_SPOTS - free_spots);
            // A game with tries discards early, so that it gets to a fifth discard even if it ends too soon.
            let is_last_chance = free_spots == 1 || (has_tries && free_spots <= GRID_SPOTS / 2);
            let wants_to_discard = discards_made < self.plan.discards && (is_last_chance || !choice.is_useful());
            let grid_spot = self.plan.first_spot.take().unwrap_or(choice.spot);
            card = match self.board.free_discard() {
                Some(spot) if wants_to_discard && self.run.can_discard() => {
                    let turn = self.run.discard(spot);
                    self.finish_move(Move::Discard(spot), spot, card, turn)?
                }
                _ if free_spots == 1 => return Ok((grid_spot, card)),
                _ => {
                    let turn = self.run.place(&grid_spot.to_string(), false);
                    self.finish_move(Move::Place(grid_spot), grid_spot, card, turn)?
                }
            };
        }
    }

    /// Writes down a legal move that put `card` on `spot`, and returns the next card.
    fn finish_move(&mut self, action: Move, spot: Spot, card: Card, turn: Turn) -> Result<Card, GameEnd> {
        self.board = self.board.with_card(spot, card).unwrap_or(self.board);
        let next = self.take_next_card(&turn);
        // Only the board can tell a refusal from a card that is dealt twice in a row, or that cannot be read.
        let deals_nothing = || !self.run.wording.card_reader.may_deal(&turn.output);
        let is_refused =
            (next == Ok(card) || (next == Err(GameEnd::NoCard) && deals_nothing())) && !turn.output.has_on_grid(card);
        self.steps.push(Step { action, card, board: self.board, reply: turn.output });
        if is_refused && next.is_ok() {
            self.dealt.pop();
        }
        if is_refused { Err(GameEnd::Refused) } else { next }
    }

    /// Reads the card that `turn` deals, and adds it to the dealt cards.
    fn take_next_card(&mut self, turn: &Turn) -> Result<Card, GameEnd> {
        check_asks_for_a_move(turn)?;
        let card = self.run.wording.card_reader.card_to_play(&turn.output, &self.dealt).ok_or(GameEnd::NoCard)?;
        self.dealt.push(card);
        Ok(card)
    }

    fn place_last_card(&mut self, spot: Spot, card: Card) -> GameEnd {
        let turn = self.run.place_last(spot);
        let asks_on = self.run.asks_for_a_usual_move();
        let is_refused = turn.state == ProgramState::Waiting && self.is_last_card_refused(spot, card, &turn.output);
        self.board = self.board.with_card(spot, card).unwrap_or(self.board);
        self.steps.push(Step { action: Move::Place(spot), card, board: self.board, reply: turn.output });
        match turn.state {
            ProgramState::Waiting if is_refused => GameEnd::Refused,
            ProgramState::Waiting if asks_on => GameEnd::AsksOn,
            ProgramState::Waiting => GameEnd::Waits,
            state => GameEnd::Ended(state),
        }
    }

    /// Whether a program that waits after this `reply` has refused the last `spot`. It then refuses it again alike.
    fn is_last_card_refused(&mut self, spot: Spot, card: Card, reply: &Output) -> bool {
        if reply.has_on_grid(card) || self.run.wording.card_reader.surely_new_card(reply, &self.dealt).is_some() {
            return false;
        }
        let again = self.run.place(&spot.to_string(), true);
        again.asks_for_a_move() && reply.wording.starts_with(&again.output.wording)
    }

    /// Names one of the plan's taken spots twice in a row, if one is taken by now.
    fn try_taken_grid_spot(&mut self, card: Card) -> Result<(), GameEnd> {
        let Some(spots) = self.plan.taken_spots.as_mut().filter(|_| self.tried_spots < MAX_TAKEN_SPOTS_PER_GAME) else {
            return Ok(());
        };
        let Some(index) = spots.iter().position(|&spot| self.board.card(spot).is_some()) else { return Ok(()) };
        let spot = spots.remove(index);
        self.tried_spots += 1;
        for _ in 0..2 {
            let turn = self.run.place(&spot.to_string(), true);
            self.finish_try(spot, card, turn)?;
        }
        Ok(())
    }

    /// Tries a fifth discard, and returns whether the program offered one. Many programs only count their discards, so
    /// a taken discard spot is not tried any sooner.
    fn try_fifth_discard(&mut self, card: Card) -> Result<bool, GameEnd> {
        if !self.run.can_discard() {
            return Ok(false);
        }
        // The card picks the spot, so that each discard spot is tried in some game.
        let spots: Vec<_> = Spot::discards().collect();
        let spot = spots[card.suit() as usize];
        let turn = self.run.discard(spot);
        self.finish_try(spot, card, turn)?;
        Ok(true)
    }

    /// Writes down a try at the taken `spot`. The game goes on only if the program still has `card` in hand.
    fn finish_try(&mut self, spot: Spot, card: Card, turn: Turn) -> Result<(), GameEnd> {
        let asks = check_asks_for_a_move(&turn);
        let new_card = self.run.wording.card_reader.surely_new_card(&turn.output, &self.dealt);
        self.steps.push(Step { action: Move::TryTaken(spot), card, board: self.board, reply: turn.output });
        asks?;
        new_card.map_or(Ok(()), |new_card| Err(GameEnd::WentOn(new_card)))
    }
}

fn check_asks_for_a_move(turn: &Turn) -> Result<(), GameEnd> {
    match &turn.state {
        ProgramState::Waiting if turn.is_stuck => Err(GameEnd::Stuck),
        ProgramState::Waiting => Ok(()),
        state => Err(GameEnd::Ended(state.clone())),
    }
}
