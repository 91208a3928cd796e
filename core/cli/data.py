"""`postlens data`."""

from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer(help="Get the open data sets that the heads learn from.", no_args_is_help=True)


@app.command()
def download(
    sets: Annotated[
        list[str] | None, typer.Argument(help="Which sets, such as dreaddit. By default, all.")
    ] = None,
    folder: Annotated[
        Path | None, typer.Option(help="Where to. By default, POSTLENS_DATA or else your cache.")
    ] = None,
) -> None:
    """Download the data sets, checked by sha256. Run it again to resume."""
    from postlens.core.data.download import download_all, read_sources
    from postlens.core.paths import data_folder

    folder = folder or data_folder()
    sources = read_sources(sets or ())
    fetched = download_all(sources, folder)
    typer.echo(f"{folder} holds all {len(sources)} files; {fetched} were downloaded now.")
