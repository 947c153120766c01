global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

# Docker's DNS gives an address for each replica. The last dot of a name keeps the machine's
# search domains from being tried, where another "gateway" may well exist.
scrape_configs:
  - job_name: gateway
    dns_sd_configs:
      - { names: [gateway.], type: A, port: 9100, refresh_interval: 15s }
  - job_name: rooms
    dns_sd_configs:
      - { names: [rooms.], type: A, port: 9100, refresh_interval: 15s }
  - job_name: boardgen
    dns_sd_configs:
      - { names: [boardgen.], type: A, port: 9100, refresh_interval: 15s }
  - job_name: bots
    dns_sd_configs:
      - { names: [bots.], type: A, port: 9100, refresh_interval: 15s }
