"""The route that reads a phone's picture."""

import threading
from concurrent.futures import ThreadPoolExecutor, as_completed

from PIL import Image

from club import photo
from club.web.limits import MOST_PICTURE_BYTES
from tests.photo.pictures import HANDS, bare_table, path_of, rows_of
from tests.web.serving import Client, serving, start_night

SPREAD = path_of("spread").read_bytes()


def test_reading_sends_nothing_keeps_nothing_and_knows_no_hidden_hand(clients, tmp_path):
    ann, ben, *_ = clients
    files = set(tmp_path.rglob("*"))
    alone = ann.post("api/photo", content=SPREAD).json()
    assert rows_of(alone["hand"]) == rows_of(HANDS["spread"])
    assert ann.who_is_in == [] and set(tmp_path.rglob("*")) == files
    assert ben.hand("Ben", HANDS["spread"], confirm=True).status_code == 200
    assert ann.post("api/photo", content=SPREAD).json() == alone


def test_refusals(server, clients):
    ann = clients[0]
    assert Client(server.link).post("api/photo", content=SPREAD).status_code == 403
    assert ann.post("api/photo", content=bare_table().ljust(MOST_PICTURE_BYTES, b"\0")).status_code == 200
    assert ann.post("api/photo", content=SPREAD.ljust(MOST_PICTURE_BYTES + 1, b"\0")).status_code == 413
    assert ann.put("api/hand", content=bytes(20_000)).status_code == 413
    for data, told in ((b"hello", "not a picture"), (SPREAD[:9000], "cut short")):
        reply = ann.post("api/photo", content=data)
        assert reply.status_code == 422 and told in reply.json()["error"]


def test_one_at_a_time_while_the_table_goes_on(clients, monkeypatch):
    (ann, ben, *_), picture = clients, bare_table()
    began, may_end, open_picture = threading.Semaphore(0), threading.Event(), Image.open

    def slowly(*args, **options):
        began.release()
        assert may_end.wait(30)
        return open_picture(*args, **options)

    monkeypatch.setattr(Image, "open", slowly)
    with ThreadPoolExecutor() as pool:
        replies = [pool.submit(ann.post, "api/photo", content=picture)]
        assert began.acquire(timeout=30)
        replies += [pool.submit(ben.post, "api/photo", content=picture) for _ in range(2)]
        assert next(as_completed(replies)).result().status_code == 429  # so Ben's other picture is in the queue
        assert ann.post("api/photo", content=picture).status_code == 429
        assert ann.table["deal"] == 1 and not began.acquire(blocking=False)
        may_end.set()
        assert sorted(reply.result().status_code for reply in replies) == [200, 200, 429]


def test_without_the_extra_there_is_no_button(ledger):
    start_night(ledger)
    with serving(program=("-c", "import sys, club.cli; sys.modules['onnxruntime'] = None; club.cli.main()")) as server:
        ann = Client(server.link, "Ann")
        assert not ann.table["offers"]["photo"]
        assert ann.post("api/photo", content=bare_table()).status_code == 404


def test_a_fault_in_the_reader_is_not_blamed_on_the_wi_fi(clients, monkeypatch, tmp_path):
    photo.load_libraries()
    monkeypatch.setattr("onnxruntime.InferenceSession.run", lambda *_: 1 / 0)
    reply = clients[0].post("api/photo", content=SPREAD)
    assert reply.status_code == 500 and "the laptop failed to read the picture" in reply.json()["error"]
    assert "ZeroDivisionError" in (tmp_path / "home/club.log").read_text("utf-8")
