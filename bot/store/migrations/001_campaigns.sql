-- Ids are never reused, so a deleted campaign's buttons cannot act on a later one.
CREATE TABLE campaigns (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    channel_id INTEGER NOT NULL UNIQUE,
    guild_id INTEGER,
    referees TEXT NOT NULL,
    last_change INTEGER NOT NULL DEFAULT 0,
    game TEXT NOT NULL
);
CREATE INDEX campaigns_by_guild ON campaigns (guild_id);

CREATE TABLE days (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    number INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (campaign_id, number)
) WITHOUT ROWID;

-- What undo puts back, and the message that it then withdraws.
CREATE TABLE changes (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    number INTEGER NOT NULL,
    game TEXT NOT NULL,
    body TEXT NOT NULL,
    channel_id INTEGER,
    message_id INTEGER,
    PRIMARY KEY (campaign_id, number)
) WITHOUT ROWID;

-- Times are Unix seconds. `wake` is when to look at the row again, and is null while it is off or paused.
CREATE TABLE schedules (
    campaign_id INTEGER PRIMARY KEY REFERENCES campaigns ON DELETE CASCADE,
    wake INTEGER,
    body TEXT NOT NULL
);
CREATE INDEX schedules_by_wake ON schedules (wake) WHERE wake IS NOT NULL;

CREATE TABLE outbox (
    id INTEGER PRIMARY KEY,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    nonce TEXT NOT NULL UNIQUE,
    first_day INTEGER NOT NULL,
    last_day INTEGER NOT NULL,
    change INTEGER,
    attempts INTEGER NOT NULL DEFAULT 0,
    first_tried INTEGER,
    send_at INTEGER
);
CREATE INDEX outbox_by_campaign ON outbox (campaign_id);
CREATE INDEX outbox_by_time ON outbox (send_at) WHERE send_at IS NOT NULL;

-- An export that waits for the referee to confirm its import.
CREATE TABLE uploads (
    campaign_id INTEGER PRIMARY KEY REFERENCES campaigns ON DELETE CASCADE,
    token TEXT NOT NULL,
    expires INTEGER NOT NULL,
    content BLOB NOT NULL
);
