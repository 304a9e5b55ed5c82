CREATE TABLE parties (
    campaign_id INTEGER PRIMARY KEY REFERENCES campaigns ON DELETE CASCADE,
    body TEXT NOT NULL
);

CREATE TABLE scenes (
    id INTEGER PRIMARY KEY,
    campaign_id INTEGER REFERENCES campaigns ON DELETE CASCADE,
    guild_id INTEGER,
    channel_id INTEGER NOT NULL,
    owner INTEGER NOT NULL,
    status TEXT NOT NULL CHECK (status IN ('live', 'prepared', 'sealed', 'over')),
    message_id INTEGER,
    touched INTEGER NOT NULL,
    expires INTEGER,
    step INTEGER NOT NULL,
    play TEXT NOT NULL,
    -- Rises with each scene of a channel; ids are random, so that a gap betrays no secret one.
    serial INTEGER NOT NULL
);
CREATE UNIQUE INDEX one_live_scene ON scenes (channel_id) WHERE status = 'live';
CREATE INDEX scenes_by_channel ON scenes (channel_id, serial);
CREATE INDEX scenes_by_campaign ON scenes (campaign_id);
CREATE INDEX scenes_by_expiry ON scenes (expires) WHERE expires IS NOT NULL;

CREATE TABLE scene_steps (
    scene_id INTEGER NOT NULL REFERENCES scenes ON DELETE CASCADE,
    step INTEGER NOT NULL,
    play TEXT NOT NULL,
    PRIMARY KEY (scene_id, step)
);
