"""Life between fights, by clicking."""

import re

from playwright.async_api import expect

from .controls import button, id_of, log, press, question, region, rule


async def test_party_rests_and_works_a_week_of_downtime(stage):
    table = await stage.room()
    brom, wren = id_of(table, "Brom"), id_of(table, "Wren")
    for name in ("Isolde", "Taviel"):
        await table.remove_creature(id_of(table, name))
    await table.damage([brom], 1)
    for id in (brom, wren):
        await table.set_standing(id, "luck", "never")
    gm = await stage.seated(table)
    ana = await stage.player(table.room, "Ana", "Brom")

    await press(gm, "Rest")
    await press(gm, "Count provisions")
    await expect(gm.get_by_label("Provisions", exact=True)).to_have_value("20")
    await press(gm, re.compile("^Long rest"))
    await expect(question(ana)).to_contain_text("What does Brom do during the rest? The DC is 10.")
    await press(question(gm), re.compile("^Keep watch"))
    await expect(region(ana, "Long rest")).to_contain_text("Keep watch")
    await press(question(ana), "Just sleep")
    await press(question(ana), re.compile("^Spend one"))
    await expect(log(ana)).to_contain_text("Brom heals 1")
    await press(ana, "Rest")
    await expect(region(ana, "Rest")).to_contain_text("31/31 HP, 2 of 3 hit dice (d10)")
    await expect(region(ana, "Rest")).to_contain_text("Provisions 0")

    await press(gm, "Downtime")
    await press(gm, "Enter a settlement")
    await gm.get_by_label("Name", exact=True).fill("Vell")
    await press(gm, "Enter")
    await press(ana, "Brom’s purse: Owes 1 cp")
    await ana.get_by_label("Amount").fill("100 gp 1 cp")
    await press(ana, "Receive")
    await ana.get_by_label("Brom’s lifestyle").select_option("poor")
    await press(ana, "Activity for Brom")
    await ana.get_by_role("dialog").get_by_role("combobox").first.select_option("scribing")
    await ana.get_by_label("Kind").select_option("3rd level")
    await press(ana, "Begin")
    bar = ana.get_by_role("progressbar", name="Brom: scribing (3rd level)")
    await expect(bar).to_have_attribute("aria-valuemax", "100")

    await gm.get_by_label("Bonus").first.fill("30")
    await press(gm, "Pass a week")
    await expect(ana.get_by_role("button", name="Brom’s purse: 58 gp 6 sp")).to_be_visible()
    await expect(bar).to_have_attribute("aria-valuenow", re.compile(r"^[345]\d$"))
    await expect(region(ana, "Downtime")).to_contain_text("Day 8")


async def test_gm_springs_a_trap_wins_an_npc_over_and_moves_the_clock(stage):
    table = await stage.room()
    gm = await stage.seated(table)
    dialog = gm.get_by_role("dialog")

    await press(gm, "Traps")
    await press(gm, "Lay a trap")
    await dialog.get_by_label("Name").fill("Pit")
    await press(dialog, "Lay it")
    await expect(region(gm, "Traps")).to_contain_text("+4 to hit, 1d10. DC 10 to find")
    await rule(gm, "Succeeds")
    await press(gm, "Spring")
    await dialog.get_by_label("Brom").check()
    await press(dialog, "Spring it")
    await expect(log(gm)).to_contain_text("Brom takes")

    await table.add_npc(name="Oda")
    await press(gm, "NPCs")
    await press(gm, "Win over…")
    await dialog.get_by_label("Creature").select_option(label="Wren")
    await dialog.get_by_label("DC").fill("-20")
    await press(dialog, "Save")
    await expect(button(gm, "Friendly")).to_have_attribute("aria-pressed", "true")

    await press(gm, "Hardship")
    await press(gm, "Downpour")
    await expect(button(region(gm, "Hardship"), "Downpour")).to_have_attribute("aria-pressed", "true")
    await press(gm, "Clock")
    await press(gm, "+ 1 hour")
    await expect(region(gm, "Clock")).to_contain_text("Day 1, 09:10")
