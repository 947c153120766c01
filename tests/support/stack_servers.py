"""Where tests get NATS and Redis: containers if a Docker engine answers, else local processes."""

from contextlib import contextmanager
from functools import cache
from pathlib import Path

import yaml

ROOT = Path(__file__).parents[2]


@cache
def docker_answers():
    from docker.errors import DockerException
    from testcontainers.core.docker_client import DockerClient

    try:
        return DockerClient(timeout=3).client.ping()
    except (DockerException, OSError):
        return False


def describe():
    if docker_answers():
        return "NATS and Redis: testcontainers (fault tests use local processes)"
    return "NATS and Redis: private local servers (no Docker engine answered)"


@contextmanager
def containers():
    """Runs the images and commands of the compose file, and yields the settings to reach them."""
    from testcontainers.community.nats import NatsContainer
    from testcontainers.community.redis import RedisContainer

    services = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
    nats = NatsContainer(services["nats"]["image"]).with_command(services["nats"]["command"])
    redis = RedisContainer(services["redis"]["image"]).with_command(services["redis"]["command"])
    with nats, redis:
        redis_address = f"{redis.get_container_host_ip()}:{redis.get_exposed_port(redis.port)}"
        yield {"nats_url": nats.nats_uri(), "redis_url": f"redis://{redis_address}"}
