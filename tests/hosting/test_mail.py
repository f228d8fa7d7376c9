"""A reset mail, sent to a mail server of our own that offers no TLS."""

import socketserver
import threading

import pytest

from players import accounts, mail
from players.models import FailedMail
from tests.support import builders as make
from tests.support.database import query
from tests.support.server import Server, Visitor


class Smtp(socketserver.StreamRequestHandler):
    def handle(self):
        self.wfile.write(b"220 ready\r\n")
        for line in self.rfile:
            self.server.heard.append(verb := line[:4].upper())
            self.wfile.write(b"250-hello\r\n250 AUTH PLAIN\r\n" if verb == b"EHLO" else b"221 \r\n")


@pytest.fixture
def smtp():
    with socketserver.TCPServer(("127.0.0.1", 0), Smtp) as listening:
        listening.heard = []
        threading.Thread(target=listening.handle_request, daemon=True).start()
        yield listening


def test_a_password_is_never_sent_without_tls(smtp, tmp_path):
    url = f"smtp://me:hunter2@127.0.0.1:{smtp.server_address[1]}"
    with Server(tmp_path, GOLF_EMAIL_URL=url) as server:
        username = server.player(account=True).username
        query(server, "UPDATE players_player SET email = 'ann@example.org'")
        Visitor(server).submit("/recover/mail", username=username)
        ((error,),) = query(server, "SELECT error FROM players_failedmail")
    assert "STARTTLS" in error
    assert b"EHLO" in smtp.heard
    assert b"AUTH" not in smtp.heard


def test_a_password_that_smtp_cannot_carry_is_failed_mail_and_is_not_quoted(db, smtp, settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = smtp.server_address
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "me", "café"
    accounts.set_email(make.account(username="ann"), "ann@example.org")
    mail.send_reset_link("ann", "127.0.0.1", str)
    error = FailedMail.objects.get().error
    assert ("GOLF_EMAIL_URL" in error, "e9" in error) == (True, False)
