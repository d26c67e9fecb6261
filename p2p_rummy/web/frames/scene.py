"""The frame of any scene."""

from p2p_rummy.player.evening.chooser import Chooser
from p2p_rummy.player.evening.replay import Replay
from p2p_rummy.player.front import Scene
from p2p_rummy.player.table import TableScene
from p2p_rummy.web.frames.lists import list_frame
from p2p_rummy.web.frames.table import replay_frame, table_frame
from p2p_rummy.web.frames.text import Json, box, text, texts

_EVENTS_SENT = 40


def scene_frame(scene: Scene) -> Json:
    dialogue = scene.dialogue
    frame: Json = {"message": text(dialogue.message), "page": texts(dialogue.page)}
    if isinstance(scene, Chooser):
        return frame | {"list": list_frame(scene)}
    asking = box(scene.question())
    if isinstance(scene, Replay):
        return frame | {"table": replay_frame(scene), "box": asking}
    assert isinstance(scene, TableScene)
    if scene.takes_any_key:
        asking["buttons"] = [{"label": text("I'm back"), "line": "here"}]
    story = {"count": len(scene.events), "latest": texts(scene.events[-_EVENTS_SENT:])}
    return frame | {"table": table_frame(scene.player), "box": asking, "story": story}
