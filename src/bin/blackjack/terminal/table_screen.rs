//! Telling a table game as it happens.
//!
//! Scripts match the lines of the course protocol (`docs/table.md`), and also check that they are
//! absent, so nothing else here may read like one of them.

use std::io;

use blackjack::cards::{Hand, Unseen};
use blackjack::table::{Action, Actor, Bet, Event, Game, Position, Seat};

use super::console::Console;
use super::look::{BAD, FAINT, GOOD, Look, NOTE, STRONG, side_by_side};
use blackjack::wording::{self, Tense, capitalized, count, signed};

const PERSON: Actor = Actor::Player(Seat::Player1);

/// Tells each event of a game once.
#[derive(Default)]
pub struct Narrator {
    round: u64,
    told: usize,
}

impl Narrator {
    pub fn tell_new_events(&mut self, console: &mut Console, game: &Game) -> io::Result<()> {
        if self.round != game.round() {
            *self = Self { round: game.round(), told: 0 };
        }
        for event in game.events().into_iter().skip(self.told) {
            tell(console, game, event)?;
            self.told += 1;
        }
        Ok(())
    }
}

fn tell(console: &mut Console, game: &Game, event: Event) -> io::Result<()> {
    let (look, round) = (console.look, game.round());
    match event {
        Event::TurnStarted(actor) => {
            console.pause(if actor == PERSON { 0 } else { 800 });
            console.say("")?;
            console.say(look.paint(STRONG, format!("Round {round}: {actor} is playing")))?;
            console.say_all((actor == PERSON).then(|| look.paint(NOTE, outlook(game))))
        }
        Event::Bet(seat, bet) => console.say(format!("{seat} bet {bet}")),
        Event::Targeted(seat, _) => {
            console.say(look.paint(
                NOTE,
                format!("The dealer hunts {seat}: {}.", wording::why_targeted(game, seat, Tense::Present)),
            ))?;
            console.say(look.paint(NOTE, wording::dealer_plan(game, seat, Tense::Present)))
        }
        Event::Shuffled => console.say(look.paint(FAINT, "The deck ran out, and the used cards were shuffled.")),
        Event::Dealt(actor, hand) => {
            if !look.drawn {
                console.say(format!("Cards: {hand}"))?;
            } else if actor == PERSON {
                console.say_all(picture(look, &hand))?;
            }
            console.say(format!("Round {round}: {actor}'s score is: {}", hand.total()))
        }
        Event::Decided(actor, number, action) => {
            console.pause(if actor == PERSON { 0 } else { 350 });
            console
                .say(format!("Round {round}: {actor} #{number} {}", if action == Action::Hit { "HIT" } else { "HOLD" }))
        }
        Event::TurnEnded(actor, hand) => {
            if look.drawn && actor != PERSON {
                console.say_all(picture(look, &hand))?;
            }
            console.say_all(match hand.total() {
                _ if hand.is_blackjack() => Some(look.paint(GOOD, "Black Jack! :D")),
                _ if hand.is_bust() => Some(look.paint(BAD, "Busted! :(")),
                21 => Some(look.paint(GOOD, "21! :)")),
                _ => None,
            })
        }
        Event::Settled => {
            console.pause(800);
            console.say_all(recap(look, game))?;
            console.say_all(Seat::ALL.map(|seat| {
                let chips = game.standing(seat).last_round();
                let (style, verb) = if chips > 0 { (GOOD, "won") } else { (BAD, "lost") };
                look.paint(style, format!("Round {round}: {seat} {verb} {} chips", chips.abs()))
            }))
        }
        _ => Ok(()),
    }
}

/// Whom the dealer will hunt, as far as that is known before the bets.
fn outlook(game: &Game) -> String {
    match game.target_before_bets() {
        Some(seat) => {
            format!("The dealer will hunt {seat}: {}.", wording::why_targeted(game, seat, Tense::Present))
        }
        None => format!("The dealer will hunt the {}. Bets are {} to {} chips.", game.hunt(), Bet::MIN, Bet::MAX),
    }
}

/// The cards left in the deck, by value.
pub fn deck(unseen: Unseen) -> [String; 3] {
    let counts = wording::unseen_counts(unseen);
    let (values, cards): (String, String) =
        counts.iter().map(|(value, cards)| (format!("{value:>5}"), format!("{cards:>5}"))).unzip();
    [format!("{} left in the deck, with pictures among the tens:", count(unseen.total(), "card")), values, cards]
}

/// Everyone's net wins before the round.
pub fn net_wins(position: &Position) -> String {
    let all = Seat::ALL.map(|seat| format!("{seat} {}", signed(position.player(seat).net_wins())));
    format!("Net wins: {}.", all.join(", "))
}

/// The person's cards and bet, once they have them.
pub fn hand_in_play(position: &Position) -> Option<String> {
    let me = position.player(Seat::Player1);
    me.bet().map(|bet| format!("{} is {}, with a bet of {bet}.", me.hand(), wording::total(me.hand())))
}

fn picture(look: Look, hand: &Hand) -> Vec<String> {
    let card = |&card: &blackjack::cards::Card| {
        let faces = [format!("{:<4}", card.rank()), format!("{:>3} ", look.suit(card.suit()))];
        look.framed(&faces.map(|face| look.suited(card, face)))
    };
    hand.cards().chunks(13).flat_map(|row| side_by_side(&row.iter().map(card).collect::<Vec<_>>())).collect()
}

fn recap(look: Look, game: &Game) -> Vec<String> {
    let row = |name: &str, cards: &str, total: &str, [bet, net, chips]: [&str; 3], mark: &str| {
        format!("  {name:<8} {cards} {total:<10}{bet:>5}{net:>10}{chips:>9}  {mark}")
    };
    let heading = row("Seat", &format!("{:<23}", "Hand"), "Total", ["Bet", "Net wins", "Balance"], "");
    let mut lines = vec![String::new(), look.paint(STRONG, heading.trim_end())];
    for actor in Actor::ALL {
        let (hand, mut figures, mut mark) = (game.hand(actor), [const { String::new() }; 3], String::new());
        if let Actor::Player(seat) = actor {
            let standing = game.standing(seat);
            figures = [standing.last_round().abs().to_string(), signed(standing.net_wins()), signed(standing.chips())];
            if game.target() == Some(seat) {
                mark = look.paint(NOTE, "< target");
            }
        }
        let figures = figures.each_ref().map(String::as_str);
        lines.push(row(&actor.to_string(), &look.cards(hand.cards(), 23), &wording::total(&hand), figures, &mark));
    }
    lines.push(String::new());
    let why = |seat: Seat| wording::why_settled(&game.hand(seat.into()), &game.hand(Actor::Dealer));
    lines.extend(Seat::ALL.map(|seat| format!("  {:<9}{}.", format!("{seat}:"), capitalized(why(seat)))));
    lines.push(String::new());
    lines
}

pub fn summary(look: Look, game: &Game) -> Vec<String> {
    let standings = Seat::ALL.map(|seat| (seat, game.standing(seat)));
    let rounds = standings[0].1.won() + standings[0].1.lost();
    let balances = standings.map(|(seat, standing)| format!("{seat} {}", signed(standing.chips())));
    let mut lines = vec![String::new(), look.paint(STRONG, format!("Summary after {}", count(rounds, "round")))];
    lines.push(format!("Balances: {}", balances.join(", ")));
    lines.extend(standings.map(|(seat, s)| format!("{seat} won {} times and lost {} times", s.won(), s.lost())));
    lines
}
