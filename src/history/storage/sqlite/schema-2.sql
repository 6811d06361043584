-- How a helped table game stood at its first help. Schema 1 did not note it, so no round of its helped games counts.
ALTER TABLE games ADD COLUMN score_before_help  INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN rounds_before_help INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN won_before_help    INTEGER NOT NULL DEFAULT 0;

DROP INDEX daily_games;
DROP INDEX games_by_deal;
CREATE INDEX games_by_deal ON games (deal, started);

-- It has all that totals need, and no opinion on what is ranked.
DROP INDEX ranked_games;
CREATE INDEX games_by_result ON games (
    bots, repeated, deck, helped, finished, score, rounds, won, score_before_help, rounds_before_help, won_before_help
);
