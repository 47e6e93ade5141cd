"""Fuzz the decoder under caps on time and memory: python benchmarks/compression_fuzz.py [CASES]

Half of the damaged files get valid CRCs again, so that the damage reaches the arithmetic decoder.
Each must be refused or give the original. To check every array index too, set NUMBA_BOUNDSCHECK=1
and point NUMBA_CACHE_DIR at an empty folder.
"""

import os
import random
import resource
import signal
import sys
import zlib
from collections import Counter
from io import BytesIO

os.environ["OPENBLAS_NUM_THREADS"] = "1"

from fewwords.compression import container
from fewwords.compression.predictor import Predictor
from fewwords.errors import InputError

MEMORY_CAP = 2 << 30  # of address space, most of it libraries
SECONDS_CAP = 10  # of processor time, for each case


def new_model(_: str = "") -> Predictor:
    return Predictor(table_bits=10)


def damaged(records: list[bytes], chance: random.Random) -> bytes:
    """The file after a few changes to its records."""
    contents, crcs = [bytearray(r[:-4]) for r in records], [r[-4:] for r in records]
    for _ in range(chance.randint(1, 3)):
        content = chance.choice(contents)
        place, size = chance.randint(0, len(content)), chance.choice([1, 1, 4, 50])
        match chance.randrange(5):
            case 0:
                del content[place : place + size]
            case 1:
                content[place:place] = chance.randbytes(size)
            case 2:
                content[:] = chance.choice(contents)
            case _:
                content[place : place + size] = chance.randbytes(len(content[place:][:size]))
    if chance.random() < 0.5:
        crcs = [zlib.crc32(b"".join(contents[: i + 1])).to_bytes(4) for i in range(len(contents))]
    return b"".join(content + crc for content, crc in zip(contents, crcs, strict=True))


def main(cases: int) -> None:
    chance, outcomes = random.Random(0), Counter[str]()
    files = []
    for text in (b"", bytes(3000), b"up, down, left and right. " * 40, chance.randbytes(600)):
        model = new_model()
        model.block_bytes = 500
        files.append((text, list(container.compress(BytesIO(text), model))))
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    for case in range(cases):
        text, records = chance.choice(files)
        # The signal's default action ends the process, even inside compiled code.
        signal.setitimer(signal.ITIMER_PROF, SECONDS_CAP)
        try:
            pieces = container.decompress(BytesIO(damaged(records, chance)), new_model)
            if b"".join(pieces) != text:
                sys.exit(f"case {case} gave wrong bytes")
            outcomes["restored"] += 1
        except InputError as error:
            outcomes["another format version" if "version" in str(error) else str(error)] += 1
    for outcome, count in outcomes.most_common():
        print(f"{count:7,}  {outcome}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 100_000)
