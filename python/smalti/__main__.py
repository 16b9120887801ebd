"""The smalti command, as pip installs it."""

import os
import signal
import sys
from typing import NoReturn

from smalti import DRIVER_FOLDER


def main() -> NoReturn:
    # Python ignores these, and the program would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    os.execv(DRIVER_FOLDER / "smalti", ["smalti", *sys.argv[1:]])


if __name__ == "__main__":
    main()
