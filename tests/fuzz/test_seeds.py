"""What `./dev fuzz` needs beside its targets still works. The argument is the build's `smalti`."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from run import TARGETS
from seeds import ROOT, glsl_dictionary, record_client

BUILD = Path(sys.argv.pop()).resolve().parent


class Seeds(unittest.TestCase):
    def test_the_targets_accept_what_a_test_is_recorded_to_do(self):
        with tempfile.TemporaryDirectory() as folder:
            for target in TARGETS:
                Path(folder, target.name).mkdir()
            record_client(BUILD, folder, "tests/api/first_triangle")
            for name in ("calls", "glsl", "binary"):
                seeds = list(Path(folder, name).iterdir())
                self.assertTrue(any(b"gl_Position" in seed.read_bytes() for seed in seeds), name)
                for seed in seeds:
                    seed.rename(seed.with_name(f"valid-{seed.name}"))
                subprocess.run([BUILD / "tests" / "fuzz" / name, Path(folder, name)], check=True)

    def test_each_parser_has_files(self):
        for part in (part for target in TARGETS for part in target.parser):
            self.assertTrue(list((ROOT / "src").glob(part)), part)

    def test_the_dictionary_has_the_words_of_glsl(self):
        self.assertIn('"gl_FragCoord"\n', glsl_dictionary())


unittest.main()
