"""The terminal client, driven by its keys and read from its screen."""

import asyncio
import contextlib

from turnkeeper.cli.terminal_client.app import TableApp


class Terminal:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    @property
    def screen(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    def type(self, text):
        """All at once, as a paste would: a key at a time takes a tenth of a second."""
        self.app.typed.insert_text_at_cursor(text)

    async def enter(self, line):
        self.type(line)
        await self.app.typed.action_submit()
        await self.until(lambda: not self.app.typed.value)

    async def until(self, condition):
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(20):
                while not condition():  # noqa: ASYNC110
                    await asyncio.sleep(0.01)
        assert condition(), self.screen

    async def shows(self, *texts):
        await self.until(lambda: all(text in self.screen for text in texts))


@contextlib.asynccontextmanager
async def terminal(table, server, size=(160, 40)):
    app = TableApp(table, server, await table.describe())
    async with app.run_test(size=size) as pilot:
        yield Terminal(app, pilot)
