-- The lessons that the person has completed.
CREATE TABLE lessons (name TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
