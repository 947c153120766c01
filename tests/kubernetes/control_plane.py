"""A real Kubernetes control plane on loopback. It has no node, so its pods never run."""

import json
import os
import secrets
import subprocess

import trustme

from minedash_cli.launcher.network import LOOPBACK, free_port
from minedash_cli.launcher.process import Process, ProcessGroup
from tests.kubernetes.programs import find_programs
from tests.support.deployment.serving import wait_until

_CONTROLLERS = "deployment,replicaset,disruption,serviceaccount"


class ControlPlane:
    def __init__(self, directory):
        self.directory = directory
        self._programs = find_programs()
        self._port = free_port()
        self._group = ProcessGroup()
        self._processes = []
        self._kubeconfig = directory / "kubeconfig"
        # Nothing of the user's own, so that no command can reach a real cluster.
        self._environment = {
            "HOME": str(directory),
            "KUBECONFIG": str(self._kubeconfig),
            "PATH": f"{self._programs['kubectl'].parent}:{os.defpath}",
        }

    def start(self):
        self._write_credentials()
        clients, peers = (f"http://{LOOPBACK}:{free_port()}" for _ in range(2))
        self._start(
            "etcd",
            f"--data-dir={self.directory}/etcd",
            f"--listen-client-urls={clients}",
            f"--advertise-client-urls={clients}",
            f"--listen-peer-urls={peers}",
            f"--initial-advertise-peer-urls={peers}",
            f"--initial-cluster=default={peers}",
        )
        self._start(
            "kube-apiserver",
            f"--etcd-servers={clients}",
            f"--bind-address={LOOPBACK}",
            f"--advertise-address={LOOPBACK}",
            f"--secure-port={self._port}",
            "--endpoint-reconciler-type=none",
            "--service-cluster-ip-range=192.0.2.0/24",
            f"--tls-cert-file={self.directory}/server.pem",
            f"--tls-private-key-file={self.directory}/server.key",
            f"--token-auth-file={self.directory}/tokens.csv",
            "--authorization-mode=RBAC",
            "--service-account-issuer=minedash-tests",
            f"--service-account-key-file={self.directory}/server.key",
            f"--service-account-signing-key-file={self.directory}/server.key",
        )
        wait_until(self._is_ready, "the API server")
        self._start(
            "kube-controller-manager",
            f"--kubeconfig={self._kubeconfig}",
            f"--controllers={_CONTROLLERS}",
            "--leader-elect=false",
            "--secure-port=0",
        )

    def close(self):
        for process in self._processes:
            process.kill()
        self._group.close()

    def attempt(self, program, *arguments, text=None):
        return subprocess.run(
            [self._programs.get(program, program), *arguments],
            input=text,
            cwd=self.directory,
            env=self._environment,
            capture_output=True,
            text=True,
        )

    def run(self, program, *arguments, text=None):
        """Its output. It must succeed without a warning."""
        result = self.attempt(program, *arguments, text=text)
        assert (result.returncode, result.stderr) == (0, ""), result.stderr
        return result.stdout

    def objects(self, kind, *options):
        listing = self.run("kubectl", "get", kind, "-n", "minedash", "-o", "json", *options)
        return {item["metadata"]["name"]: item for item in json.loads(listing)["items"]}

    def _start(self, name, *options):
        command = [self._programs[name], *options]
        process = Process(name, command, self._environment, self.directory, self._group)
        self._processes.append(process)
        process.start()

    def _is_ready(self):
        for process in self._processes:
            assert process.running, process.log()[-2000:]
        return self.attempt("kubectl", "get", "--raw", "/readyz").returncode == 0

    def _write_credentials(self):
        authority, token = trustme.CA(), secrets.token_hex(16)
        certificate = authority.issue_cert(LOOPBACK)
        authority.cert_pem.write_to_path(self.directory / "ca.pem")
        certificate.cert_chain_pems[0].write_to_path(self.directory / "server.pem")
        certificate.private_key_pem.write_to_path(self.directory / "server.key")
        (self.directory / "tokens.csv").write_text(f"{token},admin,admin,system:masters\n")
        cluster = {"server": f"https://{LOOPBACK}:{self._port}", "certificate-authority": "ca.pem"}
        config = {
            "clusters": [{"name": "test", "cluster": cluster}],
            "users": [{"name": "admin", "user": {"token": token}}],
            "contexts": [{"name": "test", "context": {"cluster": "test", "user": "admin"}}],
            "current-context": "test",
        }
        self._kubeconfig.write_text(json.dumps(config))
