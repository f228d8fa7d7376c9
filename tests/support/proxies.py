"""The files in deploy/ in the real proxies, changed only in their ports, name and certificate."""

import shutil
import socket
import ssl
import subprocess
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

import httpx
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from websockets.sync.client import connect

from tests.support.server import ROOT, Server
from tests.support.services import free_port, listening, wait_until


def write_certificate(folder):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=localhost")
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now, now + timedelta(days=1))
    builder = builder.add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), False)
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    (folder / "fullchain.pem").write_bytes(builder.sign(key, hashes.SHA256()).public_bytes(pem))
    (folder / "privkey.pem").write_bytes(
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain)
    )


class Proxied:
    """A server behind a proxy that ends TLS. `changes` are further edits to its file."""

    def __init__(self, folder, changes=None):
        self.folder, self.changes = folder, changes or {}
        self.port, self.plain_port = free_port(), free_port()
        self.url = f"https://localhost:{self.port}"
        self.server = Server(
            folder, GOLF_URL=self.url, GOLF_TRUSTED_PROXIES="127.0.0.1", GOLF_RATE_LIMITS="on"
        )
        write_certificate(folder)
        self.tls = ssl.create_default_context(cafile=folder / "fullchain.pem")
        self.log_path = folder / "proxy.log"

    @contextmanager
    def running(self):
        if not (program := shutil.which(self.name) or shutil.which(self.name, path="/usr/sbin")):
            pytest.skip(f"{self.name} is not installed")
        command, home = [program, *self.configure()], {"HOME": str(self.folder)}
        with (
            self.server,
            self.log_path.open("w") as log,
            subprocess.Popen(command, stdout=log, stderr=log, env=home) as proxy,
        ):
            try:
                wait_until(lambda: listening(self.port) or proxy.poll() is not None, self.name)
                assert proxy.poll() is None, self.log_path.read_text()
                yield self
            finally:
                proxy.kill()

    def edited(self, file, changes):
        text = (ROOT / "deploy" / file).read_text()
        changes |= {"127.0.0.1:8000": f"127.0.0.1:{self.server.port}"} | self.changes
        for example, ours in changes.items():
            assert example in text
            text = text.replace(example, ours)
        return text

    def browser(self, address="127.0.0.1"):
        transport = httpx.HTTPTransport(verify=self.tls, local_address=address)
        return httpx.Client(base_url=self.url, transport=transport, timeout=30)

    def socket(self, path, **headers):
        return connect(
            f"wss://localhost:{self.port}{path}",
            sock=socket.create_connection(("127.0.0.1", self.port)),
            ssl=self.tls,
            additional_headers=headers,
            open_timeout=30,
        )


class Nginx(Proxied):
    name = "nginx"

    def configure(self):
        folder = self.folder
        # Not every machine has IPv6, so those two lines get another address.
        site = self.edited(
            "nginx.conf",
            {
                "/etc/letsencrypt/live/golf.example.org": str(folder),
                "golf.example.org": "localhost",
                "listen 80;": f"listen 127.0.0.1:{self.plain_port};",
                "listen 443 ": f"listen 127.0.0.1:{self.port} ",
                "listen [::]:80;": f"listen 127.0.0.6:{self.plain_port};",
                "listen [::]:443 ": f"listen 127.0.0.6:{self.port} ",
            },
        )
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        paths = "".join(f"{kind}_temp_path {folder / kind};" for kind in kinds)
        main = f"daemon off; master_process off; pid {folder}/nginx.pid; error_log stderr;"
        (folder / "nginx.conf").write_text(f"{main} events {{}} http {{ {paths}\n{site} }}")
        return ["-p", folder, "-c", folder / "nginx.conf", "-e", "stderr"]


class Caddy(Proxied):
    name = "caddy"

    def configure(self):
        folder = self.folder
        options = f"admin off\ndefault_bind 127.0.0.1\nhttp_port {self.plain_port}\n"
        options += f"https_port {self.port}\nskip_install_trust\nlocal_certs\n"
        site = f"localhost {{\ntls {folder}/fullchain.pem {folder}/privkey.pem"
        changes = {"\tlog {": options + "log {", "golf.example.org {": site}
        changes["lb_try_duration 5s"] = "lb_try_duration 10ms"
        (folder / "Caddyfile").write_text(self.edited("Caddyfile", changes))
        return ["run", "--config", folder / "Caddyfile"]
