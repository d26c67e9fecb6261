"""Scenes that cover another for a while. The one beneath goes on, and is shown again afterwards."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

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
    def __init__(self, front: Front, on_change: Callable[[], None]) -> None:
        self.front, self.on_change = front, on_change
        self.bottom = Layer(self)
        self._covers: list[Layer] = []

    @property
    def top(self) -> Layer:
        return self._covers[-1] if self._covers else self.bottom

    @contextmanager
    def cover(self) -> Iterator[Layer]:
        self._covers.append(layer := Layer(self))
        try:
            yield layer
        finally:
            was_on_top = layer is self.top
            self._covers.remove(layer)
            if was_on_top and self.top.scene:
                self.front.show(self.top.scene)
