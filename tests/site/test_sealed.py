"""Sealed means sealed: crawl everything as everyone, and look for the secrets."""

import html
import io
import json
import re
import zipfile
from collections import deque
from contextlib import suppress
from functools import partial
from types import SimpleNamespace

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from common.codes import digest
from golfengine import Position
from tests.site.rules import AREAS, area
from tests.support.clubs import LiveClub, close_in, in_shell
from tests.support.routes import api_routes, fill, page_routes, socket_routes
from tests.support.server import Visitor

SECRETS = """
import json
sealed = Competition.objects.filter(sealed=True)
print(json.dumps({each.code: each.course.deal_numbers.split() for each in sealed}))
"""
# A run of cards in any spelling of a list, or a card's spelling on its own in JSON.
CARD = re.compile(r"""["'\s\[](?=([A2-9TJQK][CDHS])["'\s,\]])""")
SOLVER_WORDS = re.compile(
    r'"reachable"|"rating": [\d]|Random play averages|/practice/\?deal|"pro": "/'
)
ANALYSIS_WORDS = re.compile(r'"losses"|<playing-card|Judging every move')
LEARNING = re.compile(r"/learn/(first-hole|daily|puzzles|lessons)")


def readable(response):
    """A workbook is unpacked: its bytes would hide a secret, and look like a card by chance."""
    if not zipfile.is_zipfile(content := io.BytesIO(response.content)):
        return response.text
    with zipfile.ZipFile(content) as workbook:
        return " ".join(workbook.read(name).decode() for name in workbook.namelist())


def crawl(browser, starts):
    """Every page that the routes and the links lead to, as {path: headers and text}."""
    pages, queue = {}, deque(starts)
    while queue:
        if (path := queue.popleft()) in pages:
            continue
        response = browser.get(path)
        assert response.status_code < 500, path
        pages[path] = f"{response.headers.raw} {readable(response)}"
        for link in re.findall(r'href="(/[^"#]*)', response.text):
            if (
                not link.startswith("/static/")
                and "next=" not in link
                and "_changelist" not in link
            ):
                queue.append(html.unescape(link))
    return pages


def shows_a_card(page):
    return CARD.search(html.unescape(page.split(")] ", 1)[-1]))


@pytest.mark.parametrize(
    "leak",
    [
        '{"waste": "7S"}',
        "['TD', 'AC']",
        '<b data-card="QH">',
        "<p>Then 7S 8D</p>",
        "[&quot;2C&quot;]",
    ],
)
def test_the_card_pattern_finds_a_card_however_a_page_might_hold_it(leak):
    assert shows_a_card(f"[(b'Content-Type', b'text/html')] {leak}")


def first_words(who, paths):
    """What each socket that lets them in says first."""
    heard = {}
    for path in paths:
        with suppress(InvalidStatus, ConnectionClosed), who.socket(path) as socket:
            heard[path] = socket.recv(timeout=30)
    return heard


def unturned_in(state, deals):
    stock = Position.deal(int(deals[state["hole"] - 1])).stock
    named = re.findall(r"\b[A2-9TJQK][CDHS]\b", json.dumps(state))
    return set(stock[len(stock) - state["stock"] :]) & set(named)


def unturned_in_replay(page, deal):
    turns = re.search(r'"actions": "(\w*)"', page)[1].count("d")
    return [card for card in Position.deal(int(deal)).stock[turns:] if f'"{card}"' in page]


def from_one_of(numbers, page):
    """Whether the page's table is what is left of one of these deals."""
    shown = re.search(r'"columns": (\[.*?\]\])', page)
    return bool(shown) and any(
        all(
            list(dealt[: len(left)]) == left
            for dealt, left in zip(Position.deal(int(n)).columns, json.loads(shown[1]), strict=True)
        )
        for n in numbers
    )


