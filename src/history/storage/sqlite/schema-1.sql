PRAGMA application_id = 1112296018; -- "BLJR"

CREATE TABLE games (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    bots     TEXT,             -- NULL in solitaire
    deal     INTEGER NOT NULL,
    deck     TEXT NOT NULL,    -- the stacked cards, if any
    started  INTEGER NOT NULL, -- microseconds since 1970
    played   INTEGER NOT NULL, -- the same, at the latest move
    daily    INTEGER NOT NULL, -- whether it was that day's deal
    repeated INTEGER NOT NULL, -- whether this game had been played on this deal before
    helped   INTEGER NOT NULL DEFAULT 0,
    coached  INTEGER NOT NULL DEFAULT 0,
    -- The rest sums up the game's steps, so that lists and scores need no replay.
    moves    INTEGER NOT NULL DEFAULT 0,
    finished INTEGER NOT NULL DEFAULT 0,
    score    INTEGER NOT NULL DEFAULT 0,
    rounds   INTEGER NOT NULL DEFAULT 0,
    won      INTEGER NOT NULL DEFAULT 0
) STRICT;

-- A row for each save, so that a move costs the same however long its game is.
CREATE TABLE steps (
    game      INTEGER NOT NULL REFERENCES games,
    last_move INTEGER NOT NULL, -- the game's number of moves after these
    moves     TEXT NOT NULL,
    cards     TEXT NOT NULL,
    PRIMARY KEY (game, last_move)
) STRICT, WITHOUT ROWID;

CREATE INDEX games_by_deal ON games (deal);
CREATE INDEX games_by_time ON games (played);
CREATE INDEX unfinished_games ON games (played) WHERE NOT finished;
CREATE INDEX daily_games ON games (deal) WHERE daily AND finished;
CREATE INDEX ranked_games ON games (bots, finished, score, rounds, won) WHERE NOT helped AND NOT repeated AND deck = '';
