"""What an oversized request costs the server, on Linux: python -m benchmarks.refusals"""

import json
import os
import re
import tempfile
from pathlib import Path

from benchmarks import tables
from tests.support.server import PlainServer, Visitor

REPEATS = 10
NEARLY_3_MIB = 3 * 2**20 - 1000

CALLS = {
    "300,000 empty lists as `deals`": {"deals": [[]] * 300_000},
    "40,000 empty lists as `deals`": {"deals": [[]] * 40_000},
    "the longest list that is validated, every item bad": {"deals": [[]] * 500},
    "nearly the most values that are validated": {"deals": [[[]] * 500] * 5},
    "a 3 MiB name": {"name": "x" * NEARLY_3_MIB},
}


def main() -> None:
    tables.heading(
        f"A refused request ({REPEATS} of each)",
        "request",
        "status",
        "mean CPU",
        "most memory added",
    )
    with tempfile.TemporaryDirectory() as folder, PlainServer(folder) as server:  # type: ignore[no-untyped-call]
        player, visitor = server.player(), Visitor(server)  # type: ignore[no-untyped-call]
        player.course()
        process = Path("/proc", str(server.process.pid))

        def measure(name: str, path: str, body: str, headers: dict[str, str]) -> None:
            before, added = _cpu_seconds(process), 0.0
            for _ in range(REPEATS):
                (process / "clear_refs").write_text("5")  # forgets the peak so far
                resting = _megabytes(process, "VmRSS")
                status = visitor.post(path, content=body, headers=headers).status_code
                added = max(added, _megabytes(process, "VmHWM") - resting)
            spent = (_cpu_seconds(process) - before) / REPEATS
            tables.row(name, str(status), f"{spent * 1000:.0f} ms", f"{added:.0f} MB")

        for name, fields in CALLS.items():
            body = json.dumps({"name": "Links"} | fields, separators=(",", ":"))
            measure(name, "/api/v1/courses", body, player.headers)
        token = re.findall(r'csrfmiddlewaretoken" value="(\w+)', visitor.get("/signin").text)[0]
        form = (
            f"csrfmiddlewaretoken={token}&password=x&username={'%EF%B7%BA' * (NEARLY_3_MIB // 9)}"
        )
        headers = {"Content-Type": "application/x-www-form-urlencoded"}
        measure("a 3 MiB sign-in form", "/signin", form, headers)


def _cpu_seconds(process: Path) -> float:
    user, system = (process / "stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def _megabytes(process: Path, figure: str) -> float:
    return int(re.findall(rf"{figure}:\s+(\d+)", (process / "status").read_text())[0]) / 1024


if __name__ == "__main__":
    main()
