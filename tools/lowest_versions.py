"""Prints pip constraints that hold each dependency at the lowest version that pyproject.toml allows."""

import re
import tomllib
from pathlib import Path

if __name__ == "__main__":
    project = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text("utf-8"))["project"]
    for requirement in project["dependencies"] + project["optional-dependencies"]["photo"]:
        bound = re.match(r"([\w.-]+)>=([\d.]+)", requirement)
        if not bound:
            raise SystemExit(f"{requirement} has no lower bound; write it first, as name>=1.2")
        print(f"{bound[1]}=={bound[2]}")
