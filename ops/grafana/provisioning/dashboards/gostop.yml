apiVersion: 1

providers:
  - name: gostop
    type: file
    options:
      path: /etc/grafana/dashboards
