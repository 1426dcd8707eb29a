"""The shipped SLURM profile, filled in as a user would."""

import yaml
from projects import REPOSITORY


def write_profile(folder, **site):
    profile = yaml.safe_load((REPOSITORY / "slurm" / "config.yaml").read_text())
    profile["default-resources"] |= site
    (folder / "slurm").mkdir(exist_ok=True)
    (folder / "slurm" / "config.yaml").write_text(yaml.safe_dump(profile))
