# Each node's --metrics-listen. Prometheus rereads this file when it changes.
- targets: ["127.0.0.1:9464"]
