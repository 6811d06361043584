//! What is stored as rows, and filters as SQL.

use blackjack::cards::Deal;
use blackjack::game_name::GameName;
use blackjack::play::storage::{Drill, Filter, Findings, Order};
use blackjack::play::{Help, Kind, Outcome, Summary};
use jiff::Timestamp;
use rusqlite::Row;
use rusqlite::types::Value;

/// The columns of a summary, in the order of [`values`].
pub(super) const COLUMNS: &str = "bots, deal, deck, started, daily, played, repeated, helped, coached, moves, \
                                  finished, score, rounds, won, score_before_help, rounds_before_help, won_before_help";
/// How many of them, from the first, are fixed when a game begins.
pub(super) const FIXED: usize = 5;

pub(super) fn values(game: &Summary) -> [Value; 17] {
    let (Outcome { finished, score, rounds, won }, help) = (game.outcome, game.help.unwrap_or_default());
    [
        game.kind.bots().map(|bots| bots.name().to_owned()).into(),
        game.deal.number().get().cast_signed().into(),
        deck(&game.deal).into(),
        game.started.as_microsecond().into(),
        game.daily.into(),
        game.played.as_microsecond().into(),
        game.repeat.into(),
        game.is_helped().into(),
        help.coached.into(),
        (game.moves as i64).into(),
        finished.into(),
        score.into(),
        rounds.into(),
        won.into(),
        help.before.score.into(),
        help.before.rounds.into(),
        help.before.won.into(),
    ]
}

/// `None` if the row holds what no game can.
pub(super) fn summary(row: &Row<'_>) -> Option<Summary> {
    let (number, flag) =
        (|column: usize| row.get::<_, i64>(column).ok(), |column: usize| row.get::<_, bool>(column).ok());
    let moment = |column| Timestamp::from_microsecond(number(column)?).ok();
    let outcome = |finished, first| {
        Some(Outcome { finished, score: number(first)?, rounds: number(first + 1)?, won: number(first + 2)? })
    };
    let (bots, deal, deck): (Option<String>, i64, String) = row.try_into().ok()?;
    let stack = deck.split_whitespace().map(str::parse).collect::<Result<_, _>>().ok()?;
    let help = Help { before: outcome(false, 14)?, coached: flag(8)? };
    Some(Summary {
        kind: Kind::beside(bots.map(|name| name.parse()).transpose().ok()?),
        deal: Deal::stacked(deal.cast_unsigned().try_into().ok()?, stack).ok()?,
        started: moment(3)?,
        daily: flag(4)?,
        played: moment(5)?,
        repeat: flag(6)?,
        help: flag(7)?.then_some(help),
        moves: number(9)?.try_into().ok()?,
        outcome: outcome(flag(10)?, 11)?,
    })
}

/// `None` if the row holds what no findings can. They are then worked out again.
pub(super) fn findings(row: &Row<'_>) -> Option<(Timestamp, Findings)> {
    let (played, game, coach, lost, mistakes) = row.try_into().ok()?;
    Some((Timestamp::from_microsecond(played).ok()?, Findings { game, coach, lost, mistakes }))
}

/// `None` if the row holds what no drill can.
pub(super) fn drill(row: &Row<'_>) -> Option<Drill> {
    let (position, pattern, streak, due): (_, _, _, Option<i64>) = row.try_into().ok()?;
    Some(Drill { position, pattern, streak, due: due.map(Timestamp::from_microsecond).transpose().ok()? })
}

fn deck(deal: &Deal) -> String {
    deal.stack().iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

/// The part of `column` that came before any help.
pub(super) fn unaided(column: &str) -> String {
    format!("iif(helped, {column}_before_help, {column})")
}

/// The `FROM` and `WHERE` of a query, and their parameters.
pub(super) fn selection(filter: &Filter, order: Option<Order>) -> (String, Vec<Value>) {
    let (conditions, parameters) = conditions(filter);
    (format!("FROM games {} WHERE {conditions}", index(filter, order)), parameters)
}

/// What a row of `games` must be like, and the parameters of that.
pub(super) fn conditions(filter: &Filter) -> (String, Vec<Value>) {
    let (mut conditions, mut parameters) = (vec!["1".to_owned()], Vec::new());
    let mut compare = |condition: &str, value: Option<Value>| {
        conditions.extend(value.is_some().then(|| condition.to_owned()));
        parameters.extend(value);
    };
    compare("bots = ?", filter.bots.map(|bots| bots.name().to_owned().into()));
    compare("deal = ?", filter.deal.as_ref().map(|deal| deal.number().get().cast_signed().into()));
    compare("deck = ?", filter.deal.as_ref().map(|deal| deck(deal).into()));
    compare("started = ?", filter.started.map(|started| started.as_microsecond().into()));
    let rounds = unaided("rounds");
    // Each is worded so that an index can serve it.
    let either = [
        (filter.game.map(|game| game == GameName::Solitaire), "bots IS NULL", "bots IS NOT NULL"),
        (filter.finished, "finished = 1", "NOT finished"),
        (filter.daily, "daily = 1", "daily = 0"),
        (filter.helped, "helped = 1", "helped = 0"),
        (filter.stacked, "deck != ''", "deck = ''"),
        (filter.repeat, "repeated = 1", "repeated = 0"),
        (filter.unaided_round, &format!("{rounds} > 0"), &format!("{rounds} = 0")),
    ];
    conditions.extend(either.into_iter().filter_map(|(wanted, yes, no)| Some(if wanted? { yes } else { no }.into())));
    (conditions.join(" AND "), parameters)
}

/// Without statistics SQLite cannot know that a deal has few games, and most games are solitaire.
fn index(filter: &Filter, order: Option<Order>) -> &'static str {
    match order {
        _ if filter.deal.is_some() => "INDEXED BY games_by_deal",
        _ if filter.finished == Some(false) => "INDEXED BY unfinished_games",
        Some(Order::LastPlayed) => "INDEXED BY games_by_time",
        _ => "",
    }
}

pub(super) fn ordering(order: Order) -> &'static str {
    match order {
        Order::FirstStarted => "started, id",
        Order::LastPlayed => "played DESC, id DESC",
        Order::HighestScore => "score DESC, id",
    }
}
