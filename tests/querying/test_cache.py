"""The stored format. Its example must open, under the same key, in every later version."""

import hashlib
import io
import json
from pathlib import Path

import pytest
from designs import STUDY

from spatialrep.config.models import ApiModel
from spatialrep.core.errors import QueryError
from spatialrep.querying.cache.records import Reply
from spatialrep.querying.cache.shards import Cache, read_records
from spatialrep.querying.requests import build_requests
from spatialrep.stimuli.prompts import build_prompts

PROMPTS = build_prompts({"paper": STUDY.condition("paper")}, 1).head(1)
MODEL = {"name": "m", "api": "openai/m", "api_base": "http://127.0.0.1:1/v1"}
SENT = (
    '{"endpoint":"http://127.0.0.1:1/v1","messages":[{"content":"'
    + PROMPTS["prompt"].item()
    + '","role":"user"}],"model":"openai/m","repeat":0,"sampling":{"temperature":0.0}}'
)
KEY = hashlib.sha256(SENT.encode()).hexdigest()
FORMAT_1 = {
    "format": 1,
    "key": KEY,
    "request": json.loads(SENT),
    "reply": {"text": "None", "finish_reason": "stop", "time": "2026-01-01T00:00:00+00:00"},
}


def request_of(temperature=0, repeat=0, **settings):
    return build_requests(
        ApiModel(**MODEL | settings), temperature, PROMPTS.assign(repeat=repeat).to_dict("records")
    )[0]


def shard_with(folder, text):
    shard = Cache(folder).shard(request_of())
    shard.path.parent.mkdir()
    shard.path.write_text(text)
    return shard


def test_the_key_is_what_was_sent_and_nothing_else():
    assert request_of(name="other", api_key_env="A", max_concurrency=1, max_usd=2).key == KEY
    others = [
        request_of(temperature=1),
        request_of(repeat=1),
        request_of(api="openai/other"),
        request_of(api_base="http://127.0.0.1:2/v1"),
        request_of(params={"max_tokens": 5}),
    ]
    assert len({KEY, *(request.key for request in others)}) == 6


def test_format_1_opens(tmp_path):
    assert shard_with(tmp_path, json.dumps(FORMAT_1) + "\n").read()[KEY].text == "None"


def test_a_torn_line_costs_only_its_own_reply(tmp_path):
    line = json.dumps(FORMAT_1)
    shard = shard_with(tmp_path, f"{line}\n{line[:90]}")
    with shard.writing() as store:
        store(request_of(repeat=1), Reply(text="half an emoji \ud83d", finish_reason="length"))
    assert [reply.text for reply in shard.read().values()] == ["None", "half an emoji \ufffd"]


def test_a_later_format_is_refused_rather_than_asked_again(tmp_path):
    with pytest.raises(QueryError, match="upgrade"):
        shard_with(tmp_path, json.dumps({**FORMAT_1, "format": 2})).read()


def test_a_line_may_be_torn_anywhere_and_lie_anywhere(tmp_path):
    reply = {"text": 'é\n"😀', "finish_reason": None, "cost_usd": 1.5e-05, "seconds": -0.25}
    torn, whole = json.dumps(FORMAT_1 | {"key": "torn", "reply": reply}), json.dumps(FORMAT_1)
    shard = shard_with(tmp_path, "")
    for end in range(len(torn)):
        for gap in "\n", "\r\n", "\0\0\0\n", "":
            shard.path.write_text(torn[:end] + gap + whole + "\n" + torn[:end])
            assert list(shard.read()) == [KEY]


LINE = json.dumps(FORMAT_1) + "\n"


@pytest.mark.parametrize(
    ("content", "line"),
    [
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n", 1),
        (LINE.encode("utf-16"), 1),
        (LINE.encode("utf-16-le"), 1),
        (LINE.encode("utf-16-be"), 1),
        (f"{LINE}<<<<<<< HEAD\n".encode(), 2),
        (json.dumps(FORMAT_1, indent=1).encode(), 2),
        ((LINE + LINE.replace("None", 'No"ne')).encode(), 2),
        (b"{}", 1),
    ],
)
def test_any_other_damage_is_named_rather_than_paid_for_again(tmp_path, content, line):
    shard = shard_with(tmp_path, "")
    shard.path.write_bytes(content)
    with pytest.raises(QueryError, match=rf"t0\.jsonl, line {line}: this is not a stored reply"):
        shard.read()


def test_a_byte_order_mark_loses_nothing(tmp_path):
    assert list(shard_with(tmp_path, "\ufeff" + LINE).read()) == [KEY]


def test_a_link_to_nothing_is_not_an_empty_cache(tmp_path):
    shard = shard_with(tmp_path, "")
    shard.path.unlink()
    shard.path.symlink_to(tmp_path / "not fetched")
    with pytest.raises(QueryError, match="cannot read the cache file"):
        shard.read()


class GrowingFile(io.RawIOBase):
    """Ends at `split` when a reader first gets there, and has the rest from then on."""

    def __init__(self, content, split):
        self._file, self._rest = io.BytesIO(content[:split]), content[split:]

    def readable(self):
        return True

    def seekable(self):
        return True

    def seek(self, *place):
        return self._file.seek(*place)

    def readinto(self, buffer):
        if not (count := self._file.readinto(buffer)):
            end = self._file.tell()
            self._file.write(self._rest)
            self._file.seek(end)
            self._rest = b""
        return count


@pytest.mark.parametrize("start", ["", "\ufeff", LINE[:90] + "\n"])
def test_a_line_that_grows_while_it_is_read_counts_once(tmp_path, monkeypatch, start):
    content = (start + "".join(LINE.replace(KEY, key) for key in "ab")).encode()
    (path := tmp_path / "t0.jsonl").write_bytes(content)
    for split in range(len(start.encode()), len(content) + 1):
        with monkeypatch.context() as patch:
            file = io.BufferedReader(GrowingFile(content, split))
            patch.setattr(Path, "open", lambda *_, file=file: file)
            first, end = read_records(path)
        assert [record.key for record in first + read_records(path, end)[0]] == ["a", "b"]


def test_reading_goes_on_from_a_whole_record_that_shares_its_line(tmp_path):
    (path := tmp_path / "t0.jsonl").write_text(LINE.strip() + LINE[:90])
    first, end = read_records(path)
    path.write_text(LINE.strip() + LINE)
    assert (len(first), len(read_records(path, end)[0])) == (1, 1)
