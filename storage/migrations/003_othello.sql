-- Othello's opening book, and the games waiting to be studied for it. Neither names anyone.

CREATE TABLE othello_book (
    position   BLOB PRIMARY KEY,
    entry      TEXT NOT NULL,
    -- The id of the last studied game that reached it. The stalest go when the book is full.
    reached_by INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX othello_book_by_age ON othello_book (reached_by);

CREATE TABLE othello_homework (
    id     INTEGER PRIMARY KEY AUTOINCREMENT,
    moves  TEXT NOT NULL,
    -- The top level's defeats are studied first, and dropped last.
    urgent INTEGER NOT NULL
);
