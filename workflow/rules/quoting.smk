# Snakemake puts Python's path into shell commands unquoted, so a space in it would fail every job.

import shlex
import sys

from snakemake.script import PythonScript
from snakemake_interface_executor_plugins.executors.real import RealExecutor


def run_script_quoted(script, command, run=PythonScript._execute_cmd, **fields):
    return run(script, command.replace("{py_exec}", "{py_exec:q}"), **fields)


def submit_job_quoted(executor, job, command_of=RealExecutor.format_job_exec):
    """The command that starts a job in a Snakemake of its own, as on a cluster."""
    bare, quoted = sys.executable, shlex.quote(sys.executable)
    return command_of(executor, job).replace(f"{bare} -m ", f"{quoted} -m ")


if shlex.quote(sys.executable) != sys.executable:
    PythonScript._execute_cmd = run_script_quoted
    RealExecutor.format_job_exec = submit_job_quoted
