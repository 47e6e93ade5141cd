"""How a run went."""

from dataclasses import dataclass, field
from pathlib import Path

from fewwords.pipeline.jobs import Job


@dataclass
class Outcome:
    """The jobs that the targets need, and what became of each."""

    results: Path
    jobs: list[Job]
    finished: list[Job] = field(default_factory=list)
    """The jobs that this run carried out."""
    unfinished: list[Job] = field(default_factory=list)
    """The jobs that failed or never started. Any outputs that they have are old."""
    failed: dict[Job, str] = field(default_factory=dict)
    """Why each job failed."""
    errors: list[str] = field(default_factory=list)
    """Faults that belong to no job."""
    notes: list[str] = field(default_factory=list)
    """What the run has to say besides its jobs' own notes."""
    interrupted: bool = False

    @property
    def succeeded(self) -> bool:
        return not (self.unfinished or self.errors)

    def current(self) -> list[Path]:
        """The outputs that are up to date."""
        behind = set(self.unfinished)
        outputs = (output for job in self.jobs if job not in behind for output in job.outputs)
        return sorted(output for output in outputs if output.exists())

    def cause(self, file: Path) -> str | None:
        """The error that kept ``file`` from being made, in its own job or an earlier one."""
        maker = {output: job for job in self.unfinished for output in job.outputs}
        waiting = [file]
        while waiting:
            if job := maker.pop(waiting.pop(), None):
                if job in self.failed:
                    return self.failed[job]
                waiting += job.inputs
        return None
