"""The `postlens` command: the library's commands, and `serve`."""

from postlens.core.cli.app import run


def main() -> None:
    run()
