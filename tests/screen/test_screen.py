"""With a real scheduler and worker processes, on loopback."""

import errno
import json
import os
import signal
import subprocess
import sys
import time
import zipfile

import fsspec
import psutil
import pyarrow.parquet as pq
import pytest

from textassay.io.settings import Settings
from textassay.screen import cluster as clustering
from textassay.screen import run as running
from textassay.screen.folder import RunFolder
from textassay.screen.isolation import IsolatedReader
from textassay.screen.lock import locked
from textassay.screen.units import list_files

# A reader that crashes or hangs on a word, for the reading process to load as it starts.
FAULTY = """
import os, time
from textassay.io.readers import plain
sound = plain.read
def read(data, settings):
    if data == b"crash": os._exit(1)
    if data == b"hang": time.sleep(600)
    return sound(data, settings)
plain.read = read
"""


def examined(command, *inputs):
    return sorted(command("examine", *inputs, "--format", "jsonl").out.splitlines())


def test_reports_equal_examines(screen, reports, command, archive, huge, tmp_path):
    (archive / "table.csv").write_text("text\n" + f"{'Some words here. ' * 600}\n" * 250)
    result = screen(archive, huge)
    assert result.status == 1
    assert reports() == examined(command, archive, huge)
    summary = pq.read_table(tmp_path / "out" / "summary.parquet").to_pylist()
    assert len(summary) == len(reports()) == 1758
    assert [row["row"] for row in summary if row["error"]] == [702]
    page = (tmp_path / "out" / "index.html").read_text()
    assert all(words in page for words in ("scigen.txt", "By chance alone", "malformed"))


def test_a_rerun_examines_only_what_is_new_or_changed(screen, reports, command, archive):
    screen(archive)
    assert "of which 0 were examined now" in screen(archive).out
    (archive / "new.txt").write_text("New.")
    (archive / "human.txt").write_text("Changed.")
    (archive / "scigen.txt").unlink()
    assert "of which 2 were examined now" in screen(archive).out
    assert reports() == examined(command, archive)


def test_what_is_refused(screen, archive, tmp_path):
    assert "holds other files" in screen(archive, out=archive).err
    screen(archive)
    assert (
        "false_alarms was not given, and is now 0.05" in screen(archive, "--false-alarms", 0.05).err
    )
    with locked(RunFolder(str(tmp_path / "out"))):
        assert "Another run" in screen(archive).err


def test_an_unreachable_scheduler(command, archive, tmp_path, closed_port, monkeypatch):
    monkeypatch.setattr(clustering, "_CONNECT_SECONDS", 0.5)
    result = command(
        "screen",
        archive,
        "--out",
        tmp_path / "out",
        "--scheduler",
        f"tcp://127.0.0.1:{closed_port}",
    )
    assert result.status == 2
    assert "cannot be reached" in result.err


def test_a_worker_with_other_versions(screen, archive, tmp_path, monkeypatch):
    prepared = running.prepared
    with monkeypatch.context() as patch:
        patch.setattr(
            running,
            "prepared",
            lambda t: (prepared(t)[0], prepared(t)[1] | {"machine_text/ngrams": "old"}),
        )
        assert "A worker has machine_text/ngrams" in screen(archive).err
    monkeypatch.setattr(clustering, "VERSION", "0.0")
    assert "and here 0.0" in screen(archive).err
    assert not (tmp_path / "out" / "reports").exists()


def test_a_full_disk(screen, reports, command, huge, monkeypatch):
    publish, published = RunFolder.publish, []

    def until_full(folder, pending, name):
        if len(published) == 4:
            raise OSError(errno.ENOSPC, "No space left on device")
        published.append(name)
        publish(folder, pending, name)

    with monkeypatch.context() as patch:
        patch.setattr(RunFolder, "publish", until_full)
        assert "No space left" in screen(huge).err
    screen(huge)
    assert reports() == examined(command, huge)


@pytest.mark.parametrize("mishap", ["killed worker", "killed client", "Ctrl-C"])
def test_after_a_mishap_each_document_has_one_report(
    screen, reports, command, huge, tmp_path, mishap
):
    arguments = ["-m", "textassay", "screen", huge, "--out", tmp_path / "out", "--workers", "1"]
    with subprocess.Popen(
        [sys.executable, *arguments], start_new_session=True, stderr=subprocess.PIPE
    ) as client:
        while not list(tmp_path.glob("out/reports/*")):
            assert client.poll() is None
            time.sleep(0.01)
        started = psutil.Process(client.pid).children(recursive=True)
        if mishap == "killed worker":
            next(p for p in started if "textassay.screen.isolation" in p.cmdline()).parent().kill()
        elif mishap == "killed client":
            client.kill()
        else:
            os.killpg(client.pid, signal.SIGINT)
        assert client.wait() == {"killed worker": 1, "killed client": -9, "Ctrl-C": 130}[mishap]
    screen(huge)
    assert reports() == examined(command, huge)


def test_an_object_store_for_input_and_output(screen, command, archive):
    files = fsspec.filesystem("s3")
    files.mkdir("papers")
    for path in archive.iterdir():
        files.pipe_file(f"papers/in/{path.name}", path.read_bytes())
    assert screen("s3://papers/in", out="s3://papers/out").status == 0
    assert "of which 0 were examined now" in screen("s3://papers/in", out="s3://papers/out").out
    with locked(RunFolder("s3://papers/out")):
        assert "Another run" in screen("s3://papers/in", out="s3://papers/out").err
    (shard,) = files.cat("papers/out/reports/*.jsonl").values()
    expected = command("examine", archive, "--format", "jsonl").records
    assert [json.loads(line)["findings"] for line in shard.splitlines()] == [
        r["findings"] for r in expected
    ]


def test_a_reader_that_crashes_or_hangs_costs_one_row(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(FAULTY)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    (folder := tmp_path / "in").mkdir()
    (folder / "a.txt").write_text("crash")
    with zipfile.ZipFile(folder / "b.zip", "w") as archive:
        for name in ("first", "hang", "last"):
            archive.writestr(f"{name}.txt", name)
    reader = IsolatedReader()
    read = [
        d for unit in list_files([str(folder)], "out") for d in reader.read(unit, Settings(), 3)
    ]
    reader.close()
    assert [d.error.code if hasattr(d, "error") else d.text for d in read] == [
        "crashed",
        "first",
        "timeout",
        "last",
    ]


def test_a_locked_file_is_tried_again(screen, data, tmp_path, monkeypatch):
    (folder := tmp_path / "locked").mkdir()
    (folder / "a.pdf").write_bytes((data / "documents" / "password.pdf").read_bytes())
    assert "1 could not be read" in screen(folder).out
    monkeypatch.setenv("TEXTASSAY_PASSWORD", "openpassword")
    assert "0 could not be read" in screen(folder).out
