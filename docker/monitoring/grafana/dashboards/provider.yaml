apiVersion: 1
providers:
  - name: Plaza
    type: file
    options:
      path: /etc/grafana/provisioning/dashboards
