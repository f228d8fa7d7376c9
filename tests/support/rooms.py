"""Reading the room and watch sockets of a real server."""

import json
import re

from tests.support.server import receive


def daily_code(server):
    return re.search(r"daily-[\d-]+", server.http.get("/").text)[0]


def room(player, code):
    return player.socket(f"/ws/v1/courses/{code}/room")


def watch(player, card):
    return player.socket(f"/ws/v1/rounds/{card}/watch")


def react(socket, reaction):
    socket.send(json.dumps({"react": reaction}))


def until(socket, **wanted):
    """Every message up to the first with these values, which comes last."""
    heard = [receive(socket)]
    while not wanted.items() <= heard[-1].items():
        heard.append(receive(socket))
    return heard


def until_listed(socket, player, **wanted):
    """The room's players by id, once `player` is among them with these values."""
    while True:
        listed = until(socket, type="room")[-1]["players"]
        players = {entry["player"]["id"]: entry for entry in listed}
        if player.id in players and wanted.items() <= players[player.id].items():
            return players
