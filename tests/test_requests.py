"""What a run would ask of a cluster, from dry runs of the paper's LibriTTS. integration/ submits real jobs."""

import re
from collections import Counter
from types import SimpleNamespace

import pytest
from profiles import write_profile
from projects import REPOSITORY, Project

from prosyntax.errors import InputError
from prosyntax.planning.resources import Requests
from prosyntax.planning.site import Site
from prosyntax.provenance.allocation import seconds_in

PAPER = ("--configfile", str(REPOSITORY / "config" / "paper.yaml"), "--config", "run=[libritts]")


def submissions(folder, *options, **site):
    """For each, the rule, threads and resources of the jobs in it."""
    project = Project(folder)
    write_profile(folder, **site)
    said = project.run("--dry-run", "--profile", "slurm", *options, *PAPER).stdout
    found = []
    for block in re.split(r"^\[.*?\]", said, flags=re.MULTILINE):
        jobs = re.findall(r"rule (\w+):.*?(?:threads: (\d+)\s+)?resources: ([^\n]*)", block, re.DOTALL)
        found.append(
            [
                {"rule": rule, "threads": threads} | dict(pair.split("=") for pair in resources.split(", "))
                for rule, threads, resources in jobs
            ]
        )
    return [jobs for jobs in found if jobs]


def minutes(jobs):
    return sum(int(job["runtime"]) for job in jobs)


def test_only_the_large_jobs_go_to_gpus_and_the_small_ones_are_packed(tmp_path):
    found = submissions(tmp_path, slurm_partition="cpu", gpu_partition="gpu", gpu_qos="cards")
    places = Counter((job.get("gpu", "0"), job["slurm_partition"], job.get("qos")) for jobs in found for job in jobs)
    assert places.keys() == {("0", "cpu", None), ("1", "gpu", "cards")}
    assert places["1", "gpu", "cards"] == 200 + 2  # t5, and the two kinds of text to encode
    compact = [jobs for jobs in found if jobs[0]["rule"].startswith("train_") and jobs[0]["gpu"] == "0"]
    assert (sum(map(len, compact)), len(compact) < 30) == (280, True)
    assert 4 * 60 < max(map(minutes, found)) < 8 * 60
    assert {jobs[0]["threads"] for jobs in found if jobs[0]["rule"] == "align"} == {"2"}


def test_a_last_retry_keeps_the_limit_and_a_lone_partition_takes_every_job(tmp_path):
    options = "--attempt", "3", "--set-resources", "parse:mem_mb=16000"
    found = submissions(tmp_path, *options, slurm_partition="mine", max_hours=3, gpu_pays_minutes=0)
    assert max(map(minutes, found)) == 3 * 60
    assert {job["slurm_partition"] for jobs in found for job in jobs} == {"mine"}
    assert {job["gpu"] for jobs in found for job in jobs if "gpu" in job} == {"1"}
    assert [len(jobs) for jobs in found if jobs[0]["rule"] == "parse"] == [1] * 16


@pytest.mark.parametrize(("on_node", "expected"), [(False, 2), (True, 4)])
def test_shards_share_a_machines_cores_but_not_a_nodes(on_node, expected):
    settings = SimpleNamespace(default_resources=None)
    workflow = SimpleNamespace(resource_settings=settings, remote_exec=on_node, non_local_exec=False, dryrun=False)
    assert Requests(workflow, gpus_per_job=1, cores=32).threads(4, jobs=16)(None) == expected


def test_a_wrong_limit_is_refused():
    with pytest.raises(InputError, match=r"default-resources\.max_hours: '12h'"):
        Site.of(SimpleNamespace(args=["max_hours=12h"]))


def test_slurms_durations():
    told = ["0:07", "59:00", "1:02:03", "2-01:00:00", "UNLIMITED", "infinite", ""]
    assert list(map(seconds_in, told)) == [7, 3540, 3723, 49 * 3600, None, None, None]
