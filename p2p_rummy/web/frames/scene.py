"""The frame of any scene."""

from p2p_rummy.player.evening.chooser import Chooser
from p2p_rummy.player.evening.replay import Replay
from p2p_rummy.player.front import Scene
from p2p_rummy.player.table import TableScene
from p2p_rummy.web.frames.lists import list_frame
from p2p_rummy.web.frames.table import replay_frame, table_frame
from p2p_rummy.web.frames.text import Json, box, text, texts

# A frame has the latest events, and a page that lacks earlier ones is sent them a batch at a time.
_LATEST, _BATCH = 40, 300


def scene_frame(scene: Scene, story_id: str = "", lacks_before: int = 0) -> Json:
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
    first = max(lacks_before - _BATCH, 0)
    story = {
        "id": story_id,
        "count": len(scene.events),
        "latest": texts(scene.events[-_LATEST:]),
        "earlier": {"first": first, "lines": texts(scene.events[first:lacks_before])},
    }
    return frame | {"table": table_frame(scene.player), "box": asking, "story": story}
