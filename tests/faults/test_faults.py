"""Full disks, read-only folders, damaged files and missing data."""

import os
import resource
import shutil
import subprocess
import sys

import pytest

from fewwords.locks import locked
from support import (
    DEMO,
    ROOT,
    assert_same_tables,
    fewwords,
    offline_environment,
    planned,
    use_dead_addresses,
)

COMMAND = [sys.executable, "-m", "snakemake", "--snakefile", ROOT / "Snakefile", "--cores", "2"]
COMMAND += ["--configfile", DEMO]


def failed_run(folder, *prefix, **options):
    done = subprocess.run(
        [*prefix, *COMMAND],
        cwd=folder,
        env=offline_environment(),
        capture_output=True,
        text=True,
        **options,
    )
    assert done.returncode != 0
    assert "Traceback" not in done.stderr
    return done.stderr[-1500:]


def test_a_full_disk_is_named_and_leaves_no_half_written_file(demo_copy):
    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1_000_000, 1_000_000))

    (report := demo_copy / "results/demo/report.html").unlink()
    assert "cannot write results/demo/report.html" in failed_run(demo_copy, preexec_fn=no_room)
    assert not report.exists()
    assert not list(demo_copy.rglob(".writing-*"))
    fewwords("audit", demo_copy / "results/demo")


@pytest.mark.slow
@pytest.mark.parametrize("room", ["16k", "600k"])
def test_a_real_disk_that_fills_up_is_named_and_the_run_resumes(room, demo, tmp_path):
    private = ["unshare", "--map-root-user", "--mount", "sh", "-ec"]
    mount = f"mount -t tmpfs -o size={room} none disk"
    (tmp_path / "disk").mkdir()
    if not shutil.which("unshare") or subprocess.call([*private, mount], cwd=tmp_path):
        pytest.skip("this system does not let a test mount a disk of its own")
    script = f"""{mount}; cd disk; "$@" 2> ../told && exit 1
        mount -o remount,size=100m "$PWD"; "$@"; cp -r results .."""
    subprocess.run(
        [*private, script, "sh", *COMMAND], cwd=tmp_path, env=offline_environment(), check=True
    )
    told = (tmp_path / "told").read_text()
    assert "No space left on device" in told[-1500:]
    assert "Traceback" not in told
    assert_same_tables(demo, tmp_path)


def test_a_read_only_folder_is_named(tmp_path):
    (tmp_path / "results").mkdir(mode=0o555)
    # The superuser writes anywhere unless it gives that right up.
    modest = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    assert "cannot write in" in failed_run(tmp_path, *modest)


def test_a_damaged_result_is_named_and_never_computed_from(demo_copy):
    damaged = demo_copy / "results/demo/color/categories.parquet"
    content = bytearray(damaged.read_bytes())
    content[500] ^= 1
    damaged.write_bytes(content)
    assert "categories.parquet has changed since it was written" in failed_run(demo_copy)


def test_a_second_run_at_once_is_refused(tmp_path):
    with locked(tmp_path / "results/demo"):
        assert "another run is writing" in failed_run(tmp_path)


@pytest.mark.slow
def test_without_any_data_the_teaching_models_are_reported_and_one_message_lists_the_rest(tmp_path):
    use_dead_addresses(tmp_path)
    ending = fewwords("run", cwd=tmp_path, succeeds=False)
    assert len(ending.splitlines()) <= 40
    assert (tmp_path / "results/toy/claims.md").is_file()
    assert (tmp_path / "results/compression/figures/codes.png").is_file()
    for collection in ("wcs", "demonstratives", "newsgroups", "census", "udhr", "novels"):
        assert f"Put a copy at data/raw/{collection}/" in ending
    report = (tmp_path / "results/report.html").read_text(encoding="utf-8")
    assert "<h2>Teaching models</h2>" in report
    assert "<h2>Color naming</h2>" not in report
    assert "<li>Color naming. <small>no source gave wcs/" in report
    assert "The report is results/report.html. It lacks: Color naming;" in ending
    fewwords("audit", cwd=tmp_path)
    assert planned(tmp_path, "--config", "studies=[toy]") == {"join_claims", "build_report", "all"}
    assert ending.count("The demo needs no download") == 1
    assert {path.name for path in (tmp_path / "data/raw").rglob("*") if path.is_file()} <= {".lock"}
