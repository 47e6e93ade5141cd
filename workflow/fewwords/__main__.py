"""The `fewwords` command. Each public module of ``fewwords.commands`` is one subcommand."""

import argparse
import atexit
import gc
import io
import logging
import os
import pkgutil
import sys
from importlib import import_module

from fewwords import __version__, commands
from fewwords.errors import InputError


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="fewwords", description="Information-bottleneck analyses of naming."
    )
    parser.add_argument("--version", action="version", version=f"fewwords {__version__}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for found in pkgutil.iter_modules(commands.__path__):
        if found.name.startswith("_"):
            continue
        command = import_module(f"{commands.__name__}.{found.name}")
        about = command.__doc__ or ""
        subparser = subparsers.add_parser(
            found.name, help=about.partition("\n")[0], description=about, allow_abbrev=False
        )
        command.add_arguments(subparser)
        subparser.set_defaults(command=command)
    return parser


def main(words: list[str] | None = None) -> int:
    """Run a subcommand, and return its exit status."""
    words = sys.argv[1:] if words is None else words
    # The workflow's jobs use one thread too, and the same arithmetic gives the same scores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A last collection over all that pandas has loaded would take a tenth of a second.
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    logging.basicConfig(format="%(message)s")
    logging.getLogger("fewwords").setLevel(logging.INFO)
    if words[:1] == ["run"] and not {"-h", "--help"} & set(words):
        # Everything after `run` is Snakemake's to parse.
        words = ["run", "--", *words[1:]]
    arguments = _parser().parse_args(words)
    try:
        return arguments.command.run(arguments) or 0
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (InputError, OSError) as error:
        print(f"fewwords: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
