"""The text of custom climates and calendars, and exports that wait to be confirmed."""

from hashlib import sha256

from bot.store.database import Db


def digest_of(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:32]


def put(db: Db, campaign_id: int, text: str) -> str:
    """Also drops the campaign's documents that neither its game nor any undo refers to."""
    db.execute(
        "DELETE FROM documents WHERE campaign_id = ?1 AND NOT EXISTS (SELECT 1 FROM "
        "(SELECT game FROM campaigns WHERE id = ?1 UNION ALL SELECT game FROM changes WHERE "
        "campaign_id = ?1) "
        "WHERE instr(game, digest))",
        (campaign_id,),
    )
    digest = digest_of(text)
    db.execute("INSERT OR IGNORE INTO documents VALUES (?, ?, ?)", (campaign_id, digest, text))
    return digest


def get(db: Db, campaign_id: int, digest: str) -> str:
    query = "SELECT body FROM documents WHERE campaign_id = ? AND digest = ?"
    return str(db.execute(query, (campaign_id, digest)).fetchone()[0])


def hold_upload(db: Db, campaign_id: int, token: str, expires: int, content: bytes) -> None:
    db.execute("INSERT OR REPLACE INTO uploads VALUES (?, ?, ?, ?)", (campaign_id, token, expires, content))


def upload(db: Db, campaign_id: int, token: str) -> bytes | None:
    query = "SELECT content FROM uploads WHERE campaign_id = ? AND token = ?"
    found = db.execute(query, (campaign_id, token)).fetchone()
    return bytes(found[0]) if found else None


def drop_expired_uploads(db: Db, now: int) -> None:
    db.execute("DELETE FROM uploads WHERE expires <= ?", (now,))
