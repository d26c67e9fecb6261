"""Which picture draws which kind of scene. Each is loaded only when it is first needed."""

from typing import Any

from p2p_rummy.console.picture import Picture


def picture_of(scene: Any) -> Picture:
    if scene.kind == "table":
        from p2p_rummy.console.table.picture import TablePicture

        return TablePicture(scene)
    if scene.kind == "replay":
        from p2p_rummy.console.replay import ReplayPicture

        return ReplayPicture(scene)
    from p2p_rummy.console.menu import MenuPicture

    return MenuPicture(scene)
