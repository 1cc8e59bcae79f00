import json
import runpy
from contextlib import closing
from datetime import timedelta
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from django.contrib.auth.models import User
from django.core.exceptions import ImproperlyConfigured
from django.db.models import F
from django.test import Client

import orchestrator.settings
from mocknetsuite.n import url
from orchestrator.console import passwords, signin
from orchestrator.console.models import PasswordAttempt
from tests.processes import eventually

PUBLIC = "https://lab.example"


@pytest.fixture
def settings_with(monkeypatch):
    def read(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(f"SUITELAB_{name}", value)
        return runpy.run_path(orchestrator.settings.__file__)

    return read


def test_by_default_only_this_machine_is_served(settings_with):
    found = settings_with()

    assert (found["HOST"], set(found["ALLOWED_HOSTS"])) == ("127.0.0.1", {"127.0.0.1", "localhost"})
    assert not found["SESSION_COOKIE_SECURE"]


@pytest.mark.parametrize(
    ("given", "origin", "host"),
    [
        ("https://Lab.Example:443/", PUBLIC, "lab.example"),
        ("http://10.0.0.5:8000", "http://10.0.0.5:8000", "10.0.0.5"),
        ("http://[fd00::5]:8080", "http://[fd00::5]:8080", "[fd00::5]"),
    ],
)
def test_the_public_url_decides_hosts_origins_and_cookies(settings_with, given, origin, host):
    found = settings_with(HOST="0.0.0.0", URL=given)

    assert found["CSRF_TRUSTED_ORIGINS"] == [origin]
    assert set(found["ALLOWED_HOSTS"]) == {"127.0.0.1", "localhost", host}
    assert found["SESSION_COOKIE_SECURE"] == found["CSRF_COOKIE_SECURE"] == (origin == PUBLIC)


@pytest.mark.parametrize(
    ("name", "value", "said"),
    [
        ("HOST", "0.0.0.0", "Set SUITELAB_URL too"),
        ("HOST", "lab.example", "must be an IP address"),
        ("URL", "lab.example", "must begin with http"),
        ("URL", "https://lab.example/suitelab", "a scheme, a host"),
        ("URL", "https://*", "a scheme, a host"),
        ("URL", "https://me:hunter2@lab.example", "a scheme, a host"),
        ("DATABASE_URL", "postgres://me:hunter2/x@db/name", "percent-encode"),
        ("REDIS_URL", "redis://:12/hunter2@cache/0", "percent-encode"),
        ("KEEP_DAYS", "0", "or forever"),
    ],
)
def test_a_bad_setting_is_refused_by_name(settings_with, name, value, said):
    with pytest.raises(ImproperlyConfigured, match=f"SUITELAB_{name}.*{said}") as refused:
        settings_with(**{name: value})

    assert "hunter2" not in str(refused.value)


def test_a_job_makes_urls_on_the_public_host(account, settings):
    settings.PUBLIC_URL = PUBLIC

    assert url.resolve_domain("APPLICATION") == "lab.example"


def test_previewing_a_link_neither_signs_in_nor_uses_it_up(pages, settings):
    settings.PUBLIC_URL = PUBLIC
    link, preview, person = signin.new_link(), Client(), Client()
    assert link.startswith(f"{PUBLIC}/signin/")

    assert "Sign in as admin" in preview.get(urlsplit(link).path).text
    person.post(urlsplit(link).path)
    preview.post(urlsplit(link).path)

    assert (preview.get("/admin/").status_code, person.get("/admin/").status_code) == (302, 200)


def test_after_too_many_wrong_passwords_the_right_one_must_wait(pages, settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    for name in ("kim", "lee"):
        User.objects.create_user(name, password="right", is_staff=True)

    def attempt(name, password):
        return Client().post("/admin/login/", {"username": name, "password": password})

    for _ in range(passwords.MOST_ATTEMPTS):
        assert "correct username and password" in attempt("kim", "wrong").text

    assert "Too many wrong passwords" in attempt("kim", "right").text
    assert attempt("lee", "right").status_code == 302
    PasswordAttempt.objects.update(at=F("at") - timedelta(minutes=passwords.WITHIN_MINUTES))
    assert attempt("kim", "right").status_code == 302


@pytest.mark.thorough
def test_behind_a_proxy(sandbox):
    sandbox.env |= {"SUITELAB_HOST": "127.0.0.2", "SUITELAB_URL": PUBLIC}
    server = sandbox.start("serve", "--port", 0)
    address = server.wait_for(r"127\.0\.0\.2:\d+")

    def get(path, host="lab.example", scheme="https"):
        with closing(HTTPConnection(address)) as connection:
            connection.request("GET", path, headers={"Host": host, "X-Forwarded-Proto": scheme})
            response = connection.getresponse()
            return response.status, response.headers, response.read()

    eventually(lambda: json.loads(get("/health", host=address, scheme="http")[2])["ok"])
    assert "Secure" in get("/admin/login/")[1]["Set-Cookie"]
    assert get("/admin/", scheme="http")[1]["Location"] == f"{PUBLIC}/admin/"
    assert get("/admin/login/", host="other.example")[0] == 400
    assert "/signin/" not in server.output
    assert sandbox.run("check", "--deploy", "--fail-level", "WARNING").returncode == 0
