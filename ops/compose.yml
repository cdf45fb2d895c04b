# A server, Prometheus and Grafana: docker compose -f ops/compose.yml up --build
# Every port is published on loopback only.

name: gostop

services:
  server:
    build:
      context: ..
      dockerfile: ops/Dockerfile
    image: gostop
    ports: ["127.0.0.1:50051:50051", "127.0.0.1:8080:8080"]
    environment:
      # Callers from the host all arrive from Docker's bridge, so they share one address's limits.
      # Raise these two for a load test.
      GOSTOP_GUESTS_PER_HOUR:
      GOSTOP_CALLS_PER_MINUTE:
    volumes: ["server:/data"]
    ulimits:
      nofile: 65536
    stop_grace_period: 30s
    restart: unless-stopped

  prometheus:
    image: prom/prometheus:v3.5.0
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - ./prometheus:/etc/prometheus:ro
      - ./prometheus/targets.compose.yml:/etc/prometheus/targets.yml:ro
      - prometheus:/prometheus
    restart: unless-stopped

  grafana:
    image: grafana/grafana:12.1.0
    ports: ["127.0.0.1:3000:3000"]
    environment:
      GF_AUTH_ANONYMOUS_ENABLED: "true" # to view; editing needs the admin's login
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/gostop.json
    volumes:
      - ./grafana/provisioning:/etc/grafana/provisioning:ro
      - ./grafana/dashboards:/etc/grafana/dashboards:ro
      - grafana:/var/lib/grafana
    restart: unless-stopped

volumes:
  server:
  prometheus:
  grafana:
