"""The `spatialrep` command. Each subcommand imports its own code, so that `--help` is quick."""

import argparse
import sys
from importlib.metadata import version
from pathlib import Path

from spatialrep.errors import SpatialrepError


def main() -> None:
    arguments = _parser().parse_args()
    try:
        arguments.run(arguments)
    except SpatialrepError as error:
        sys.exit(str(error))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="spatialrep", description="Tools around a study, which itself is run by snakemake."
    )
    parser.add_argument("--version", action="version", version=version("spatialrep"))
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    estimate = commands.add_parser("estimate", help="what a run would ask and cost; sends nothing")
    estimate.add_argument(
        "--configfile",
        nargs="+",
        action="extend",
        default=[],
        type=Path,
        metavar="FILE",
        help="laid over config/config.yaml, as snakemake does",
    )
    estimate.set_defaults(run=_estimate)
    return parser


def _estimate(arguments: argparse.Namespace) -> None:
    from spatialrep.querying.estimate import describe, estimate_study
    from spatialrep.study import read_study

    print(describe(estimate_study(read_study([Path("config/config.yaml"), *arguments.configfile]))))
