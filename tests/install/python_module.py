"""Tests the smalti module of an installed wheel. Each case runs in a Python of its own."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import smalti

# Each opens libraries as PyOpenGL does, by their names without a version.
DRAW = """
from ctypes import CDLL, byref, c_char_p, c_int, c_void_p

def vendor(gl):
    gl.glGetString.restype = c_char_p
    return gl.glGetString(0x1F00).decode()

def egl_vendor():
    egl = CDLL("libEGL.so")
    egl.eglGetDisplay.restype = egl.eglCreateContext.restype = c_void_p
    display = c_void_p(egl.eglGetDisplay(None))
    egl.eglInitialize(display, None, None)
    egl.eglBindAPI(0x30A2)
    egl.eglMakeCurrent(display, None, None, c_void_p(egl.eglCreateContext(display, None, None, None)))
    return vendor(CDLL("libGL.so"))

def osmesa_vendor():
    osmesa = CDLL("libOSMesa.so")
    osmesa.OSMesaCreateContext.restype = c_void_p
    osmesa.OSMesaMakeCurrent(c_void_p(osmesa.OSMesaCreateContext(0x1908, None)), byref(PIXEL), 0x1401, 1, 1)
    return vendor(osmesa)

PIXEL = c_int()
print(egl_vendor(), osmesa_vendor())
"""
ACTIVATE = "import smalti; smalti.activate()\n"
COMMAND = str(Path(sys.executable).with_name("smalti"))


def run(script, prefix=(), **variables):
    command = [*prefix, sys.executable, "-c", script]
    return subprocess.run(command, env=os.environ | variables, capture_output=True, text=True, check=False)


class Activate(unittest.TestCase):
    def assert_draws(self, outcome):
        self.assertEqual((outcome.stdout, outcome.stderr), ("Smalti Smalti\n", ""))

    def test_selects_the_driver_for_this_process(self):
        self.assert_draws(run(ACTIVATE + DRAW, __EGL_VENDOR_LIBRARY_FILENAMES="/gone.json"))

    def test_selects_the_driver_for_children(self):
        self.assert_draws(run(ACTIVATE + f"import subprocess, sys; subprocess.run([sys.executable, '-c', {DRAW!r}])"))

    def test_needs_no_libglvnd(self):
        with tempfile.TemporaryDirectory() as folder:
            # An empty file ends the loader's search, so to this process the host has no such library.
            for name in ("EGL.so", "EGL.so.1", "GL.so", "GL.so.1", "GLX.so.0"):
                Path(folder, "lib" + name).touch()
            self.assert_draws(run(ACTIVATE + DRAW, LD_LIBRARY_PATH=folder))

    def test_may_be_repeated(self):
        again = "import os; before = dict(os.environ); smalti.activate(); assert before == dict(os.environ)"
        self.assert_draws(run(ACTIVATE + DRAW + again))
        self.assert_draws(run(DRAW + ACTIVATE, prefix=[COMMAND, "run"]))

    def test_keeps_another_copy_that_is_selected(self):
        with tempfile.TemporaryDirectory() as folder:
            copy = shutil.copytree(smalti.DRIVER_FOLDER, Path(folder, "copy"))
            self.assert_draws(run(ACTIVATE + DRAW, prefix=[copy / "smalti", "run"]))

    def test_says_when_it_is_too_late_and_changes_nothing(self):
        for library in ("libEGL.so.1", "libGL.so.1", "libOSMesa.so.8"):
            outcome = run(
                "import atexit, ctypes, os; atexit.register(lambda: print('LD_PRELOAD' in os.environ))\n"
                f"ctypes.CDLL('{library}'); {ACTIVATE}"
            )
            self.assertRegex(outcome.stderr, f"TooLateError: too late .*/{library[:5]}.* is already loaded")
            self.assertEqual(outcome.stdout, "False\n")

    def test_the_command_leaves_signals_alone(self):
        outcome = subprocess.run([COMMAND, "run", "sh", "-c", "kill -PIPE $$"], check=False)
        self.assertEqual(outcome.returncode, -signal.SIGPIPE)

    def test_the_module_is_typed(self):
        self.assertTrue(Path(smalti.__file__).with_name("py.typed").exists())


if __name__ == "__main__":
    unittest.main()
