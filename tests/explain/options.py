"""`smalti run --profile` and `--frames`, as a user meets them. Finds the build folder in $BUILD."""

import collections
import json
import os
import re
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path

SMALTI = Path(os.environ["BUILD"]) / "smalti"
TRACED = SMALTI.parent / "tests/explain/traced"
LABEL = "a\"b\\c\n\x1b[0m \xe9 \ufffd\ufffd\ufffd\ufffd \u202e\ufffd"


class Options(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def start(self, *words):
        return subprocess.Popen([SMALTI, "run", *words], cwd=self.folder, env={**os.environ, "SMALTI_THREADS": "3"},
                                stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8")

    def run_to_end(self, *words):
        with self.start(*words) as process:
            errors = process.communicate()[1]
        return process.returncode, errors

    def profile(self, *command):
        status, errors = self.run_to_end("--profile", "trace.json", *command)
        return status, errors, self.slices()

    def slices(self):
        events = json.loads((self.folder / "trace.json").read_text(encoding="utf-8"))["traceEvents"]
        slices = [event for event in events if event["ph"] == "X"]
        named = {(event["pid"], event["tid"]) for event in events if event["name"] == "thread_name"}
        ends = collections.defaultdict(list)
        for event in sorted(slices, key=lambda event: (event["ts"], -event["dur"])):
            thread = event["pid"], event["tid"]
            start, length = round(event["ts"] * 1000), round(event["dur"] * 1000)
            ends[thread] = [end for end in ends[thread] if end > start]
            self.assertTrue(all(start + length <= end for end in ends[thread]), f"{event} does not nest")
            self.assertIn(thread, named)
            ends[thread].append(start + length)
        return slices

    def assert_frames(self, slices, frames):
        draws = sum(event["args"]["draws"] for event in slices if event["cat"] == "draw")
        self.assertEqual(draws, 12 * frames)

    def test_the_trace_has_passes_draws_and_compiles(self):
        status, _, slices = self.profile(TRACED, "exit")
        self.assertEqual(status, 0)
        self.assert_frames(slices, 3)
        names = {(event["cat"], re.sub(r"(shader|program) \d+", r"\1", event["name"])) for event in slices}
        self.assertLessEqual({
            ("pass", "pass on framebuffer 1 'canvas'"), ("pass", "dispatch"), ("phase", "geometry"),
            ("phase", "tiles"), ("draw", "glDispatchCompute (program)"), ("compile", "fragment shader"),
            ("draw", f"glDrawArrays (3 vertices, program '{LABEL}') in 'scene' > '\"sky\"'"), ("compile", "program"),
            ("compile", "fragment"),
        }, names)
        self.assertIn("texture 1 '\",\"args\":{\"draws\":9'", [event["args"].get("uses") for event in slices])

    def test_the_costliest_draw_comes_first_and_is_harmless_to_a_terminal(self):
        _, errors, _ = self.profile(TRACED, "exit")
        self.assertRegex(errors.split("\n")[2], r"^ +[\d.]+ +[\d.]+% +3  glDrawArrays .*\\u001b\[0m é .*'scene'")
        self.assertTrue(errors.replace("\n", "").isprintable())

    def test_any_ending_leaves_a_whole_trace_and_its_status(self):
        for ending, expected in ("_exit", 3), ("kill", -signal.SIGKILL):
            status, errors, slices = self.profile(TRACED, ending)
            self.assertEqual(status, expected)
            self.assert_frames(slices, 3)
            self.assertIn("costliest", errors)

    def test_forks_and_children_share_the_trace(self):
        _, _, slices = self.profile("sh", "-c", 'cd /; "$0" exit & "$0" fork; wait', TRACED)
        self.assertEqual(len({event["pid"] for event in slices}), 3)
        self.assert_frames(slices, 3 + 5)

    def test_a_signal_reaches_the_program(self):
        with self.start("--profile=trace.json", TRACED, "endless") as process:
            process.stdout.readline()
            process.terminate()
            self.assertIn("costliest", process.communicate()[1])
        self.assertEqual(process.returncode, -signal.SIGTERM)
        self.assertTrue(self.slices())

    def test_a_torn_event_is_mended(self):
        script = '"$0" exit; truncate -s -30 "$SMALTI_PROFILE"; "$0" exit; truncate -s -30 "$SMALTI_PROFILE"'
        self.assertEqual(len({event["pid"] for event in self.profile("sh", "-c", script, TRACED)[2]}), 2)

    def test_a_program_without_opengl_gives_an_empty_trace(self):
        self.assertEqual(self.profile("true")[2], [])
        self.assertEqual(self.profile("/missing")[0], 127)

    def test_the_variable_spares_a_file_that_is_no_trace(self):
        (self.folder / "notes").write_text("keep this")
        status, errors = self.run_to_end("env", "SMALTI_PROFILE=notes", TRACED, "exit")
        self.assertEqual((status, errors.count("\n")), (0, 1))
        self.assertEqual((self.folder / "notes").read_text(), "keep this")

    def test_the_option_replaces_a_trace_and_nothing_else(self):
        for _ in range(2):
            self.assert_frames(self.profile(TRACED, "exit")[2], 3)
        (self.folder / "viewer").write_text("keep this")
        status, errors = self.run_to_end("--profile", "./viewer", "model.obj")
        self.assertEqual(status, 125)
        self.assertIn("is not a trace", errors)
        self.assertEqual((self.folder / "viewer").read_text(), "keep this")

    def test_relative_variables_outlast_a_change_of_directory(self):
        outcome = self.run_to_end("env", "SMALTI_PROFILE=trace.json", "SMALTI_FRAMES=.", TRACED, "exit")
        self.assertEqual(outcome, (0, ""))
        self.assert_frames(self.slices(), 3)
        self.assertEqual(len(list(self.folder.glob("frame-*.png"))), 3)

    def test_frames_go_on_from_an_earlier_run(self):
        for _ in range(2):
            self.assertEqual(self.run_to_end("--frames", "a/b", "sh", "-c", 'cd /; "$0" exit', TRACED), (0, ""))
        self.assertEqual(sorted(os.listdir(self.folder / "a/b")), [f"frame-{n:06}.png" for n in range(1, 7)])

    def test_a_bad_option_stops_the_program_from_starting(self):
        (self.folder / "file").touch()
        for words, expected in (("--frames=file", 125), ("--profile=no/trace", 125), ("--profile=.", 125),
                                ("--frames=", 2), ("--explain=some", 2), ("--framesx", 2)):
            status, errors = self.run_to_end(words, "touch", "started")
            self.assertEqual((status, errors.count("\n")), (expected, 1), words)
        self.assertFalse((self.folder / "started").exists())


if __name__ == "__main__":
    unittest.main()
