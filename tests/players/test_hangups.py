"""A second tap makes the browser hang up on the first, which must still be seen through."""

import re
import socket
from urllib.parse import urlencode

from tests.support.server import PASSWORD, Visitor
from tests.support.services import wait_until


def test_the_answer_to_a_form_whose_sender_hung_up_is_kept(server):
    visitor = Visitor(server)
    token = re.search(r'csrfmiddlewaretoken" value="(\w+)', visitor.get("/signup").text)[1]
    form = {"csrfmiddlewaretoken": token, "name": "A", "username": token, "password": PASSWORD}
    cookies = "; ".join(f"{name}={value}" for name, value in visitor.cookies.items())
    body, answered = urlencode(form), server.log.count("POST /signup")
    with socket.create_connection(("127.0.0.1", server.port)) as first_tap:
        first_tap.sendall(
            f"POST /signup HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: {cookies}\r\n"
            "Content-Type: application/x-www-form-urlencoded\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
    wait_until(lambda: server.log.count("POST /signup") > answered, "the first tap's answer")
    assert 'id="code"' in visitor.post("/signup", data=form).text
