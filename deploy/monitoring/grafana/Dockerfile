FROM grafana/grafana:12.4.16
# Grafana (user 472) owns its files, so it can read them whatever the clone's umask was.
COPY --chown=472 grafana.ini /etc/grafana/grafana.ini
COPY --chown=472 provisioning /etc/grafana/provisioning
