import functools
import http.server
import threading

from playwright.async_api import expect

from .stage import ROOT, TV


async def test_the_overlay_shows_the_order_and_no_secrets(stage):
    gm = await stage.room()
    await gm.add_creature("<b>Ogre</b>", id="ogre", hp=59)
    await gm.add_creature("Lurker", id="lurker", hidden=True)
    files = functools.partial(http.server.SimpleHTTPRequestHandler, directory=ROOT / "examples")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), files) as site:
        threading.Thread(target=site.serve_forever, args=[0.01], daemon=True).start()
        page = await stage.device(TV)
        await page.goto(f"http://127.0.0.1:{site.server_port}/overlay.html?server={stage.server.http}&room={gm.room}")
        site.shutdown()
    await expect(page.locator("#events li").last).to_contain_text("Ogre")
    await gm.start_encounter(["ogre", "lurker"], {"ogre": 20, "lurker": 10})
    await gm.damage(["ogre"], 30)
    await gm.say("It roars.")
    await expect(page.locator("#events li").last).to_have_text("GM: It roars.")
    await expect(page.locator("#order li")).to_have_text(["<b>Ogre</b>bloodied"])
    await expect(page.locator("#order li")).to_have_class("acting")
