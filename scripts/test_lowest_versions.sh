#!/usr/bin/env bash
# Runs pytest, with these arguments, on the lowest versions that pyproject.toml allows.
# It needs uv, and borrows the engine that `make install` has built.
set -euo pipefail
cd "$(dirname "$0")/.."
venv=${LOWEST_VENV:-target/lowest-venv}

command -v uv > /dev/null || { echo 'uv is needed; see https://docs.astral.sh/uv' >&2; exit 1; }
[ -x .venv/bin/gostop ] || { echo 'Run make install first.' >&2; exit 1; }

uv venv --quiet --clear --python .venv/bin/python "$venv"
uv pip install --quiet --python "$venv" --resolution lowest-direct \
  --requirements pyproject.toml --all-extras --group test
# The project itself, as its editable install, since installing it again would compile the engine.
cp -R .venv/lib/python*/site-packages/gostop_service-*.dist-info "$venv"/lib/python*/site-packages
pwd > "$(echo "$venv"/lib/python*/site-packages)/gostop_service.pth"
printf '#!/bin/sh\nexec "$(dirname "$0")/python" -P -m gostop_service "$@"\n' > "$venv/bin/gostop"
chmod +x "$venv/bin/gostop"

exec "$venv/bin/python" -m pytest "$@"
