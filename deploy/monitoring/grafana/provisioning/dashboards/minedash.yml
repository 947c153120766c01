apiVersion: 1
providers:
  - name: Mine Dash
    type: file
    options:
      path: /etc/grafana/provisioning/dashboards
