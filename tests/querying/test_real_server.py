"""A server that we did not write, `transformers serve`, with a real model behind it."""

import socket
import subprocess
import sys
from pathlib import Path

import pytest
from huggingface_hub import snapshot_download
from study_folder import SMALL_MODEL, replies_of, wait_until


@pytest.fixture
def address(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [Path(sys.executable).with_name("transformers"), "serve", "--dtype", "float32"]
    command += ["--host", "127.0.0.1", "--port", str(port)]

    def is_listening():
        assert server.poll() is None, (tmp_path / "server.log").read_text()
        with socket.socket() as client:
            return client.connect_ex(("127.0.0.1", port)) == 0

    with (
        (tmp_path / "server.log").open("w") as log,
        subprocess.Popen(command, stdout=log, stderr=log) as server,
    ):
        try:
            wait_until(is_listening)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.kill()


def test_a_served_model_replies_as_it_does_from_a_local_folder(study, address):
    folder = snapshot_download(SMALL_MODEL["local"], allow_patterns=["*.json", "model.safetensors"])
    params = {"max_tokens": 4}
    served = {"name": "served", "api": f"openai/{SMALL_MODEL['local']}", "api_base": address}
    study.configure(
        {**served, "params": params, "max_concurrency": 2},
        {"name": "local", "local": folder, "params": params},
        small=True,
    )
    assert "16/16 trials" in study.run(replies_of("served"), replies_of("local"), cores=1)
    columns = ["reply", "input_tokens"]
    assert study.replies("served")[columns].equals(study.replies("local")[columns])
    assert (study.replies("served")["reply"].str.len() > 0).all()
