"""The built-in predictor beside other compressors: python benchmarks/compressor.py FILE...

Give it novels, such as data/raw/novels/C*.txt. The predictor was tuned on Bennet_Helen,
Bennet_Imperial and Corelli_Romance, which are left out. Speeds are by processor time.
"""

import sys
import time
from io import BytesIO
from pathlib import Path

import pandas as pd
import pyppmd

from fewwords.compression import container
from fewwords.compression.predictor import Predictor
from fewwords.studies.compression.sizes import PEERS

TUNED_ON = ("Bennet_Helen", "Bennet_Imperial", "Corelli_Romance")
PPMD = {"max_order": 6, "mem_size": 64 << 20}
COMPRESSORS = PEERS | {
    "PPMd order 6": (
        lambda text: pyppmd.compress(text, **PPMD),
        lambda code: pyppmd.decompress(code, **PPMD),
    ),
    "fewwords": (
        lambda text: b"".join(container.compress(BytesIO(text), Predictor())),
        lambda code: b"".join(container.decompress(BytesIO(code), lambda _: Predictor())),
    ),
}


def main(paths: list[Path]) -> None:
    Predictor().learn(b"compile before the clock starts")
    rows = []
    for path in (path for path in paths if not path.name.startswith(TUNED_ON)):
        text = path.read_bytes()
        for name, (compress, decompress) in COMPRESSORS.items():
            start = time.process_time()
            code = compress(text)
            middle = time.process_time()
            restored = decompress(code) == text
            seconds = (middle - start, time.process_time() - middle)
            rows.append((name, path.name, len(text), len(code), restored, *seconds))
    columns = ["compressor", "file", "bytes", "size", "restored", "packing", "unpacking"]
    runs = pd.DataFrame(rows, columns=columns)
    runs["smallest"] = runs["size"] == runs.groupby("file")["size"].transform("min")
    totals = runs.drop(columns="file").groupby("compressor", sort=False).sum()
    report = {
        "bits per byte": 8 * totals["size"] / totals["bytes"],
        "size / fewwords": totals["size"] / totals["size"]["fewwords"],
        "smallest on": totals["smallest"],
        "restored": totals["restored"],
        "MB/s in": totals["bytes"] / totals["packing"] / 1e6,
        "MB/s out": totals["bytes"] / totals["unpacking"] / 1e6,
    }
    print(f"{runs['file'].nunique()} files")
    print(pd.DataFrame(report).round(3).to_string())


if __name__ == "__main__":
    main([Path(name) for name in sys.argv[1:]] or sys.exit(__doc__))
