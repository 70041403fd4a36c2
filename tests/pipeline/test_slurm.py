"""A small study through the Slurm profile, on a one-node cluster that the test starts on loopback.

It needs root and Debian's slurmctld, slurmd and slurm-client, so it runs only on demand.
"""

import socket
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest
from study_folder import SMALL_MODEL, api_model, wait_until

# The executor plugin clears SLURM_CONF, so the files can be nowhere else.
SETTINGS, DEVICES = Path("/etc/slurm/slurm.conf"), Path("/etc/slurm/gres.conf")
CLUSTER = """
ClusterName=test
SlurmctldHost={host}(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthType=auth/none
CredType=cred/none
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SlurmdParameters=config_overrides
GresTypes=gpu
MinJobAge=86400
SlurmUser=root
StateSaveLocation={folder}
SlurmdSpoolDir={folder}
SlurmctldPidFile={folder}/controller.pid
SlurmdPidFile={folder}/node.pid
NodeName={host} NodeAddr=127.0.0.1 CPUs=4 RealMemory=64000 Gres=gpu:1
PartitionName=all Nodes={host} Default=YES State=UP
"""


def slurm(*command):
    return subprocess.run(command, capture_output=True, text=True).stdout


@pytest.fixture
def cluster(tmp_path_factory):
    if SETTINGS.exists() or DEVICES.exists():
        pytest.fail("This machine has a Slurm of its own. Run the test in a container.")
    folder, host = tmp_path_factory.mktemp("slurm"), socket.gethostname().split(".")[0]
    files = {SETTINGS: CLUSTER.format(host=host, folder=folder), DEVICES: "Name=gpu File=/dev/null"}
    with ExitStack() as cleanup:
        for path, text in files.items():
            path.write_text(text + "\n")
            cleanup.callback(path.unlink)
        for name in ("slurmctld", "slurmd"):
            log = cleanup.enter_context((folder / f"{name}.log").open("w"))
            daemon = cleanup.enter_context(subprocess.Popen([name, "-D"], stdout=log, stderr=log))
            cleanup.callback(daemon.terminate)
        wait_until(lambda: "idle" in slurm("sinfo"))
        yield


@pytest.mark.slurm
def test_a_study_runs_through_the_profile(cluster, study, serve):
    server = serve()
    study.configure(api_model(server), {**SMALL_MODEL, "params": {"max_tokens": 4}}, small=True)
    without_accounting = ["--slurm-status-command", "squeue", "--slurm-no-account"]
    study.run("--profile", "profiles/slurm", *without_accounting, cores=None)

    assert study.trials().groupby("model").size().to_dict() == {"mock": 16, "SmolLM2-135M": 16}
    assert len(server.calls) == 16
    assert (study.path / "results/report.html").exists()
    jobs = slurm("squeue", "--states=all", "--noheader", "--format=%k %T %m %l").splitlines()
    (local,) = [job for job in jobs if "query_local" in job]
    assert local.endswith("COMPLETED 32000M 4:00:00")
    assert "gpu:1" in slurm("scontrol", "show", "jobs")
    assert not any("query_api" in job for job in jobs)
