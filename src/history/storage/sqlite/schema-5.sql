-- The friend's result that a game is compared with, as the query of its link. NULL if there is none.
ALTER TABLE games ADD COLUMN challenge TEXT;
-- How many table rounds the person set out to play. NULL if the game had no fixed length.
ALTER TABLE games ADD COLUMN planned_rounds INTEGER;

-- The streaks need every finished daily game.
CREATE INDEX daily_games ON games (started) WHERE daily = 1;
