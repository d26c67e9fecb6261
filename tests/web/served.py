"""The real server in the test's own loop, and a page with no browser."""

import asyncio
import json
from contextlib import asynccontextmanager, suppress

import aiohttp

from p2p_rummy.node.plans import Options
from p2p_rummy.web.owner import serve
from tests.player.evening.visitor import own_home


class Page:
    """It speaks to the server as the page's script does."""

    def __init__(self, **how):
        self.http = aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True), **how)
        self.frame, self.socket, self._reading = None, None, None

    async def opens(self, link):
        async with self.http.get(link) as response:
            assert response.status == 200
            self.url = response.url
        return await self.connects()

    async def connects(self):
        self.frame, self._sent, self._heard = None, 0, 0
        self.socket = await self.http.ws_connect(self.url / "socket", origin=str(self.url.origin()))
        self._reading = asyncio.create_task(self._read(self.socket))
        return self

    async def _read(self, socket):
        async for message in socket:
            news = json.loads(message.data)
            self.frame, self._heard = news["frame"] or self.frame, news["heard"]

    @property
    def cookie(self):
        (morsel,) = self.http.cookie_jar
        return {"Cookie": f"{morsel.key}={morsel.value}"}

    async def until(self, holds):
        for _ in range(3000):
            if holds():
                return
            await asyncio.sleep(0.01)
        raise AssertionError(f"It never came. On show is {self.frame}")

    async def sees(self, words):
        await self.until(lambda: words in json.dumps(self.frame, ensure_ascii=False))

    async def is_closed(self):
        await self.until(self._reading.done)
        return self.socket.close_code

    async def sends(self, **message):
        await self.socket.send_json(message)
        self._sent += 1
        await self.until(lambda: self._heard == self._sent or self._reading.done())

    async def enters(self, asked, line):
        await self.sees(asked)
        await self.sends(kind="enter", state=self.frame["state"], line=line)

    async def taps(self, *labels):
        def line_of(label):
            rows = (self.frame or {}).get("list", {}).get("rows", ())
            return next((row["line"] for row in rows if row["name"].startswith(label)), None)

        for label in labels:
            await self.until(lambda label=label: line_of(label))
            title = self.frame["list"]["title"]
            await self.enters("", line_of(label))
            # A list that changed under the tap has passed it over, and a person taps again.
            if line_of(label) and self.frame["list"]["title"] == title:
                await self.enters("", line_of(label))


class Served:
    def __init__(self):
        self.pages, self.links = [], None

    async def page(self, link):
        self.pages.append(page := Page())
        return await page.opens(link)

    async def guest(self, name, answer="Lend", link=None):
        guest = await self.page(link or self.links.guests)
        await guest.enters("call you?", name)
        await self.owner.taps(answer)
        await guest.is_closed()
        await (await guest.connects()).sees(f"Hello, {name}")
        return guest


@asynccontextmanager
async def served(lends=True, port=0):
    site, options = Served(), Options(own_home(), "Ann", "127.0.0.1", port=0)
    announced = asyncio.get_running_loop().create_future()
    site.flow = asyncio.create_task(serve(options, port, lends, announced.set_result))
    try:
        await asyncio.wait([site.flow, announced], return_when=asyncio.FIRST_COMPLETED)
        site.links = announced.result() if announced.done() else site.flow.result()
        site.owner = await site.page(site.links.own)
        yield site
    finally:
        site.flow.cancel()
        with suppress(asyncio.CancelledError):
            await site.flow
        for page in site.pages:
            await page.http.close()
    assert not (options.home.path / "errors.log").exists()
