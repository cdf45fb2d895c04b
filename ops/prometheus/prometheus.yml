global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [recording.yml, alerts.yml]

scrape_configs:
  # The rules and the dashboard select on this job's name.
  - job_name: gostop
    file_sd_configs:
      - files: [targets.yml]

# To be paged, name your Alertmanager:
# alerting:
#   alertmanagers:
#     - static_configs:
#         - targets: ["alertmanager:9093"]
