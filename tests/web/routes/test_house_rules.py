"""The horse and suits, over the routes."""

import pytest

from tests.dealing import FOUR, HORSE_AND_SUITS, TIED, TIED_IN_FULL, water_of
from tests.web.serving import Client, port_of, served, start_night

SETTLED = water_of(TIED_IN_FULL, HORSE_AND_SUITS)


def booked(club):
    return [list(deal["water"].values()) for deal in club("export", "last", "--format", "json").json["deals"]]


def suit(client, player, suit, row=0):
    return client.post("api/suit", json={"deal": 1, "player": player, "row": row, "suit": suit}).status_code


def all_send(link, horses=("Cho",)):
    clients = [Client(link, name) for name in FOUR]
    for client, name, hand in zip(clients, FOUR, TIED, strict=True):
        assert client.hand(name, hand + " horse" * (name in horses), confirm=True).status_code == 200
    return clients


def test_a_tie_locks_the_hands_and_outlasts_a_restart(ledger, club):
    start_night(ledger, rules=HORSE_AND_SUITS)
    with served(ledger) as server:
        ann, ben, cho, dao = all_send(server.link)
        assert [len(client.table["asks"]) for client in (ann, ben, cho, dao)] == [1, 0, 0, 1]
        assert ben.hand("Ben", "foul", confirm=True).status_code == 409
        assert ben.post("api/take-back", json={"deal": 1, "player": "Ben"}).status_code == 409
        assert ben.hand("Ben", TIED[1]).status_code == 200  # a repeat changes nothing
        assert [suit(ben, "Ann", "s"), suit(ben, "Ben", "s"), suit(ann, "Ann", "x")] == [403, 409, 422]
        assert [suit(ann, "Ann", "s"), suit(dao, "Dao", "s")] == [200, 200]
        assert "more often than the deck" in ann.table["notices"][1]
        assert [suit(ann, "Ann", "h"), suit(ann, "Ann", "h"), suit(ann, "Ann", "c")] == [200, 200, 409]
        told = " ".join(text for client in (ann, ben, cho, dao) for text in client.told)
        assert [row for hand in TIED for row in hand.split()[1:] if row in told] == []
    with served(ledger, port=port_of(server.link)):
        assert ben.hand("Ben", "foul", confirm=True).status_code == 409
        assert [len(client.table["asks"]) for client in (ben, cho, dao, ann)] == [0, 0, 0, 1]
        assert [suit(ann, "Ann", "h"), suit(dao, "Dao", "d")] == [200, 200]
    assert booked(club) == [SETTLED]


@pytest.mark.parametrize(("horses", "told"), [((), "Nobody says"), (("Ann", "Cho"), "Too many say")])
def test_a_wrong_count_of_horses_names_nobody_and_is_mended(ledger, horses, told):
    start_night(ledger, rules=HORSE_AND_SUITS)
    with served(ledger) as server:
        ann, _, cho, _ = all_send(server.link, horses)
        assert ann.table["problems"] == [f"{told} that they hold ♥A. Each check your own hand."]
        asked = ann.hand("Ann", TIED[0])
        assert (asked.status_code, asked.json()["horse"], len(asked.json()["questions"])) == (422, "♥A", 1)
        ann.hand("Ann", TIED[0], confirm=True)
        cho.hand("Cho", f"{TIED[2]} horse")
        assert (ann.table["problems"], len(ann.table["asks"])) == ([], 1)
