FROM prom/prometheus:v3.13.5
# Prometheus owns its files, so it can read them whatever the clone's umask was.
COPY --chown=nobody prometheus.yml alerts.yml /etc/prometheus/
