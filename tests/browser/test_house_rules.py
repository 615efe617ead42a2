"""The house-rule editor changes a GM's TOML only where it must."""

import tomllib

from playwright.async_api import expect

from .controls import menu, press
from .stage import LAPTOP

REWRITE = """async (cases) => {
    const { rewritten } = await import("/app/state/house-rules.js");
    return cases.map((each) => rewritten(...each));
}"""
BOOK = {"a": {"n": 1, "s": "x", "t": {"p": {"m": 1, "k": 1}, "q r": {"m": 2}}, "rows": [{"low": 1}]}, "b": {"n": 1}}
# The text, what the editor sets (None removes), and the text afterwards.
EDITS = [
    ("", {"a": {"n": 2}, "b": {"n": 3}}, "[a]\nn = 2\n\n[b]\nn = 3\n"),
    ("\ufeff# Ours\r\n[a]\r\nn = 0x5 # why", {"a": {"s": "y"}}, '# Ours\n[a]\nn = 0x5 # why\ns = "y"\n'),
    ("[a]\nn = 5 # why\n", {"a": {"n": 1}}, "[a]\n# why\n"),
    ('[a]\ns = """\n# [b]\n""" # why\n', {"a": {"s": "y"}}, '[a]\ns = "y" # why\n'),
    ("a.n = 5\n\n# Next\n[b]\n", {"a": {"s": "y"}}, 'a.n = 5\na.s = "y"\n\n# Next\n[b]\n'),
    ("[a.t.p]\nm = 5\n[a]\n", {"a": {"n": 2, "t": {"p": {"k": 3}}}}, "[a.t.p]\nm = 5\nk = 3\n[a]\nn = 2\n"),
    ('[a.t]\n"q\\u0020r" = { m = 5 }\n', {"a": {"t": {"q r": {"m": 6}}}}, '[a.t]\n"q r".m = 6\n'),
    ("[a.t.new] # why\nm = 5\n", {"a": {"t": {"new": None}}}, "# why\n"),
    (
        "[a]\nrows = [\n  { low = 2 }, # first\n] # all\n",
        {"a": {"rows": [{"low": 3}]}},
        "[a]\n# first\nrows = [\n    { low = 3 },\n] # all\n",
    ),
    (
        "[[a.rows]] # first\nlow = 2\n",
        {"a": {"rows": [{"low": 3}]}},
        "# first\n\n[a]\nrows = [\n    { low = 3 },\n]\n",
    ),
]


def merged(old, new):
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return new
    both = old | {name: merged(old.get(name), value) for name, value in new.items()}
    return {name: value for name, value in both.items() if value is not None}


def in_force(text):
    return merged(BOOK, tomllib.loads(text.removeprefix("\ufeff")))


async def test_edit_keeps_the_comments_and_the_other_lines_of_any_layout(stage):
    page = await stage.device(LAPTOP)
    await page.goto(stage.lan)
    cases = [[text, BOOK, in_force(text), merged(in_force(text), edit)] for text, edit, _ in EDITS]
    texts = await page.evaluate(REWRITE, cases)
    assert texts == [after for *_, after in EDITS]
    assert [in_force(text) for text in texts] == [ours for *_, ours in cases]


async def test_gm_changes_a_number_and_the_rooms_text_keeps_its_comments(stage):
    table = await stage.room("vagabond")
    text = "# Agreed in March.\n[crawl.lights.torch]\nminutes = %d # They were too cheap.\n"
    await table.set_house_rules(text % 30)
    gm = await stage.seated(table)
    await menu(gm, "House rules")
    rules = gm.get_by_role("dialog")
    await rules.get_by_label("Table").select_option("Lights (changed)")
    await rules.get_by_label("Lights, torch: Minutes").fill("40")
    await expect(rules).to_contain_text("not in force yet")
    await press(rules, "Put in force")
    await expect(rules).to_contain_text("1 house rule in force")
    await table.sync()
    assert table.view["house_rules"].text == text % 40
