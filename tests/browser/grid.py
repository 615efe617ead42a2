"""Pointing at the map's squares, with a mouse or with fingers."""

from playwright.async_api import expect

from .controls import region

# A frame is awaited first, since the camera is fitted in the one after the map's size changes.
_MIDDLES = """async (board, squares) => {
    for (const _ of "123") await new Promise(requestAnimationFrame);
    const { x, y, width } = board.getBoundingClientRect();
    const side = width / board.style.getPropertyValue("--columns");
    return squares.map(([column, row]) => ({ x: x + (column + 0.5) * side, y: y + (row + 0.5) * side }));
}"""


async def middles(page, *squares):
    """Where squares are on the screen."""
    board = region(page, "Map").locator(".board")
    await expect(board).to_be_visible()
    return await board.evaluate(_MIDDLES, [list(square) for square in squares])


async def click(page, square):
    [point] = await middles(page, square)
    await page.mouse.click(**point)


async def tap(phone, square):
    [point] = await middles(phone, square)
    await phone.touchscreen.tap(**point)


async def carry(page, *squares):
    """Presses the mouse on the first square and takes it over the rest, without letting go."""
    first, *rest = await middles(page, *squares)
    await page.mouse.move(**first)
    await page.mouse.down()
    for point in rest:
        await page.mouse.move(**point)


async def drag(page, *squares):
    await carry(page, *squares)
    await page.mouse.up()


async def swipe(phone, *fingers):
    """Each finger is the squares that it goes from and to, as they lie before any of them moves."""
    points = await middles(phone, *[square for finger in fingers for square in finger])
    session = await phone.context.new_cdp_session(phone)
    for kind, touches in (("touchStart", points[::2]), ("touchMove", points[1::2]), ("touchEnd", [])):
        touches = [point | {"id": id} for id, point in enumerate(touches)]
        await session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
    await session.detach()


def token(page, name):
    return region(page, "Map").locator(f'.token[aria-label^="{name},"]')


def status(page):
    """What the map says at its foot."""
    return page.locator(".map-status")
