-- What a review found in a finished game. A row can always be worked out again.
CREATE TABLE findings (
    coach    INTEGER NOT NULL, -- the version of the coach that judged
    game     INTEGER NOT NULL REFERENCES games,
    lost     INTEGER NOT NULL, -- hundredths of a point
    mistakes TEXT NOT NULL,
    PRIMARY KEY (coach, game)
) STRICT, WITHOUT ROWID;

CREATE TABLE drills (
    position TEXT PRIMARY KEY,
    pattern  TEXT NOT NULL,
    streak   INTEGER NOT NULL, -- right answers since the last wrong one
    due      INTEGER           -- microseconds since 1970; NULL once it has been learnt
) STRICT, WITHOUT ROWID;
