"""What a terminal's user expects of any program: suspending, the keypad, Alt keys and pasting."""

import asyncio
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from prompt_toolkit.application import Application, run_in_terminal
from prompt_toolkit.application.current import set_app
from prompt_toolkit.key_binding import KeyBindings, KeyPress, KeyPressEvent
from prompt_toolkit.keys import Keys

from p2p_rummy.player.dialogue import MAX_TYPED_CHARS
from p2p_rummy.text import clean
from p2p_rummy.words.lines import Part
from p2p_rummy.words.messages import say

# If another program has left the keypad in application mode, it sends ESC O and then one of these.
_KEYPAD = dict(zip("pqrstuvwxyjklmnoX ", "0123456789*+,-./= ", strict=True)) | {
    "M": Keys.Enter,
    "I": Keys.Tab,
}


def add_shell_keys(
    keys: KeyBindings, on_escape: Callable[[], None], tell: Callable[[Part], None]
) -> None:
    """Bind Esc, the sequences that begin with it, and pasting.

    Esc also begins an Alt key or an unknown sequence, so it waits a moment for what follows.
    """

    @keys.add("escape")
    def escape(_: KeyPressEvent) -> None:
        on_escape()

    @keys.add("escape", Keys.Any)
    def unknown(event: KeyPressEvent) -> None:
        second, waiting = event.key_sequence[1], event.key_processor.input_queue
        if second.key == "O" and waiting:
            if key := _KEYPAD.get(waiting.popleft().data):
                event.key_processor.feed(KeyPress(key), first=True)
        elif second.key == "[":
            while waiting and not "@" <= waiting.popleft().data <= "~":
                pass
        # Esc was a key of its own, and the next key came quickly after it.
        elif isinstance(second.key, Keys):
            on_escape()
            event.key_processor.feed(second, first=True)

    @keys.add("<bracketed-paste>")
    def paste(event: KeyPressEvent) -> None:
        first, *more = [text for text in event.data.splitlines() if text.strip()] or [" "]
        before, after = (" " if end.isspace() else "" for end in (first[0], first[-1]))
        text = (before + clean(first, MAX_TYPED_CHARS) + after).replace("  ", " ")
        event.current_buffer.insert_text(text if event.current_buffer.text else text.lstrip())
        if more:
            tell(say("Only the first line was pasted. Press Enter to send it."))


@contextmanager
def job_control(app: Application[None], keys: KeyBindings) -> Iterator[None]:
    """Give the terminal back to the shell when the program is stopped, and retake it on `fg`."""
    if sys.platform == "win32":
        yield
        return
    loop = asyncio.get_running_loop()

    def stop(whom: int) -> None:
        loop.remove_signal_handler(signal.SIGTSTP)
        os.kill(whom, signal.SIGTSTP)
        loop.add_signal_handler(signal.SIGTSTP, on_stop)

    def on_stop() -> None:
        with set_app(app):
            run_in_terminal(lambda: stop(os.getpid()))

    @keys.add("c-z")
    def suspend(_: KeyPressEvent) -> None:
        # Stop the whole job, which includes any launcher that is waiting for this process.
        run_in_terminal(lambda: stop(0))

    def on_continue() -> None:
        """Set the terminal up again, since the shell may have changed it.

        That is needed after a SIGSTOP, which gives no warning.
        """
        if app.is_running:
            # No exit is needed: leaving the application's first raw mode restores the terminal.
            app.input.raw_mode().__enter__()
            app.renderer.reset()
            app.invalidate()

    loop.add_signal_handler(signal.SIGTSTP, on_stop)
    loop.add_signal_handler(signal.SIGCONT, on_continue)
    try:
        yield
    finally:
        loop.remove_signal_handler(signal.SIGTSTP)
        loop.remove_signal_handler(signal.SIGCONT)
