"""Print each dependency's lower bound as a constraint for pip."""

import re
import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))[
    "project"
]
extras = (own for name, own in project["optional-dependencies"].items() if name != "dev")
for requirements in (project["dependencies"], *extras):
    for name, version in re.findall(r"([\w-]+)>=([\d.]+)", " ".join(requirements)):
        print(f"{name}=={version}")
