"""The peers are not installed for the tests, so these run the benchmark's client against Turnkeeper alone."""

import pytest

from loadtests.benchmark import measures, play, report, servers


async def test_a_run_counts_only_if_every_command_is_stored_and_heard():
    def refused(room):
        return room.clients[1], "attack", {"attacker": room.monsters[0], "target": room.heroes[0], "attack": "Sword"}

    with servers.running(servers.OURS) as server:
        async with play.seated(server, 2) as tables:
            before = server.entries()
            figures = await tables.measure(play.attack, 0.2)
            assert figures["commands"] == server.entries() - before >= 2
            with pytest.raises(RuntimeError, match="is not yours"):
                await tables.measure(refused, 0.01)


def test_a_target_is_held_against_the_best_peers_median():
    rounds = {"Turnkeeper": [190, 200, 900], "Colyseus": [100, 199, 300], "Socket.IO": [250], "python-socketio": [1000]}
    results = {"attack": {name: [{"server µs": each} for each in values] for name, values in rounds.items()}}
    assert list(report.verdicts(results)) == [
        "MISSED attack: 200.00 server µs, against 199.00 for the best Node peer",
        "met    attack: 200.00 server µs, against 200.00 for a fifth of python-socketio",
    ]


async def test_the_floors_are_measured_in_the_same_rounds_as_the_server():
    plan = measures.Plan(rooms=2, rounds=1, seconds=0.2, warm_up=0, rate=200)
    rows = {(row, name): figures async for row, name, figures in measures.speed([servers.OURS, servers.FLOOR], plan)}
    assert len(rows) == 6
    assert rows["chat line", servers.FLOOR]["commands"] >= 2
    assert rows["attack on the engine alone", servers.OURS]["rules µs"] > 0
