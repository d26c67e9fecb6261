import asyncio

import pytest

from p2p_rummy.errors import NetworkError
from p2p_rummy.net.directory import Directory


def test_a_table_of_another_version_is_complained_of_only_for_as_long_as_it_is_there():
    async def answer(reader, writer):
        await reader.read(1)
        writer.write(b'\x63{"kind":"sign"}\n')
        writer.close()

    async def until(directory, has_complaint):
        async with asyncio.timeout(20):
            while any("protocol 99" in str(text) for text in directory.problems) != has_complaint:
                await asyncio.sleep(0.05)

    async def look():
        server = await asyncio.start_server(answer, "127.0.0.1", 0)
        address = f"127.0.0.1:{server.sockets[0].getsockname()[1]}"
        async with Directory("127.0.0.1") as directory:
            directory.look_at([address])
            await until(directory, has_complaint=True)
            with pytest.raises(NetworkError, match="Upgrade this one"):
                directory.at([address])
            server.close()
            await until(directory, has_complaint=False)
            assert directory.at([address]) == []

    asyncio.run(look())
