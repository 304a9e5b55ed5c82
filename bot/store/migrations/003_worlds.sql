-- Custom climates and calendars, under the hash of their text, which is how a game refers to them.
CREATE TABLE documents (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    digest TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (campaign_id, digest)
);

-- `anchor` is a day number, or "month/day" for a yearly note.
CREATE TABLE notes (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    anchor TEXT NOT NULL,
    id TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (campaign_id, anchor, id)
) WITHOUT ROWID;
