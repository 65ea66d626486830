import os
import sys

import pytest

from textassay import InputError
from textassay.core import parallel

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks workers")


@pytest.fixture
def at_once(monkeypatch):
    monkeypatch.setattr(parallel, "_ALONE_SECONDS", -1)


def test_short_work_stays_in_this_process():
    assert {pid for _, pid in parallel.in_order(lambda _: os.getpid(), range(9), 2)} == {
        os.getpid()
    }


def test_results_keep_their_order_and_the_stream_is_read_only_a_little_ahead(at_once):
    numbers = iter(range(1000))
    results = parallel.in_order(lambda n: (n * n, os.getpid()), numbers, 2)
    first = [next(results) for _ in range(20)]
    results.close()
    assert [(n, square) for n, (square, _) in first] == [(n, n * n) for n in range(20)]
    assert os.getpid() not in {pid for _, (_, pid) in first}
    assert next(numbers) < 30


def test_a_dead_worker_is_an_error_and_no_silent_gap(at_once):
    with pytest.raises(InputError, match="a worker was killed"):
        list(parallel.in_order(lambda n: os._exit(1) if n == 5 else n, range(9), 2))


def test_workers_give_the_same_reports(command, samples, tmp_path, monkeypatch):
    (tmp_path / "bad.pdf").write_bytes(b"%PDF-1.7 and no more")
    others = "--known", samples.parent / "presidents", "--ignore", samples.parent / "assignment.txt"
    arguments = "examine", samples, tmp_path, samples, *others, "--format", "jsonl"
    monkeypatch.setattr("textassay.api.examiner._BATCH_CHARACTERS", 1)
    monkeypatch.setattr("textassay.cli.examine.spare_cores", lambda: 1)
    alone = command(*arguments)
    monkeypatch.setattr("textassay.cli.examine.spare_cores", lambda: 2)
    monkeypatch.setattr(parallel, "_ALONE_SECONDS", -1)
    assert command(*arguments) == alone
    assert len(alone.records) == 9
