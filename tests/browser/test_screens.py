import pytest

from .stage import serious_violations
from .tour import walk, walk_between_fights, walk_the_grid
from .tour_old_school import walk_the_dungeon

SPILLS_SIDEWAYS = """() => [...document.querySelectorAll(
        "html, .middle, .order, .scroller, .prompts, .dialog-body, .map-bar")]
    .filter((each) => each.scrollWidth > each.clientWidth + 1)
    .map((each) => `${each.tagName}.${each.className} scrolls sideways`)"""


@pytest.mark.parametrize("tour", [walk, walk_the_grid, walk_between_fights, walk_the_dungeon])
async def test_every_screen_passes_axe_and_fits_its_device(stage, tour):
    found = {}

    async def look(name, page):
        found[name] = await serious_violations(page) + await page.evaluate(SPILLS_SIDEWAYS)

    await tour(stage, look)
    assert "\n".join(f"{name}: {fault}" for name, faults in found.items() for fault in faults) == ""
