#!/usr/bin/python3
"""Joins a Plaza room, walks to a tile and says so, with nothing but a WebSocket library."""

import argparse
import asyncio
import itertools
import json
import sys
import time

import websockets


class Refused(Exception):
    """The server answered a request with an error."""


def position(walk, now):
    """Where a walk has its player at a time on the server's clock."""
    elapsed = max(now - walk["start"], 0)
    for (x0, y0, t0), (x1, y1, t1) in itertools.pairwise(walk["path"]):
        if elapsed < t1:
            share = (elapsed - t0) / (t1 - t0)
            return x0 + (x1 - x0) * share, y0 + (y1 - y0) * share
    return tuple(walk["path"][-1][:2])


class Player:
    def __init__(self, socket):
        self.socket = socket
        self.ids = itertools.count(1)
        self.you = None
        self.walk = None
        self.ahead = 0

    def now(self):
        return time.monotonic() * 1000 + self.ahead

    async def ask(self, kind, **fields):
        """Sends a request, and takes in events until its answer has come."""
        number = next(self.ids)
        await self.socket.send(json.dumps({"type": kind, "id": number, **fields}))
        answer = None
        while answer is None:
            for event in json.loads(await self.socket.recv()):
                self.take(event)
                if event.get("re") == number and event.get("player", self.you) == self.you:
                    answer = event
        if answer["type"] == "error":
            raise Refused(f"{answer['code']}: {answer['message']}")
        return answer

    def take(self, event):
        if event["type"] == "welcome":
            self.you = event["you"]
            self.walk = next(p["walk"] for p in event["players"] if p["id"] == self.you)
        elif event["type"] == "walk" and event["player"] == self.you:
            self.walk = event

    async def set_clock(self):
        sent = time.monotonic() * 1000
        pong = await self.ask("ping")
        self.ahead = pong["now"] - (sent + time.monotonic() * 1000) / 2


async def visit(options):
    url = options.site.replace("http", "ws", 1).rstrip("/") + "/ws"
    # The welcome to a full room can be larger than the library's default limit.
    async with websockets.connect(url, max_size=None) as socket:
        player = Player(socket)
        room = {"room": options.room} if options.room else {}
        welcome = await player.ask("join", name=options.name, **room)
        print("in", welcome["room"]["name"])
        walk = await player.ask("move", to=[options.x, options.y], nearest=True)
        print("cost", walk["cost"])
        while True:
            # This also takes in a new walk, should an edit have broken the old one.
            await player.set_clock()
            now = player.now()
            print("at {:.1f},{:.1f}".format(*position(player.walk, now)), flush=True)
            if now >= player.walk["start"] + player.walk["path"][-1][2]:
                break
            await asyncio.sleep(0.25)
        await player.ask("say", text="Here I am.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("x", type=int)
    parser.add_argument("y", type=int)
    parser.add_argument("--site", default="http://127.0.0.1:8080")
    parser.add_argument("--room")
    parser.add_argument("--name", default="Python")
    try:
        asyncio.run(visit(parser.parse_args()))
    except (Refused, OSError, websockets.WebSocketException) as error:
        sys.exit(str(error))
