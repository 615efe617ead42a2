from loadtests.run import measure


def test_the_load_tests_tables_play_without_a_refusal():
    assert measure("Fight", rooms=3, seconds=1, rate=100)["commands a second"] > 0
