import json
import threading
import time

import pytest
from starlette.testclient import TestClient

from textassay import examine
from textassay.web import guard
from textassay.web.app import create_app
from textassay.web.jobs import Busy, Jobs, Work

HERE = "http://127.0.0.1:8000"


@pytest.fixture
def client():
    with TestClient(create_app(), HERE) as client:
        yield client


def finished(client, **request):
    address = f"/api/jobs/{client.post('/api/jobs', **request).json()['id']}"
    while client.get(address).json()["status"] in ("waiting", "running"):
        time.sleep(0.01)
    return address


def test_the_api_gives_the_librarys_report(client, texts):
    answer = client.post("/api/examine", json={"text": texts["machine"], "id": "text-1"})
    assert answer.json() == json.loads(json.dumps(examine(texts["machine"]).to_dict()))
    assert "default-src 'none'" in answer.headers["content-security-policy"]


def test_the_docs_need_no_network(client):
    page = client.get("/docs").text
    assert "POST /api/examine" in page
    assert "://" not in page


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "other.test"},
        {"origin": "http://other.test"},
        {"origin": "null"},
        {"origin": "http://127.0.0.1:9"},
    ],
)
def test_other_hosts_and_origins_are_refused(client, headers):
    assert client.post("/api/examine", json={"text": "x"}, headers=headers).status_code == 403


def test_another_address_needs_a_token(command, monkeypatch):
    monkeypatch.delenv("TEXTASSAY_TOKEN", raising=False)
    assert command("serve", "--host", "127.0.0.2").status == 2
    with TestClient(create_app("a long enough secret"), "http://school.test") as client:
        assert [client.get(path).status_code for path in ("/", "/?token=wrong")] == [401, 401]
        assert (
            client.get("/", headers={"authorization": "Bearer a long enough secret"}).status_code
            == 200
        )
        assert client.get("/", params={"token": "a long enough secret"}).status_code == 200


def test_no_path_on_the_server_is_read(client, tmp_path):
    (secret := tmp_path / "secret.txt").write_text("The hidden words.")
    assert client.post("/api/jobs", data={"files": str(secret)}).status_code == 400
    assert (
        client.post("/api/examine", json={"text": "x", "model": str(tmp_path)}).status_code == 422
    )
    address = finished(client, files={"files": ("list.csv", f"Ann,{secret},Title\n")})
    assert "hidden words" not in client.get(f"{address}/report.html").text
    assert "unsupported_format" in client.get(f"{address}/report.jsonl").text


def test_results_cannot_be_listed_and_they_expire():
    with TestClient(create_app(expiry_seconds=0.5), HERE) as client:
        address = finished(client, data={"text": "Some words."})
        assert client.get("/api/jobs").status_code == 405
        time.sleep(0.6)
        assert client.get(f"{address}/report.csv").status_code == 404


def test_an_oversized_upload_is_refused(client, monkeypatch):
    monkeypatch.setattr(guard, "MOST_BYTES", 1000)
    assert client.post("/api/jobs", files={"files": ("a.txt", "word " * 500)}).status_code == 413


def test_a_long_job_blocks_no_short_one_fills_its_queue_and_can_be_cancelled():
    jobs, go = Jobs(), threading.Event()

    def slowly():
        go.wait()
        yield "Some words."

    long = jobs.start(Work(slowly(), {}, {}, is_long=True))
    short = jobs.start(Work(["Some words."], {}, {}, is_long=False))
    short.running.result()
    assert (short.status, long.ended) == ("done", None)
    with pytest.raises(Busy):
        [jobs.start(Work([], {}, {}, is_long=True)) for _ in range(10)]
    long.cancel()
    go.set()
    long.running.result()
    assert (long.status, long.reports) == ("cancelled", [])
    jobs.close()


def test_html_never_overwrites_an_input(command, tmp_path):
    (page := tmp_path / "essay.html").write_text("<p>My essay.</p>")
    assert command("examine", page, "--html", page).status == 2
    assert page.read_text() == "<p>My essay.</p>"
