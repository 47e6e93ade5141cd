"""Compressing and restoring files: choosing the predictor, and writing whole or not at all."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO

from fewwords.compression import container
from fewwords.errors import InputError
from fewwords.files import replacing
from fewwords.overwriting import check_output
from fewwords.progress import progress_bar


def new_model(language_model: str | None = None) -> container.Model:
    """A fresh built-in predictor, or the language model of that name or folder."""
    if language_model is None:
        from fewwords.compression.predictor import Predictor

        return Predictor()
    from fewwords.compression.language_model import LanguageModel

    return LanguageModel(language_model)


def matching_model(identity: str, language_model: str | None = None) -> container.Model:
    """The model that a file needs. A name inside a file never causes a download."""
    key, _, name = identity.partition(" ")
    if name and language_model is None:
        raise InputError(f"it was compressed with the language model {name!r}; pass it as --model")
    model = new_model(language_model if name else None)
    if key != model.identity.partition(" ")[0]:
        remedy = "pass that same model" if name else "it needs a newer fewwords"
        raise InputError(f"it was compressed with {identity!r}, not {model.identity!r}; {remedy}")
    return model


def compress_file(
    source: Path, target: Path, *, model: str | None = None, force: bool = False
) -> None:
    """Write the compressed form of ``source``."""
    _convert(source, target, force, lambda file: container.compress(file, new_model(model)))


def decompress_file(
    source: Path, target: Path, *, model: str | None = None, force: bool = False
) -> None:
    """Write the original of ``source``, or nothing if any check fails."""

    def pieces(file: BinaryIO) -> Iterator[bytes]:
        return container.decompress(file, lambda identity: matching_model(identity, model))

    _convert(source, target, force, pieces)


def _convert(
    source: Path, target: Path, force: bool, pieces: Callable[[BinaryIO], Iterator[bytes]]
) -> None:
    if not source.is_file():
        raise InputError(f"{source}: {'not a regular file' if source.exists() else 'no such file'}")
    # Even an archive of ours may be the only copy of what it holds, so none counts as replaceable.
    check_output(target, [source], force=force)
    status = source.stat()
    with source.open("rb") as file, replacing(target) as draft:
        with draft.open("wb") as out, progress_bar("bytes", status.st_size) as bar:
            try:
                for piece in pieces(file):
                    out.write(piece)
                    bar.update(file.tell() - bar.n)
            except InputError as error:
                raise InputError(f"{source}: {error}") from None
        # A private file stays private.
        draft.chmod(draft.stat().st_mode & (status.st_mode | 0o600))
        # The name may have been taken while the work went on.
        check_output(target, [source], force=force)
