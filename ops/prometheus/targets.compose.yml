# Takes the place of targets.yml under Docker Compose.
- targets: ["server:9464"]
