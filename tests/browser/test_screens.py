from .stage import serious_violations
from .tour import walk

SPILLS_SIDEWAYS = """() => [...document.querySelectorAll("html, .middle, .order, .scroller, .prompts, .dialog-body")]
    .filter((each) => each.scrollWidth > each.clientWidth + 1)
    .map((each) => `${each.tagName}.${each.className} scrolls sideways`)"""


async def test_every_screen_passes_axe_and_fits_its_device(stage):
    found = {}

    async def look(name, page):
        found[name] = await serious_violations(page) + await page.evaluate(SPILLS_SIDEWAYS)

    await walk(stage, look)
    assert "\n".join(f"{name}: {fault}" for name, faults in found.items() for fault in faults) == ""
