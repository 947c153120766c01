"""What the services need to be let in. The passwords are awkward to put in a URL."""

import trustme

from minedash_cli.launcher.network import LOOPBACK

USER = "game"
PASSWORD = "p@ss/w:rd,%41#?"
SENTINEL_PASSWORD = "p@ss&for=sentinels+%41"


class Certificates:
    """A new authority, and a key and certificate from it for every server on loopback."""

    def __init__(self, directory):
        self.ca_file, self.server_file = directory / "ca.pem", directory / "server.pem"
        authority = trustme.CA()
        authority.cert_pem.write_to_path(self.ca_file)
        issued = authority.issue_cert(LOOPBACK)
        issued.private_key_and_cert_chain_pem.write_to_path(self.server_file)
