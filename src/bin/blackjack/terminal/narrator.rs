//! Prints the events of a table game as they happen.
//!
//! Scripts look for the lines of the course protocol (`docs/table.md`), and also check that a line is absent. So no
//! other line that is printed during a game may look like one of them.

use std::io;
use std::time::Duration;

use blackjack::cards::Hand;
use blackjack::table::{Action, Actor, Bet, Event, Game, Seat};
use blackjack::wording::{self, Tense};

use super::console::Console;
use super::look::{BAD, FAINT, GOOD, NOTE, STRONG};
use super::table_screen;

/// The user always plays in the first seat.
const USER: Actor = Actor::Player(Seat::Player1);

/// The pause before the turn of a bot or the dealer, and before the results of a round.
const LONG_PAUSE: Duration = Duration::from_millis(800);
/// The pause before a bot or the dealer hits or holds.
const SHORT_PAUSE: Duration = Duration::from_millis(350);

/// Remembers which events of a table game have been printed, so that each is printed once.
#[derive(Default)]
pub struct Narrator {
    round: u64,
    /// How many events of `round` have been printed.
    events_printed: usize,
}

impl Narrator {
    /// Prints the events of the current round that have happened since the last call.
    pub fn print_new_events(&mut self, console: &mut Console, game: &Game) -> io::Result<()> {
        if self.round != game.round() {
            *self = Self { round: game.round(), events_printed: 0 };
        }
        for event in game.events().into_iter().skip(self.events_printed) {
            print_event(console, game, event)?;
            self.events_printed += 1;
        }
        Ok(())
    }
}

/// Prints one event of the current round. Short pauses let a person follow what the bots and the dealer do.
fn print_event(console: &mut Console, game: &Game, event: Event) -> io::Result<()> {
    let look = console.look;
    let round = game.round();
    match event {
        Event::TurnStarted(actor) => print_start_of_turn(console, game, actor),
        Event::Bet(seat, bet) => console.print_line(format!("{seat} bet {bet}")),
        Event::Targeted(seat, _) => {
            let reason = wording::why_targeted(game, seat, Tense::Present);
            console.print_line(look.paint(NOTE, format!("The dealer hunts {seat}: {reason}.")))?;
            console.print_line(look.paint(NOTE, wording::dealer_plan(game, seat, Tense::Present)))
        }
        Event::Shuffled => console.print_line(look.paint(FAINT, "The deck ran out, and the used cards were shuffled.")),
        Event::Dealt(actor, hand) => {
            if !look.can_draw {
                console.print_line(format!("Cards: {hand}"))?;
            } else if actor == USER {
                console.print_lines(table_screen::drawn_hand(look, &hand))?;
            }
            console.print_line(format!("Round {round}: {actor}'s score is: {}", hand.total()))
        }
        Event::Decided(actor, number, action) => {
            if actor != USER {
                console.pause(SHORT_PAUSE);
            }
            let action = if action == Action::Hit { "HIT" } else { "HOLD" };
            console.print_line(format!("Round {round}: {actor} #{number} {action}"))
        }
        Event::TurnEnded(actor, hand) => print_end_of_turn(console, actor, &hand),
        Event::Settled => print_round_results(console, game),
        _ => Ok(()),
    }
}

/// Prints whose turn begins. In the user's own turn, it also says whom the dealer will hunt.
fn print_start_of_turn(console: &mut Console, game: &Game, actor: Actor) -> io::Result<()> {
    if actor != USER {
        console.pause(LONG_PAUSE);
    }
    console.print_line("")?;
    console.print_line(console.look.paint(STRONG, format!("Round {}: {actor} is playing", game.round())))?;
    if actor == USER {
        console.print_line(console.look.paint(NOTE, expected_target_sentence(game)))?;
    }
    Ok(())
}

/// The sentence that says whom the dealer will hunt, as far as that is known before the bets.
fn expected_target_sentence(game: &Game) -> String {
    match game.target_before_bets() {
        Some(seat) => format!("The dealer will hunt {seat}: {}.", wording::why_targeted(game, seat, Tense::Present)),
        None => format!("The dealer will hunt the {}. Bets are {} to {} chips.", game.hunt(), Bet::MIN, Bet::MAX),
    }
}

/// Draws the final hand of a bot or the dealer, at a terminal. For anyone, it announces a blackjack, a bust or 21.
fn print_end_of_turn(console: &mut Console, actor: Actor, hand: &Hand) -> io::Result<()> {
    let look = console.look;
    if look.can_draw && actor != USER {
        console.print_lines(table_screen::drawn_hand(look, hand))?;
    }
    if hand.is_blackjack() {
        console.print_line(look.paint(GOOD, "Black Jack! :D"))?;
    } else if hand.is_bust() {
        console.print_line(look.paint(BAD, "Busted! :("))?;
    } else if hand.total() == 21 {
        console.print_line(look.paint(GOOD, "21! :)"))?;
    }
    Ok(())
}

/// Prints the table of a finished round, and then how many chips each player won or lost.
fn print_round_results(console: &mut Console, game: &Game) -> io::Result<()> {
    let look = console.look;
    console.pause(LONG_PAUSE);
    console.print_lines(table_screen::round_table(look, game))?;
    for seat in Seat::ALL {
        let chips = game.standing(seat).last_round();
        let style = if chips > 0 { GOOD } else { BAD };
        let verb = if chips > 0 { "won" } else { "lost" };
        console
            .print_line(look.paint(style, format!("Round {}: {seat} {verb} {} chips", game.round(), chips.abs())))?;
    }
    Ok(())
}
