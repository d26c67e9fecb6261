"""The frame of any scene."""

from msgspec.structs import replace

from p2p_rummy.player.evening.chooser import Chooser
from p2p_rummy.player.evening.replay import Replay
from p2p_rummy.player.front import Scene
from p2p_rummy.player.table import TableScene
from p2p_rummy.store.home import Settings
from p2p_rummy.web.frames.lists import list_frame
from p2p_rummy.web.frames.shapes import BoxButton, EarlierLines, PageFrame, ShownStory
from p2p_rummy.web.frames.table import replay_frame, table_frame
from p2p_rummy.web.frames.text import box, page_blocks, text, texts
from p2p_rummy.words.messages import say

BACK_AGAIN = say("I'm back")
# A frame has the latest events, and a page that lacks earlier ones is sent them a batch at a time.
_LATEST, _BATCH = 40, 300


def scene_frame(
    scene: Scene, state: str, rings: int, settings: Settings, story_id: str, lacks_before: int
) -> PageFrame:
    message, page = text(scene.dialogue.message), page_blocks(scene.dialogue.page)
    frame = PageFrame(state, rings, settings.bell, settings.four_colours, message, page)
    if isinstance(scene, Chooser):
        return replace(frame, list=list_frame(scene))
    asking = box(scene.question())
    if isinstance(scene, Replay):
        return replace(frame, table=replay_frame(scene), box=asking)
    assert isinstance(scene, TableScene)
    if scene.takes_any_key:
        asking = replace(asking, buttons=[BoxButton(text(BACK_AGAIN), "here")])
    first, events = max(lacks_before - _BATCH, 0), scene.events
    earlier = EarlierLines(first, texts(events[first:lacks_before]))
    story = ShownStory(story_id, len(events), texts(events[-_LATEST:]), earlier)
    return replace(frame, table=table_frame(scene.player), box=asking, story=story)
