"""Which modules a step depends on, in a small made-up library."""

import pytest

from fewwords.pipeline import code

LAZY = "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    "
LIBRARY = {
    "__init__": f"{LAZY}from . import color, plot\n    from fewwords.core.model import Model",
    "plot": "",
    "color/__init__": f"{LAZY}from .survey import load as languages\n    from .chips import model",
    "color/survey": "",
    "color/chips": "from ..core import solver",
    "core/__init__": "",
    "core/model": "def fit():\n    from fewwords.core.solver import solve",
    "core/solver": "",
    "study/__init__": "",
    "study/helper": "",
}
MODEL, CHIPS = {"core.model", "core.solver"}, {"color.chips", "core.solver"}


@pytest.fixture
def library(tmp_path, monkeypatch):
    def forget():
        for member in vars(code).values():
            getattr(member, "cache_clear", int)()

    def write(step):
        for name, source in (LIBRARY | {"study/step": step}).items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / f"{name}.py").write_text(source)
        forget()

    monkeypatch.setattr(code, "PACKAGE", tmp_path)
    yield write
    forget()


@pytest.mark.parametrize(
    ("step", "needed"),
    [
        ("from . import helper", {"study.helper"}),
        ("from .helper import thing", {"study.helper"}),
        ("from ..core.model import Model", MODEL),
        ("import os, fewwords.core.solver as solver", {"core.solver"}),
        ("try:\n    pass\nexcept OSError:\n    import fewwords.plot", {"plot"}),
        ("from fewwords import Model", MODEL),
        ("import fewwords\nfewwords.Model.of(1)", MODEL),
        ("import fewwords as few\nprint(few.color.model().size)", CHIPS),
        ("from fewwords import color\ncolor.languages()", {"color.survey"}),
        ("from fewwords.color import model", CHIPS),
        ("from fewwords import color\ngetattr(color, name)", CHIPS | {"color.survey"}),
        ("from fewwords import *", MODEL | CHIPS | {"color.survey", "plot"}),
        ("import fewwords\nfewwords.__version__", set()),
        (f"{LAZY}from fewwords.plot import Axes", set()),
        ('"""\nfrom fewwords.plot import plane\n"""\nimport fewwordsmith.plot', set()),
    ],
)
def test_a_step_depends_on_what_it_imports_and_mentions(library, step, needed):
    library(step)
    packages = {"", "study", "core", "color"}
    assert code.dependencies("study.step") - packages == {"study.step", *needed}


def test_the_packages_around_a_step_count_as_its_code(library):
    library("")
    assert code.dependencies("study.step") == {"", "study", "study.step"}
