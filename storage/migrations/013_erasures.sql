-- People whose erasure has begun. It takes many transactions, and the last deletes this row, so
-- one that a kill interrupts is finished after the next start.

CREATE TABLE erasures (
    user_id INTEGER PRIMARY KEY
);
