"""The `postlens` command: the library's commands, and `serve`."""

from importlib import metadata
from typing import Annotated

import typer

from postlens.core.cli.app import app, run
from postlens.core.cli.options import BundleOption


def _print_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"postlens {metadata.version('postlens')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


@app.command()
def serve(
    port: Annotated[int, typer.Option(min=1, max=65535, help="The port to listen on.")] = 8501,
    host: Annotated[
        str, typer.Option(help="The address to listen on. Any but loopback needs login set up.")
    ] = "127.0.0.1",
    bundle: BundleOption = None,
) -> None:
    """Serve the dashboard."""
    from postlens.dashboard.server.launcher import launch

    launch(host, port, bundle)


def main() -> None:
    run()
