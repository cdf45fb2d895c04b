"""Generate gostop_service/v1 from proto/, or with --check fail if it is stale."""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PACKAGE = ROOT / "gostop_service" / "v1"
INIT = '"""The messages and stubs of the gostop.v1 API, generated from its protos."""\n'


def generate() -> dict[str, str]:
    """Return the text of every generated file, by name."""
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
        files = {path.name: relocate(path.read_text()) for path in Path(out).rglob("*.py*")}
    return {**files, "__init__.py": INIT}


def relocate(source: str) -> str:
    """Move the Python modules under our package; the protobuf names stay as they are."""
    source = re.sub(r"^from gostop\.v1 import", "from gostop_service.v1 import", source, flags=re.M)
    return re.sub(r"'gostop\.v1\.(\w+_pb2)'", r"'gostop_service.v1.\1'", source)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    check = parser.parse_args().check
    wanted = generate()
    found = {path.name: path.read_text() for path in PACKAGE.glob("*.py*")}
    stale = sorted(name for name in wanted | found if wanted.get(name) != found.get(name))
    if check and stale:
        sys.exit(f"Generated code is stale; run `make generate`: {', '.join(stale)}")
    PACKAGE.mkdir(exist_ok=True)
    for name in stale:
        if name in wanted:
            (PACKAGE / name).write_text(wanted[name])
        else:
            (PACKAGE / name).unlink()


if __name__ == "__main__":
    main()
