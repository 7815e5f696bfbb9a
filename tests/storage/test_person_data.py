"""A person's data is exported and erased a few games at a time, and whole."""

import pytest

from storage.tables import privacy
from tests.databases import contents, everything

ZED, BOB = 900_000_000_000_000_001, 900_000_000_000_000_002
SERVER, CHANNEL = 800_000_000_000_000_001, 700_000_000_000_000_001
DIRECT, LIVE, NOT_ZEDS = 3, 6, 8


@pytest.fixture(autouse=True)
def small_parts(monkeypatch):
    monkeypatch.setattr(privacy, "_GAMES_AT_A_TIME", 2)


def add_game(db, game, server, *people):
    """Each person makes two moves, which are named for them."""
    db.run(
        "INSERT INTO games (id, kind, rules_version, options, server_id, home_id, channel_id,"
        " opened_at, ended_at) VALUES (?1, 'noughts', 1, '{}', ?2, ?3, ?3, 10, 20)",
        game,
        server,
        CHANNEL,
    )
    for number, (user_id, name) in enumerate(people):
        db.run(
            "INSERT INTO participants (game_id, number, name, user_id) VALUES (?, ?, ?, ?)",
            *(game, number, name, user_id),
        )
        db.run(
            "INSERT INTO results (game_id, participant, server_id, user_id, kind, verdict)"
            " VALUES (?, ?, ?, ?, 'noughts', 'drew')",
            *(game, number, server, user_id),
        )
        db.run_many(
            "INSERT INTO events VALUES (?, ?, ?, 0, ?, ?)",
            [
                (game, 10 + number, "move", number, f"{name[0]}{game}a"),
                (game, 20 + number, "move", number, f"{name[0]}{game}b"),
                (game, 30 + number, "leave", number, "99"),
            ],
        )


def history(db):
    zed, bob = (ZED, "Zed"), (BOB, "Bob")
    for game in range(1, 9):
        people = {DIRECT: [zed], NOT_ZEDS: [bob]}.get(game, [bob, zed])
        add_game(db, game, 0 if game == DIRECT else SERVER, *people)
    add_game(db, 9, 0, bob)
    db.run("INSERT INTO deadlines (game_id, kind, due_at) VALUES (?, 'late', 0)", LIVE)
    db.run_many("INSERT INTO people VALUES (?, '{}')", [(ZED,), (BOB,)])


async def test_the_export_has_every_game_once_and_nothing_of_anyone_else(store):
    await store.write(history)
    data = await privacy.export_person(store, ZED)
    numbers = list("1234567")
    assert [game["id"] for game in data["games"]] == numbers
    for table in ("participants", "results"):
        assert [row["game_id"] for row in data[table]] == numbers
    assert [game["your_moves"] for game in data["games"]] == [f"Z{n}a, Z{n}b" for n in numbers]
    assert {game["your_other_events"] for game in data["games"]} == {"leave 99"}
    assert data["people"] == [{"user_id": str(ZED), "settings": "{}"}]
    assert "Bob" not in str(data) and str(BOB) not in str(data)


async def test_ids_are_text_and_other_numbers_stay_numbers(store):
    await store.write(history)
    await store.write(lambda db: db.run("DELETE FROM events"))
    await store.write(
        lambda db: db.run(
            "INSERT INTO group_tables (server_id, user_id, text, labels, hint, private,"
            " submitted_at) VALUES (?, ?, '', '', 0, 0, 0)",
            *(-SERVER, ZED),
        )
    )
    data = await privacy.export_person(store, ZED)
    assert data["games"][0] == {
        "id": "1",
        "kind": "noughts",
        "options": "{}",
        "server_id": "800000000000000001",
        "channel_id": "700000000000000001",
        "message_id": None,
        "clock_seconds": 300,
        "clock_is_total": 0,
        "opened_at": 10,
        "ended_at": 20,
        "your_moves": None,
        "your_other_events": None,
    }
    (table,) = data["group_tables"]
    assert (table["server_id"], table["interaction_id"]) == ("-800000000000000001", None)
    values = [value for rows in data.values() for row in rows for value in row.values()]
    assert all(abs(value) < 2**53 for value in values if isinstance(value, int))


async def test_no_read_of_an_export_takes_more_than_a_few_games(store, monkeypatch):
    def watched(db, tables, user_id, game_ids):
        sizes.append(len(game_ids))
        return export_games(db, tables, user_id, game_ids)

    export_games, sizes = privacy._export_games, []
    monkeypatch.setattr(privacy, "_export_games", watched)
    await store.write(history)
    await privacy.export_person(store, ZED)
    assert sizes == [2, 2, 2, 1]


def test_ended_games_go_a_few_at_a_time_and_a_live_one_is_left(db):
    history(db)
    steps = []
    for _ in range(4):
        done = privacy.erase_some_of_person(db, ZED)
        steps.append((done, len(privacy.games_of(db, ZED))))
    assert steps == [(False, 5), (False, 3), (False, 1), (True, 1)]
    assert db.column("SELECT game_id FROM results WHERE user_id = ?", ZED) == [LIVE]


@pytest.mark.parametrize("parts_first", [0, 1, 4])
def test_erasure_leaves_the_same_however_much_was_done_in_parts(db, parts_first):
    history(db)
    before = contents(db)
    privacy.begin_erasure(db, ZED)
    for _ in range(parts_first):
        privacy.erase_some_of_person(db, ZED)
    assert privacy.unfinished_erasures(db) == [ZED]
    privacy.forget_person(db, ZED)

    assert "Zed" not in everything(db) and str(ZED) not in everything(db)
    after = contents(db)
    assert after["games"] == [row for row in before["games"] if row[0] != DIRECT]
    assert after["events"] == [row for row in before["events"] if row[0] != DIRECT]
    for table in ("results", "people"):
        assert after[table] == [row for row in before[table] if BOB in row]
    names = db.column("SELECT name FROM participants WHERE game_id = 1 ORDER BY number")
    assert names == ["Bob", "A former player"]


def test_the_host_is_told_who_an_id_is(db):
    history(db)
    db.run("UPDATE participants SET name = 'Zeddy' WHERE game_id = 7 AND user_id = ?", ZED)
    db.run("INSERT INTO people VALUES (5, '{}')")
    assert privacy.last_name_of(db, ZED) == "Zeddy"
    assert [privacy.holds_anything_on(db, one) for one in (ZED, 5, 6)] == [True, True, False]


def test_a_server_goes_a_few_games_at_a_time_and_takes_no_other_with_it(db):
    history(db)
    db.run_many("INSERT INTO servers (server_id) VALUES (?)", [(SERVER,), (5,)])
    steps = []
    for _ in range(4):
        done = privacy.erase_some_of_server(db, SERVER)
        steps.append((done, db.value("SELECT count(*) FROM games")))
    assert steps == [(False, 7), (False, 5), (False, 3), (True, 2)]
    assert str(SERVER) not in everything(db)
    assert db.column("SELECT server_id FROM servers") == [5]
