"""Heavy neighbours: each strains the servers in one way, beside bystanders who only play."""
