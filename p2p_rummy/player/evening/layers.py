"""Scenes that cover another for a while. The one beneath goes on, and is shown again afterwards."""

import asyncio
from collections.abc import Awaitable, Callable

from p2p_rummy.errors import RummyError
from p2p_rummy.player.evening.chooser import Quitting
from p2p_rummy.player.front import Front, Scene


class Layer:
    """A layer is a front of its own, which reaches the real one only while it lies on top."""

    def __init__(self, layers: "Layers") -> None:
        self.manners, self.preferences = layers.front.manners, layers.front.preferences
        self._layers = layers
        self.scene: Scene | None = None

    def show(self, scene: Scene) -> None:
        self.scene = scene
        if self is self._layers.top:
            self._layers.front.show(scene)
        self._layers.on_change()

    def changed(self) -> None:
        self._layers.front.changed()
        self._layers.on_change()


class Layers:
    def __init__(self, front: Front, on_change: Callable[[], None] = lambda: None) -> None:
        self.front, self.on_change = front, on_change
        self.bottom = Layer(self)
        self._covers: dict[str, tuple[Layer, asyncio.Task[None]]] = {}

    @property
    def top(self) -> Layer:
        shown = [layer for layer, _ in self._covers.values() if layer.scene]
        return shown[-1] if shown else self.bottom

    def has(self, name: str) -> bool:
        return name in self._covers

    def cover(self, name: str, flow: Callable[[Front], Awaitable[None]]) -> None:
        """Run the flow on a new layer, unless one of that name is there already."""
        if name not in self._covers:
            layer = Layer(self)
            self._covers[name] = layer, asyncio.create_task(self._run(name, layer, flow))

    def close(self) -> None:
        covers, self._covers = self._covers, {}
        for _, task in covers.values():
            task.cancel()

    async def _run(self, name: str, layer: Layer, flow: Callable[[Front], Awaitable[None]]) -> None:
        try:
            await flow(layer)
        except Quitting:
            if self.bottom.scene:
                self.bottom.scene.quit()
        except RummyError as error:
            if self.bottom.scene:
                self.bottom.scene.dialogue.refuse(error.fact)
        finally:
            was_on_top = layer is self.top
            self._covers.pop(name, None)
            if was_on_top and self.top.scene:
                self.front.show(self.top.scene)
                self.on_change()
