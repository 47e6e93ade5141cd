"""The compiled building blocks, against NumPy."""

import math
import os
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fewwords.core.elementary import exp, log
from fewwords.core.products import product, table_of
from problems import seeds
from support import ROOT


def run(folder, script, **variables):
    (folder / "script.py").write_text(script)
    environment = os.environ | {"PYTHONPATH": str(ROOT / "workflow")} | variables
    return subprocess.check_output([sys.executable, "-B", "script.py"], cwd=folder, env=environment)


@given(st.floats(-690, 690))
def test_exp_and_log_are_those_of_the_standard_library(x):
    assert exp(x) == pytest.approx(math.exp(x), rel=1e-13, abs=0)
    assert log(math.exp(x)) == pytest.approx(x, rel=1e-14, abs=1e-14)


@given(seeds, st.booleans())
def test_a_product_of_any_shape_and_sparsity_is_numpys(seed, single):
    rng = np.random.default_rng(seed)
    count, terms, columns = rng.integers(1, [12, 200, 300])
    rows, matrix = (
        rng.random(shape) * (rng.random(shape) < rng.random() ** 3)
        for shape in ((count, terms), (terms, columns))
    )
    found = product(rows, table_of(matrix, matrix > 0, single, sort=True), np.zeros(count), 2.0)
    assert found == pytest.approx(rows @ matrix + 2, rel=1e-5 if single else 1e-13)


def test_a_product_is_the_same_on_a_processor_without_wide_registers(tmp_path):
    script = """
import numpy as np
from fewwords.core.products import product, table_of

rows, matrix = np.arange(350.0).reshape(5, 70), np.arange(2800.0).reshape(70, 40) % 7
for single in (False, True):
    found = product(rows, table_of(matrix, matrix > 0, single), np.zeros(5), 0.0)
    print((found == rows @ matrix).all())
"""
    printed = run(tmp_path, script, NUMBA_CPU_NAME="generic", NUMBA_CACHE_DIR=str(tmp_path))
    assert printed.split() == [b"True", b"True"]


def test_kept_code_is_renewed_when_a_callee_in_another_file_changes(tmp_path):
    declared = "from fewwords.core.compiled import kernel\n@kernel\n"
    script = f"from callee import number\n{declared}def caller(): return number()\nprint(caller())"
    (tmp_path / "caller.py").write_text(script)
    for number in (1, 22):
        (tmp_path / "callee.py").write_text(f"{declared}def number(): return {number}")
        assert int(run(tmp_path, "import caller")) == number


def test_a_model_that_traces_nothing_does_not_import_numba(tmp_path):
    script = "import sys, fewwords.commands.score, fewwords; fewwords.Model, fewwords.frontier\n"
    assert run(tmp_path, script + "print('numba' in sys.modules)").strip() == b"False"
