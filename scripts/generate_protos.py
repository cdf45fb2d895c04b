"""Generate gostop_service/v1 from proto/, or with --check fail if it is stale."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from outputs import ROOT, Outputs, write_or_check

PACKAGE = ROOT / "gostop_service" / "v1"
INIT = '"""The messages and stubs of the gostop.v1 API, generated from its protos."""\n'


def generate() -> Outputs:
    protos = sorted((ROOT / "proto").rglob("*.proto"))
    services = [path for path in protos if path.stem.endswith("_service")]
    plugins = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    with tempfile.TemporaryDirectory() as out:
        for kinds, sources in (
            (["python", "mypy"], protos),
            (["grpc_python", "mypy_grpc"], services),
        ):
            command = [sys.executable, "-m", "grpc_tools.protoc", f"-I{ROOT / 'proto'}"]
            command += [f"--{kind}_out={'quiet:' * ('mypy' in kind)}{out}" for kind in kinds]
            subprocess.run([*command, *sources], check=True, env={**os.environ, "PATH": plugins})
        made = Path(out).rglob("*.py*")
        files = {PACKAGE / path.name: relocate(path.read_text("utf-8")) for path in made}
    return {**dict.fromkeys(PACKAGE.glob("*.py*")), **files, PACKAGE / "__init__.py": INIT}


def relocate(source: str) -> str:
    """Move the Python modules under our package; the protobuf names stay as they are."""
    source = re.sub(r"^from gostop\.v1 import", "from gostop_service.v1 import", source, flags=re.M)
    return re.sub(r"'gostop\.v1\.(\w+_pb2)'", r"'gostop_service.v1.\1'", source)


if __name__ == "__main__":
    write_or_check(__doc__, generate)
