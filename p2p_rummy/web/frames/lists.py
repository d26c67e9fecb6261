"""The frame of a list to choose from, a form, or a line to type."""

from p2p_rummy.player.evening.chooser import Chooser, Download, Row
from p2p_rummy.player.evening.form_page import FormPage
from p2p_rummy.web.frames.shapes import ListRow, OfferedFile, RowAnswer, ShownList
from p2p_rummy.web.frames.text import texts
from p2p_rummy.words.lines import as_text
from p2p_rummy.words.messages import say


def list_frame(scene: Chooser) -> ShownList:
    return ShownList(
        title=as_text(scene.title),
        text=as_text(scene.text),
        rows=[_row(scene, row, number) for number, row in enumerate(scene.rows(), 1)],
        notes=list(filter(None, texts(scene.notes()))),
        is_typed=scene.typed,
        can_go_back=scene.can_go_back,
        back_line=scene.back_line,
        code=["".join(map(str, row)) for row in scene.code()],
        download=_offered(scene.download) if scene.download else None,
    )


def _offered(file: Download) -> OfferedFile:
    return OfferedFile(file.name, file.text, as_text(say("Download {file}", file=file.name)))


def _row(scene: Chooser, row: Row, number: int) -> ListRow:
    """A tap on a row sends its number, and one on a form's answer sends "ROW=ANSWER"."""
    if not isinstance(scene, FormPage) or not (setting := scene.setting_in(row)):
        return ListRow(row.key, as_text(row.name), as_text(row.about or ""), str(number))
    answers = [
        RowAnswer(as_text(words), f"{number}={place}", value == setting.value)
        for place, (value, words) in enumerate(setting.offers.items(), 1)
    ]
    about = (setting.about or {}).get(setting.value, "")
    return ListRow(row.key, as_text(row.name), as_text(about), str(number), answers)
