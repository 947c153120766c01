"""MINEDASH_NATS_URL: one server or several, and errors that keep a password to themselves."""

import pytest

from minedash.runtime.nats_url import NatsServers, parse_nats_url
from minedash.runtime.service import StartError, read_settings
from minedash.runtime.settings import ServiceSettings


@pytest.mark.parametrize(
    ("text", "urls", "credentials"),
    [
        ("nats://a/", ["nats://a"], (None, None, None)),
        ("nats://a:1, nats://[::1]:2", ["nats://a:1", "nats://[::1]:2"], (None, None, None)),
        ("tls://me:p%40ss@a:1,b:2", ["tls://a:1", "tls://b:2"], ("me", "p@ss", None)),
        ("nats://me:x,y@a,nats://me:x,y@b", ["nats://a", "nats://b"], ("me", "x,y", None)),
        ("nats://a,nats://t0ken@b", ["nats://a", "nats://b"], (None, None, "t0ken")),
    ],
)
def test_servers_and_credentials_are_read(text, urls, credentials):
    assert parse_nats_url(text) == NatsServers(urls, *credentials)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("me:hunter2@a", "starts with nats://"),
        ("nats://a,http://me:hunter2@b", "starts with nats://"),
        ("nats://me:hunter2", "server 1 is not"),
        ("nats://me:hunter2@a,", "server 2 is not"),
        ("nats://me:hunter2@a,b:70000", "server 2 is not"),
        ("nats://me:hunter2@a,tls://b", "every server"),
        ("nats://me:hunter2@a,nats://me:hunter3@b", "same credentials"),
    ],
)
def test_a_mistake_is_named_and_the_password_is_not(monkeypatch, text, reason):
    monkeypatch.setenv("MINEDASH_NATS_URL", text)
    with pytest.raises(StartError, match=f"MINEDASH_NATS_URL: .*{reason}") as error:
        read_settings(ServiceSettings)
    assert "hunter" not in str(error.value)
