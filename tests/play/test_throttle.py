from tests.table import Table


async def test_a_member_who_floods_is_slowed_and_nobody_else(tmp_path):
    async with Table(tmp_path / "stormcrow.db", rate_limit=3).opened() as table:
        card = (await table.ref("campaign start")).response
        for _ in range(2):
            assert not (await table.ref("weather next")).ephemeral
        await table.refused(table.ref("weather next"), "3 commands and presses a minute", "Try again in")
        await table.refused(table.referee.click(card, label="Dice"), "Slow down")
        assert not (await table.play("weather today")).ephemeral
        await table.env.advance_time(61)
        assert not (await table.ref("weather next")).ephemeral
