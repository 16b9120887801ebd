"""Smalti is OpenGL without a GPU. Call activate() before importing anything that draws."""

import ctypes
import os
from pathlib import Path

__all__ = ["DRIVER_FOLDER", "TooLateError", "activate"]

DRIVER_FOLDER: Path = (Path(__file__).parent / "driver" / "smalti").resolve().parent

# As in src/select/activate.c, which has the rules.
_ACTIVATED, _TOO_LATE = 0, 1
_SetVariable = ctypes.CFUNCTYPE(ctypes.c_bool, ctypes.c_char_p, ctypes.c_char_p)


class TooLateError(RuntimeError):
    """The process has already loaded an OpenGL library, which may have chosen another driver."""


def _set_variable(name: bytes, value: "bytes | None") -> bool:
    if value is None:
        os.environb.pop(name, None)
        # os.environ does not know what C code has set.
        os.unsetenv(name)
    else:
        os.environb[name] = value
    return True


def activate() -> None:
    """Selects Smalti for EGL, GLX and OSMesa, in this process and in those that it starts.

    Calling it again, or under `smalti run`, is harmless.

    Raises:
        TooLateError: An OpenGL library is already loaded. Nothing has been changed.
        OSError: The installation is damaged.
    """
    library = ctypes.PyDLL(str(DRIVER_FOLDER / "libsmalti_select.so"))
    problem = ctypes.create_string_buffer(1024)
    outcome = library.smalti_activate(
        os.fsencode(DRIVER_FOLDER), _SetVariable(_set_variable), problem, ctypes.c_size_t(len(problem))
    )
    if outcome == _TOO_LATE:
        raise TooLateError(
            f"too late to select Smalti: {os.fsdecode(problem.value)}. Call smalti.activate() before importing "
            "anything that uses OpenGL, or start Python with 'smalti run'."
        )
    if outcome != _ACTIVATED:
        raise OSError(f"cannot select Smalti: {os.fsdecode(problem.value)}")
