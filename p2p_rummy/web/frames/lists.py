"""The frame of a list to choose from, a form, or a line to type."""

from p2p_rummy.player.evening.chooser import Chooser, Row
from p2p_rummy.player.evening.form_page import FormPage
from p2p_rummy.web.frames.text import Json, texts
from p2p_rummy.words.lines import as_text


def list_frame(scene: Chooser) -> Json:
    return {
        "title": as_text(scene.title),
        "text": as_text(scene.text),
        "rows": [_row(scene, row, number) for number, row in enumerate(scene.rows(), 1)],
        "notes": texts(filter(None, scene.notes())),
        "isTyped": scene.typed,
        "canGoBack": scene.can_go_back,
        "backLine": scene.back_line,
        "code": ["".join(map(str, row)) for row in scene.code()],
        "download": scene.download and scene.download._asdict(),
    }


def _row(scene: Chooser, row: Row, number: int) -> Json:
    name, about = as_text(row.name), as_text(row.about or "")
    drawn: Json = {"key": row.key, "name": name, "about": about, "line": str(number)}
    if not isinstance(scene, FormPage) or not (setting := scene.setting_in(row)):
        return drawn
    answers = [
        {"label": str(words), "line": f"{number}={place}", "isChosen": value == setting.value}
        for place, (value, words) in enumerate(setting.offers.items(), 1)
    ]
    return drawn | {"about": str((setting.about or {}).get(setting.value, "")), "answers": answers}