def browsers_without_a_player(server, club, listed):
    """A tablet, a browser that waits for a player, and one that only remembers a member."""
    token = club.organiser.post(f"/clubs/{club.code}/tablets", players=[listed.id])["token"]
    tablet, remembering, waiting = club.organiser.browser(), Visitor(server), Visitor(server)
    assert tablet.submit(f"/clubs/{club.code}/tablets/new").headers["Location"] == "/tablet/"
    tablet.headers["Authorization"] = f"Bearer {token}"
    remembering.submit(f"/join/{club.invite}", name="Remembered")
    in_shell(
        server,
        "assert Device.objects.filter(player__name='Remembered').update(playing=False);"
        f"Device.objects.create(digest={digest('waiting')!r})",
    )
    waiting.cookies["par45-0-login"] = "waiting"
    return {"tablet": tablet, "remembering": remembering, "waiting": waiting}


def test_nothing_gives_a_sealed_course_away_until_it_closes(own_server):
    server, club = own_server, LiveClub(own_server)
    finisher, player = club.member("Finisher", account=True), club.member("Player", account=True)
    outsider, admin = server.player("Outsider", account=True), server.player("Admin", account=True)
    in_shell(
        server, f"Player.objects.filter(pk={admin.id}).update(is_staff=True, is_superuser=True)"
    )
    event = club.event(clearable=True)
    season, championship = club.event("series", weeks=2), club.event("championships", rounds=2)
    daily = re.search(r"daily-[\d-]+", server.http.get("/").text)[0]
    values = {"clubs": club.code, "events": event, "seasons": season, "c": daily, "courses": daily}
    values |= {"championships": championship, "hole": 1, "at": 0}
    values |= {"rival_id": player.id, "invite": club.invite}
    values |= dict.fromkeys(["secret", "link", "action"], "x")
    scene = SimpleNamespace(**values, server=server, club=club, finisher=finisher, player=player)
    for name in AREAS:
        values |= getattr(area(name), "sealed", lambda _: {})(scene)
    sealed = json.loads(in_shell(server, SECRETS))
    assert len(sealed) >= 6

    heard, rounds, own_tables = [], {}, {}
    for code, kind in ((event, "events"), (daily, "courses")):
        for who, holes in ((finisher, 9), (player, 1)):
            rounds[round_id := who.start(code, kind)] = code
            if who is player:
                own_tables[f"/rounds/{round_id}"] = code
            with who.table(round_id) as table:
                table.play_holes(holes, "queens")
                table.play("u1234567r")
                table.send("nonsense")
            heard += table.heard
            for answer in table.heard:
                assert not unturned_in(answer.get("state", answer), sealed[code])

    def paths(routes):
        ids = [{"card_id": id_, "round_id": id_} for id_ in rounds]
        others = dict.fromkeys(re.findall(r"<id:(\w+)>", " ".join(routes)), 1) | values
        return sorted({fill(route, others | each) for route in routes for each in ids})

    starts = paths([*page_routes(), *(route for method, route in api_routes() if method == "GET")])
    hands_shown = 0
    for who in (club.organiser, finisher, player, outsider):
        for path, text in first_words(who, paths(socket_routes())).items():
            heard.append(said := json.loads(text))
            code = rounds[int(found[1])] if (found := re.search(r"/rounds/(\d+)", path)) else None
            if code and said["type"] == "state":
                hands_shown += 1
                assert CARD.search(text), "the pattern does not know a card when it sees one"
                assert not unturned_in(said, sealed[code]), path
                # In a club's event nobody but its player sees a hand before the close.
                assert code == daily or who in (finisher, player), path
            else:
                assert not CARD.search(text), path
    assert hands_shown >= len(rounds)
    without_a_player = browsers_without_a_player(server, club, player)
    for name, browser in without_a_player.items():
        headers = {
            "Cookie": "; ".join(map("=".join, browser.cookies.items())),
            "Origin": server.url,
        }
        who = SimpleNamespace(socket=partial(server.socket, **headers))
        for path, text in first_words(who, paths(socket_routes())).items():
            heard.append(json.loads(text))
            assert not CARD.search(text), (name, path)

    digits = sealed[event][0]
    probes = [
        f"/admin/courses/competition/?course__deal_numbers__startswith={digits[:1]}",
        f"/admin/courses/competition/?q={digits[:6]}",
    ]

    def everything_seen_by(who):
        browser = who.browser()
        pages = crawl(browser, [*starts, *(["/admin/"] if who is admin else [])])
        calendar = re.search(r"/calendar/\w+\.ics", pages[f"/clubs/{club.code}/"])
        return pages | crawl(browser, [calendar[0]] if calendar else [])

    numbers = [number for deals in sealed.values() for number in deals]
    replays_shown = 0
    seen = {"sockets": json.dumps(heard), "log": ""}
    for who in (club.organiser, finisher, player, outsider, admin):
        pages = everything_seen_by(who)
        for path, page in pages.items():
            if path == "/how-to-play/" or "openapi" in path:
                continue
            assert not SOLVER_WORDS.search(page), path
            # A daily round is reviewed and replayed at once, from the cards that its player saw.
            found = re.search(r"/rounds/(\d+)/(review|analysis|holes/(\d))", path)
            if LEARNING.match(path):
                assert not from_one_of(numbers, page), path
            elif who is player and '"state": {' in page:
                # A player's own table comes with what its socket would say first.
                config = json.loads(re.search(r'id="config"[^>]*>(.*?)</script>', page)[1])
                state = config["state"]
                assert not unturned_in(state, sealed[rounds[config["round"]]]), path
                assert not shows_a_card(page.replace(json.dumps(state), "")), path
            elif who is finisher and path.startswith("/history/drill/"):
                assert not re.search(r'"stock": \[[^]]*"', page), path
            elif who is player and path in own_tables:
                # It comes with what its socket would say first.
                state = {
                    name: int(re.search(rf'"{name}": (\d+)', page)[1]) for name in ("hole", "stock")
                }
                assert shows_a_card(page), path
                assert not unturned_in(state | {"page": page}, sealed[own_tables[path]]), path
            elif not (found and rounds[int(found[1])] == daily and who in (finisher, player)):
                assert not shows_a_card(page), path
                assert not ANALYSIS_WORDS.search(page), path
            elif found[3] and shows_a_card(page):
                replays_shown += 1
                assert from_one_of(numbers, page), path
                assert not unturned_in_replay(page, sealed[daily][int(found[3]) - 1]), path
        seen |= {f"{who.id} {path}": page for path, page in pages.items()}
    assert replays_shown >= 9
    for name, browser in without_a_player.items():
        for path, page in crawl(browser, starts).items():
            seen[f"{name} {path}"] = page
            if LEARNING.match(path):
                assert not from_one_of(numbers, page), (name, path)
            elif path != "/how-to-play/" and "openapi" not in path:
                assert not SOLVER_WORDS.search(page), (name, path)
                assert not shows_a_card(page), (name, path)
                assert not ANALYSIS_WORDS.search(page), (name, path)
    assert "Finisher" in seen[f"tablet /tablet/boards/{event}"]
    assert "Finisher" in seen[f"tablet /api/v1/events/{event}/leaderboard"]
    assert "Sealed until the close" in "".join(pages.values())
    filtered, searched = map(admin.browser().get, probes)
    assert (filtered.status_code, "0 results" in searched.text) == (400, True)
    seen["log"] = server.log
    for place, page in seen.items():
        assert not [number for number in numbers if number in page], place

    # The same crawl does find them afterwards, so it is not simply blind.
    close_in(server, event)
    after = everything_seen_by(finisher)
    for path in (
        f"/events/{event}/",
        f"/api/v1/events/{event}",
        "/api/v1/me/rounds.csv",
        "/api/v1/me/export.json",
    ):
        assert all(number in after[path] for number in sealed[event]), path
    assert digits in after[f"/rounds/{list(rounds)[1]}/holes/1"]
    assert SOLVER_WORDS.search(after[f"/events/{event}/"])
