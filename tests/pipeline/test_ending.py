"""The last words of a run stay short, and users' text in them stays text."""

from fewwords.pipeline.ending import ending
from fewwords.pipeline.jobs import Job
from fewwords.pipeline.outcome import Outcome
from fewwords.pipeline.records import recorded

RECORD = {"step": "", "settings": {}, "code": "", "inputs": {}, "synthetic": False}


def job(results, name, **record):
    table = results / name / "table1.parquet"
    if record:
        with recorded(table, RECORD | {"results": str(results), **record}) as draft:
            draft.touch()
    return Job(name, {}, {"inputs": {}, "outputs": {"": [str(table)]}}, results / f"{name}.log")


def test_many_notes_results_and_faults_fit_in_forty_lines_with_the_progress(tmp_path):
    finished = [job(tmp_path, f"d{n}", headline="Good.", notes=[f"note {n}"]) for n in range(50)]
    failed = {job(tmp_path, f"f{n}"): f"fault {n}\n  detail {n}" for n in range(50)}
    for faults in ({}, failed):
        outcome = Outcome(tmp_path, [*finished, *faults], finished, list(faults), faults)
        printed = ending(outcome, [], "account.log")
        assert len(printed.splitlines()) <= 34
        for part in ("note 0", "d0: Good.", "more; see", *["fewwords: fault 0"] * bool(faults)):
            assert part in printed


def test_a_note_cannot_command_the_terminal(tmp_path):
    jobs = [job(tmp_path, "kin", notes=["\x1b[2J.csv"])]
    assert r"\x1b[2J.csv" in ending(Outcome(tmp_path, jobs, jobs), [], "account.log")


def test_a_job_that_was_killed_is_named_with_its_log(tmp_path):
    killed = job(tmp_path, "trace")
    printed = ending(Outcome(tmp_path, [killed], [], [killed], {killed: ""}), [], "account.log")
    assert "the job trace stopped without saying why" in printed
    assert str(killed.log) in printed
