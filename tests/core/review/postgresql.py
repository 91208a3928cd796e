"""A private PostgreSQL for the tests, reachable only through a socket in its own folder."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path


def find_programs():
    def found():
        on_path = shutil.which("initdb")
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
        return Path(on_path).resolve() if on_path else next(reversed(debian), None)

    if not found() and shutil.which("apt-get") and os.geteuid() == 0:
        quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        subprocess.run(["apt-get", "install", "-qqy", "postgresql"], check=True, env=quiet)
    if not found():
        raise RuntimeError("The store's tests need PostgreSQL: sudo apt-get install postgresql")
    return found().parent


@contextmanager
def running_postgresql():
    """Yields the server's folder. Its data is in `data`."""
    programs = find_programs()
    user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root
    with tempfile.TemporaryDirectory(prefix="pg", dir="/tmp") as folder:  # a socket's path is short
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [programs / program, "-D", "data", *arguments]
            subprocess.run(command, cwd=folder, user=user, check=True, stdout=subprocess.DEVNULL)

        run("initdb", "-U", "postlens", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        options = f"-c listen_addresses= -c fsync=off -k {folder} -p 5432"
        run("pg_ctl", "start", "--wait", "-l", "log", "-o", options)
        try:
            yield Path(folder)
        finally:
            run("pg_ctl", "stop", "-m", "immediate")


def address(folder):
    return f"postgresql://postlens@/postgres?host={folder}&port=5432"
