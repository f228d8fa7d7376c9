"""A push service on loopback, and the browsers behind it. Settings import this: no Django here."""

import base64
import json
import os
import secrets
import threading
import time
from dataclasses import dataclass
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import http_ece
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from inbox.push import wire

PORT = "MOCK_PUSH_PORT"
REAL_CONNECT = wire.connect


def send_only_to_the_mock():
    def connect(host):
        if PORT not in os.environ:
            raise ConnectionRefusedError("No mock push service is running")
        return HTTPConnection("127.0.0.1", int(os.environ[PORT]), timeout=wire.TIMEOUT)

    wire.connect = connect


def encoded(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


class Browser:
    def __init__(self, host="fcm.googleapis.com"):
        self.key, self.auth, self.host = wire.new_key(), secrets.token_bytes(16), host
        self.path = f"/send/{secrets.token_hex(8)}"
        point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": encoded(point), "auth": encoded(self.auth)}
        self.subscription = {"endpoint": f"https://{host}{self.path}", "keys": keys}
        self.got = []
        # A status and headers for each of the next requests. After those it takes what it is given.
        self.answers = []
        self.requests = 0

    @property
    def texts(self):
        return [plain(push.payload["text"]) for push in self.got]


def plain(text):
    return text.replace("\u2068", "").replace("\u2069", "")


@dataclass
class Push:
    payload: dict
    headers: dict
    claims: dict
    key: str


class Service(ThreadingHTTPServer):
    """Refuses what a real one would: a bad signature, audience or expiry, or no time to live."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.browsers, self.variables = {}, {PORT: str(self.server_port)}
        # While it is clear, requests get no answer.
        self.answering = threading.Event()
        self.answering.set()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def browser(self, host="fcm.googleapis.com"):
        made = Browser(host)
        self.browsers[made.path] = made
        return made

    def __exit__(self, *_):
        self.answering.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        browser = self.server.browsers[self.path]
        body = self.rfile.read(int(self.headers["Content-Length"]))
        silent = not self.server.answering.is_set()
        browser.requests += 1
        if silent:
            self.server.answering.wait()
            return
        status, headers = browser.answers.pop(0) if browser.answers else (201, {})
        if status == 201:
            claims, key = _verified(self.headers["Authorization"])
            assert claims["aud"] == f"https://{browser.host}"
            assert 0 < claims["exp"] - time.time() < 24 * 3600
            assert int(self.headers["TTL"]) > 0
            assert (self.headers["Content-Encoding"], len(body) <= 4096) == ("aes128gcm", True)
            text = http_ece.decrypt(body, private_key=browser.key, auth_secret=browser.auth)
            browser.got.append(Push(json.loads(text), dict(self.headers), claims, key))
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass


def _verified(authorization):
    parts = dict(
        part.strip().split("=") for part in authorization.removeprefix("vapid ").split(",")
    )
    signed, signature = parts["t"].rsplit(".", 1)
    pair = wire.decoded(signature)
    key = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), wire.decoded(parts["k"]))
    der = utils.encode_dss_signature(int.from_bytes(pair[:32]), int.from_bytes(pair[32:]))
    key.verify(der, signed.encode(), ec.ECDSA(hashes.SHA256()))
    return json.loads(wire.decoded(signed.split(".")[1])), parts["k"]
