"""The working tree, installed as a user would, serving from another folder.

Dependencies come from this environment, so that nothing is downloaded.
"""

import json
import re
import shutil
import site
import subprocess
import sys
import sysconfig
import venv
import zipfile

import pytest
import yaml

from tests.support.server import ROOT, PlainServer, clean_environment


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    folder = tmp_path_factory.mktemp("repository")
    for name in run("git", "ls-files", "-coz", "--exclude-standard", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    # A git hook would otherwise point these commands back at the real repository.
    outside = {k: v for k, v in clean_environment().items() if not k.startswith("GIT_")}
    git = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.org")
    for arguments in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-nm", "Snapshot"]):
        run(*git, *arguments, cwd=folder, env=outside)
    return folder


@pytest.fixture(scope="module")
def wheel(repository, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, repository)
    return next(folder.glob("*.whl"))


def install(source, folder):
    """Returns the `golfsite` command of a new environment."""
    venv.create(folder, symlinks=True)
    packages = sysconfig.get_path("purelib", "venv", vars={"base": folder})
    (folder / packages / "dependencies.pth").write_text("\n".join(site.getsitepackages()))
    offline = ("--no-deps", "--no-index", "--no-build-isolation", "--no-compile")
    run(folder / "bin/python", "-m", "pip", "install", *offline, source)
    return str(folder / "bin/golfsite")


def plays_a_hole(server):
    ann = server.player()
    with ann.table(ann.start(code := ann.course())) as table:
        assert table.play_holes(1)["scores"] == [18]
    for page in (f"/c/{code}", "/practice/"):
        html = server.http.get(page, follow_redirects=True).raise_for_status().text
        for address in re.findall(r'"(/static/[^"]+\.\w+)"', html):
            server.http.get(address).raise_for_status()
        assert "/static/" in html


def speaks_german(server):
    html = server.http.get("/practice/", headers={"Accept-Language": "de"}).text
    assert "Deutsch</summary>" in html
    script = server.http.get(re.search(r'"(/static/[^"]+/de\.js)"', html)[1])
    assert "Dame" in script.raise_for_status().text


def test_the_wheel_holds_every_source_file_and_no_tests(repository, wheel):
    packed = set(zipfile.ZipFile(wheel).namelist())
    tracked = run("git", "ls-files", cwd=repository).splitlines()
    packages = {name.split("/")[0] for name in tracked if re.fullmatch(r"\w+/__init__.py", name)}
    packages -= {"tests", "benchmarks"}
    expected = {name for name in tracked if name.split("/")[0] in packages}
    expected |= {f"golfsite/{name}" for name in tracked if name.startswith("templates/")}
    assert {name for name in packed if ".dist-info/" not in name} == expected


def test_an_install_from_git_plays_a_hole_with_no_other_program_to_call(repository, tmp_path):
    server = PlainServer(tmp_path / "elsewhere", PATH=str(tmp_path / "nothing"))
    server.command = (install(f"git+file://{repository}", tmp_path / "venv"),)
    with server:
        plays_a_hole(server)
        speaks_german(server)
    assert "Replayed 1 round" in server.manage("verify").stdout


def test_the_wheel_plays_a_hole_under_the_compose_files_commands(wheel, postgres, redis, tmp_path):
    """With no Docker engine: its command and health checks, moved to ports of our own."""
    services = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
    program, serve, *arguments = services["app"]["command"]
    assert (program, serve) == ("golfsite", "serve")
    variables = {
        name: re.sub(r"\$\{\w+:-(.*?)}", r"\1", value)
        for name, value in services["app"]["environment"].items()
    }
    variables |= {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
    server = PlainServer(tmp_path / "elsewhere", **variables)
    ours = {"0.0.0.0": "127.0.0.1", "8000": str(server.port), "${WORKERS:-1}": "1"}
    server.arguments = [ours.get(argument, argument) for argument in arguments]
    server.command = (install(wheel, tmp_path / "venv"),)

    _, *check = json.loads(re.search(r"^ +CMD (.*)", (ROOT / "Dockerfile").read_text(), re.M)[1])
    check = [sys.executable, *(part.replace("8000", str(server.port)) for part in check)]
    with server:
        plays_a_hole(server)
        speaks_german(server)
        run(*check)
    assert subprocess.run(check, capture_output=True).returncode == 1

    ours = {"5432": str(postgres.port), "6379": str(redis.port)}
    ours["pg_isready"] = postgres.programs() / "pg_isready"
    for name in ("postgres", "redis"):
        run(*(ours.get(part, part) for part in services[name]["healthcheck"]["test"][1:]))
