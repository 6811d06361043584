//! A [`Filter`] and an [`Order`] as SQL.

use rusqlite::types::Value;

use crate::history::storage::{Filter, Order, join_words};
use crate::wording::GameName;

/// The condition of `Summary::is_own_try`. The storage suite checks that the two agree.
const IS_OWN_TRY: &str =
    "iif(moves > finished, NOT (repeated AND started = played), helped AND NOT (coached AND started = played))";

/// Part of a query, and the values for its `?` parameters.
pub(super) struct Sql {
    pub(super) text: String,
    pub(super) parameters: Vec<Value>,
}

/// The `FROM` and `WHERE` clauses that select the games which match `filter`.
pub(super) fn from_and_where(filter: &Filter, order: Option<Order>) -> Sql {
    let Sql { text: conditions, parameters } = conditions(filter);
    Sql { text: format!("FROM games {} WHERE {conditions}", index_hint(filter, order)), parameters }
}

/// The condition that a row of `games` must meet to match `filter`.
pub(super) fn conditions(filter: &Filter) -> Sql {
    let mut conditions = vec!["1"];
    let mut parameters = Vec::new();
    let comparisons: [(_, Option<Value>); 6] = [
        ("bots = ?", filter.bots.map(|bots| bots.name().to_owned().into())),
        ("deal = ?", filter.deal.as_ref().map(|deal| deal.number().get().cast_signed().into())),
        ("deck = ?", filter.deal.as_ref().map(|deal| join_words(deal.stack().iter()).into())),
        ("started = ?", filter.started.map(|started| started.as_microsecond().into())),
        ("played <= ?", filter.played_until.map(|moment| moment.as_microsecond().into())),
        ("played > ?", filter.played_after.map(|moment| moment.as_microsecond().into())),
    ];
    for (condition, value) in comparisons {
        if let Some(value) = value {
            conditions.push(condition);
            parameters.push(value);
        }
    }
    // Each condition is written in the form that lets SQLite use an index.
    let flags = [
        (filter.game.map(|game| game == GameName::Solitaire), "bots IS NULL", "bots IS NOT NULL"),
        (filter.finished, "finished = 1", "NOT finished"),
        (filter.is_own_try, IS_OWN_TRY, &format!("NOT {IS_OWN_TRY}")),
        (filter.daily, "daily = 1", "daily = 0"),
        (filter.helped, "helped = 1", "helped = 0"),
        (filter.stacked, "deck != ''", "deck = ''"),
        (filter.repeat, "repeated = 1", "repeated = 0"),
        (
            filter.has_round_before_help,
            &format!("{} > 0", before_help("rounds")),
            &format!("{} = 0", before_help("rounds")),
        ),
    ];
    for (wanted, if_true, if_false) in flags {
        if let Some(wanted) = wanted {
            conditions.push(if wanted { if_true } else { if_false });
        }
    }
    Sql { text: conditions.join(" AND "), parameters }
}

/// An expression for the value that `column` had before the game's first help.
pub(super) fn before_help(column: &str) -> String {
    format!("iif(helped, {column}_before_help, {column})")
}

/// Tells SQLite which index to use. By itself it cannot know that a deal has few games, or that most games are solitaire.
fn index_hint(filter: &Filter, order: Option<Order>) -> &'static str {
    if filter.deal.is_some() {
        "INDEXED BY games_by_deal"
    } else if filter.finished == Some(false) {
        "INDEXED BY unfinished_games"
    } else if filter.daily == Some(true) {
        "INDEXED BY daily_games"
    } else if order == Some(Order::LastPlayed) {
        "INDEXED BY games_by_time"
    } else {
        ""
    }
}

/// What follows `ORDER BY` for this order.
pub(super) fn order_by(order: Order) -> &'static str {
    match order {
        Order::FirstStarted => "started, played, id",
        Order::LastPlayed => "played DESC, id DESC",
        Order::HighestScore => "score DESC, id",
    }
}
