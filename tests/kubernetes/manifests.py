"""`make kubernetes`. These need the programs of a control plane, so `make test` does not."""

import base64
import re
import shutil
import time
from contextlib import closing

import pytest

from minedash_cli.launcher.network import LOOPBACK, free_port, http_get, http_url
from minedash_cli.launcher.process import Process
from minedash_cli.launcher.service_process import SERVICES
from tests.kubernetes.control_plane import ControlPlane
from tests.support.deployment.serving import MINEDASH, play_a_race, wait_until
from tests.support.deployment.settings import settings_of
from tests.support.stack_servers import ROOT

PAGE = (ROOT / "docs/operating/kubernetes.md").read_text()
APPLY = ("kubectl", "apply", "--validate=strict", "--warnings-as-errors", "--filename", "-")
REPLICAS = 2


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """One on which an operator has followed the page."""
    directory = tmp_path_factory.mktemp("kubernetes")
    shutil.copytree(ROOT / "deploy/kubernetes", directory / "deploy/kubernetes")
    (directory / "my-cluster").mkdir()
    (directory / "my-cluster/kustomization.yaml").write_text("".join(blocks("yaml")))
    with closing(ControlPlane(directory)) as cluster:
        cluster.start()
        for namespace in ("ingress", "monitoring"):
            cluster.run("kubectl", "create", "namespace", namespace)
        cluster.run("/bin/sh", "-ec", "".join(blocks("sh")))
        yield cluster


@pytest.fixture(scope="module")
def manifests(cluster):
    return cluster.run("kustomize", "build", "deploy/kubernetes")


@pytest.fixture(scope="module")
def pods(cluster):
    """One of each service, as the controllers made it and the server admitted it."""
    wait_until(lambda: len(cluster.objects("pods")) == REPLICAS * len(SERVICES), "every pod")
    return {service_of(pod): pod["spec"] for pod in cluster.objects("pods").values()}


def service_of(pod):
    return pod["spec"]["containers"][0]["command"][-1]


def selected(cluster, kind, labels):
    selector = ",".join(f"{name}={value}" for name, value in labels.items())
    return cluster.objects(kind, "--selector", selector)


def services_selected(cluster, labels):
    return {service_of(pod) for pod in selected(cluster, "pods", labels).values()}


def environment_of(cluster, container):
    """As a kubelet would work it out."""
    (source,) = container["envFrom"]
    environment = cluster.objects("configmaps")[source["configMapRef"]["name"]]["data"]
    secrets = cluster.objects("secrets")
    for variable in container["env"]:
        reference = variable["valueFrom"]["secretKeyRef"]
        data = secrets[reference["name"]]["data"]
        if reference["key"] in data or not reference.get("optional"):
            environment[variable["name"]] = base64.b64decode(data[reference["key"]]).decode()
    return environment


def ports_of(container):
    return {port["name"]: port["containerPort"] for port in container["ports"]}


def test_the_manifests_are_accepted_strictly_and_without_a_warning(cluster, manifests):
    accepted = cluster.run(*APPLY, "--dry-run=server", text=manifests)
    for service in SERVICES:
        assert f"deployment.apps/{service} " in accepted
        assert f"poddisruptionbudget.policy/{service} " in accepted


@pytest.mark.parametrize(
    ("right", "wrong", "complaint"),
    [
        ("readinessProbe:", "readynessProbe:", "unknown field"),
        ("protocol: UDP", "protocol: QUIC", "Unsupported value"),
        ("allowPrivilegeEscalation: false", "allowPrivilegeEscalation: true", "PodSecurity"),
    ],
)
def test_a_mistake_would_be_refused(cluster, manifests, right, wrong, complaint):
    result = cluster.attempt(*APPLY, "--dry-run=server", text=manifests.replace(right, wrong))
    assert result.returncode != 0
    assert complaint in result.stderr


def test_every_pod_is_admitted_where_one_that_is_not_restricted_is_not(cluster, pods):
    assert set(pods) == set(SERVICES)
    plain_pod = cluster.attempt("kubectl", "run", "plain", "-n", "minedash", "--image=minedash")
    assert 'forbidden: violates PodSecurity "restricted' in plain_pod.stderr


