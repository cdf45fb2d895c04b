"""Standard input, read without holding up the event loop."""

import asyncio
import codecs
import os
import re
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress

QUIT = ("quit", "q", "exit")

_MAX_LINE_LENGTH = 60
_STDIN = 0
_ESCAPE_SEQUENCE = re.compile(r"\x1b[\[O][0-?]*[ -/]*[@-~]")  # arrows and function keys
_END_OF_INPUT = "\x04"
_ERASE_ONE = "\x7f\b"
_ERASE_ALL = "\x15\x17\x1b"  # Ctrl-U, Ctrl-W and Escape


def is_typed() -> bool:
    return os.isatty(_STDIN)


def has_single_keys() -> bool:
    return is_typed() and sys.platform != "win32"


@contextmanager
def single_keys() -> Iterator[None]:
    """Have the terminal pass each key on at once, and not echo it."""
    import termios  # not on Windows
    import tty

    before = termios.tcgetattr(_STDIN)
    try:
        tty.setcbreak(_STDIN)
        yield
    finally:
        with suppress(termios.error):  # the terminal may be gone
            termios.tcsetattr(_STDIN, termios.TCSAFLUSH, before)


class Keyboard:
    """Turns input into lines. `on_edit` is told the line so far, after each key."""

    def __init__(self, on_edit: Callable[[str], None] = lambda typed: None) -> None:
        self._on_edit = on_edit
        self._typed = ""
        self._keys: Iterator[str] = iter(())
        self._chunks: asyncio.Queue[str] = asyncio.Queue(1)  # so that endless input waits
        self._last_key = ""
        threading.Thread(target=self._read, args=[asyncio.get_running_loop()], daemon=True).start()

    async def line(self) -> str | None:
        """Return the next line, or None at the end of input."""
        while True:
            for key in self._keys:
                after_return, self._last_key = self._last_key == "\r", key
                if key == _END_OF_INPUT and not self._typed:
                    return None
                if key == "\n" and after_return:
                    continue
                if key in "\r\n" or key == _END_OF_INPUT:
                    line = self._typed
                    self.clear()
                    return line.strip()
                self._edit(key)
            self._keys = iter(_ESCAPE_SEQUENCE.sub("", await self._chunks.get()))

    def clear(self) -> None:
        self._typed = ""
        self._on_edit("")

    def _edit(self, key: str) -> None:
        if key in _ERASE_ONE:
            self._typed = self._typed[:-1]
        elif key in _ERASE_ALL:
            self._typed = ""
        elif key.isspace() or key.isprintable():
            self._typed = (self._typed + (" " if key.isspace() else key))[:_MAX_LINE_LENGTH]
        self._on_edit(self._typed)

    def _read(self, loop: asyncio.AbstractEventLoop) -> None:
        decoder = codecs.getincrementaldecoder("utf-8-sig")("ignore")
        data = b"?"
        with suppress(RuntimeError, CancelledError):  # the game is over
            while data:
                try:
                    data = os.read(_STDIN, 1024)
                except OSError:
                    data = b""
                # The first end of input finishes a last line that has no line break.
                chunk = decoder.decode(data) if data else _END_OF_INPUT * 2
                asyncio.run_coroutine_threadsafe(self._chunks.put(chunk), loop).result()