@pytest.mark.parametrize("service", SERVICES)
def test_a_pod_has_the_operators_image_and_settings_and_no_more_than_it_needs(
    cluster, pods, service
):
    (container,) = pods[service]["containers"]
    environment = environment_of(cluster, container)
    assert container["image"] == "registry.example.org/minedash:1"
    assert environment["MINEDASH_PUBLIC_URL"] == "https://mines.example.org/"
    assert environment["MINEDASH_OPS_HOST"] == "0.0.0.0"
    assert ports_of(container)["ops"] == int(environment["MINEDASH_OPS_PORT"])
    assert set(container["resources"]["requests"]) == {"cpu", "memory"}
    assert pods[service]["enableServiceLinks"] is False

    writable = [m["mountPath"] for m in container["volumeMounts"] if not m.get("readOnly")]
    assert writable == (["/tmp"] if service == "rooms" else [])
    assert ("MINEDASH_REDIS_URL" in environment) == (service == "rooms")


@pytest.mark.usefixtures("pods")
@pytest.mark.parametrize("service", SERVICES)
def test_a_budget_covers_the_pods_of_its_service(cluster, service):
    budget = cluster.objects("poddisruptionbudgets")[service]["spec"]
    assert services_selected(cluster, budget["selector"]["matchLabels"]) == {service}


def test_the_ingress_leads_to_the_port_that_gateways_listen_on(cluster, pods):
    (rule,) = cluster.objects("ingresses")["minedash"]["spec"]["rules"]
    backend = rule["http"]["paths"][0]["backend"]["service"]
    service = cluster.objects("services")[backend["name"]]["spec"]
    (port,) = service["ports"]
    assert port["port"] == backend["port"]["number"]
    assert services_selected(cluster, service["selector"]) == {"gateway"}
    target = ports_of(pods["gateway"]["containers"][0])[port["targetPort"]]
    assert target == settings_of("gateway")["MINEDASH_PORT"].default


@pytest.mark.usefixtures("pods")
def test_the_network_policies_allow_what_the_page_says(cluster):
    limited, allowed = set(), set()
    for policy in (each["spec"] for each in cluster.objects("networkpolicies").values()):
        services = services_selected(cluster, policy["podSelector"]["matchLabels"])
        limited |= {(service, way) for service in services for way in policy["policyTypes"]}
        ways = [("out", rule["ports"]) for rule in policy.get("egress", [])]
        for rule in policy.get("ingress", []):
            (peer,) = rule["from"]
            (namespace,) = selected(cluster, "namespaces", peer["namespaceSelector"]["matchLabels"])
            ways.append((f"from {namespace}", rule["ports"]))
        allowed |= {(s, way, p["port"]) for s in services for way, ports in ways for p in ports}

    assert limited == {(service, way) for service in SERVICES for way in ("Ingress", "Egress")}
    for_all = [("from monitoring", 9100), ("out", 53), ("out", 4222)]
    assert allowed == {
        *((service, *way) for service in SERVICES for way in for_all),
        ("gateway", "from ingress", 8080),
        ("rooms", "out", 6380),  # The page's patch moves it from 6379.
        ("rooms", "out", 26379),
    }


def as_a_process(cluster, container, stack):
    """The container's command and environment, with every address moved to loopback."""
    environment = environment_of(cluster, container)
    servers = {"MINEDASH_NATS_URL": stack.nats_url, "MINEDASH_REDIS_URL": stack.redis_url}
    environment |= {name: url for name, url in servers.items() if name in environment}
    for prefix in ("MINEDASH", "MINEDASH_OPS"):
        environment |= {f"{prefix}_HOST": LOOPBACK, f"{prefix}_PORT": str(free_port())}
    program, service = container["command"]
    command = [MINEDASH.with_name(program), service]
    return Process(service, command, environment, stack.directory, stack.group)


async def test_as_plain_processes_they_answer_their_probes_serve_a_race_and_stop_in_time(
    cluster, pods, make_stack
):
    stack = make_stack(local=True, replicas=dict.fromkeys(SERVICES, 0))
    containers = {service: pod["containers"][0] for service, pod in pods.items()}
    processes = {name: as_a_process(cluster, each, stack) for name, each in containers.items()}
    for process in processes.values():
        process.start()
    for service, process in processes.items():
        ops_url = http_url(LOOPBACK, process.environment["MINEDASH_OPS_PORT"])
        for probe in ("startupProbe", "livenessProbe", "readinessProbe"):
            request = containers[service][probe]["httpGet"]
            assert request["port"] == "ops"
            wait_until(lambda url=ops_url + request["path"]: http_get(url), f"{service}'s {probe}")

    await play_a_race(http_url(LOOPBACK, processes["gateway"].environment["MINEDASH_PORT"]))

    for service, process in processes.items():
        hooks = containers[service].get("lifecycle")
        pause_s = hooks["preStop"]["sleep"]["seconds"] if hooks else 0
        asked_at = time.monotonic()
        process.stop()
        assert process.exit_code == 0
        assert (
            time.monotonic() - asked_at < pods[service]["terminationGracePeriodSeconds"] - pause_s
        )
