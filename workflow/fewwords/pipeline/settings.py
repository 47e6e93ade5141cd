"""Finding the shipped workflow, and checking settings against its schema."""

import json
import math
import os
from contextlib import suppress
from functools import reduce
from operator import getitem
from pathlib import Path
from typing import Any

import yaml
from jsonschema import Draft202012Validator, ValidationError
from jsonschema.validators import extend

from fewwords.errors import InputError
from fewwords.pipeline.project import PROJECT, read_yaml
from fewwords.pipeline.studies import studies


def table_path(setting: str) -> Path:
    """The user's own file of that name if there is one, else the shipped one."""
    for path in (Path(setting), PROJECT / setting):
        if path.is_file():
            if not os.access(path, os.R_OK):
                raise InputError(f"the settings name the table {setting}, which cannot be read")
            return path
    raise InputError(f"the settings name the table {setting}, which does not exist")


def load(configfile: Path | None = None) -> dict[str, Any]:
    """The shipped settings with those of ``configfile`` over them, as Snakemake merges them."""
    config: dict[str, Any] = {}
    for path in filter(None, [PROJECT / "config" / "config.yaml", configfile]):
        try:
            given = read_yaml(path) or {}
        except yaml.YAMLError as error:
            raise InputError(f"{path} is not valid YAML: {error}") from None
        if not isinstance(given, dict):
            raise InputError(f"{path} must hold settings, each as key: value")
        _merge(config, given)
    validate(config)
    return config


def _merge(config: dict[str, Any], given: dict[str, Any]) -> None:
    for key, value in given.items():
        if isinstance(value, dict) and isinstance(config.get(key), dict):
            _merge(config[key], value)
        else:
            config[key] = value


def schema() -> dict[str, Any]:
    """The schema of all settings: the general one, with a section from each other file."""
    files = sorted((PROJECT / "workflow" / "schemas").glob("*.yaml"))
    sections = {file.stem: read_yaml(file) for file in files}
    whole: dict[str, Any] = sections.pop("config")
    whole["properties"] |= sections
    whole["properties"]["studies"]["items"] = {"enum": list(studies())}
    entry = sections["domains"]["additionalProperties"]
    entry["properties"] |= sections["domain_defaults"]["properties"]
    return whole


def _is_number(_: object, value: object) -> bool:
    return type(value) is int or (type(value) is float and math.isfinite(value))


def _retyped(value: object) -> object:
    """YAML reads 1e-6 as text, and so does --config with every nested value."""
    if isinstance(value, str):
        with suppress(ValueError):
            value = json.loads(value.lower().replace("none", "null"), parse_constant=str)
    return int(value) if isinstance(value, float) and value.is_integer() else value


def validate(config: dict[str, Any]) -> None:
    """Give ``config``'s values their proper types in place, or name every fault in it."""
    types = Draft202012Validator.TYPE_CHECKER.redefine_many(
        {"number": _is_number, "integer": lambda _, value: type(value) is int}
    )
    validator = extend(Draft202012Validator, type_checker=types)(schema())
    _drop_null_keys(config.get("domains"), validator.schema["properties"]["domains"])
    for error in list(validator.iter_errors(config)):
        if error.validator == "type":
            *parents, key = error.absolute_path
            reduce(getitem, parents, config)[key] = _retyped(error.instance)
    if faults := sorted(_explained(error) for error in validator.iter_errors(config)):
        where = "config/config.yaml, --configfile or --config"
        raise InputError("\n  ".join([f"Invalid settings (from {where}):", *faults]))
    if config["studies"] is None:
        config["studies"] = list(studies())


def _drop_null_keys(domains: object, described: dict[str, Any]) -> None:
    """Let an overlay take a key out of a domain, unless null is one of that key's values."""
    keys = described["additionalProperties"]["properties"]
    for entry in domains.values() if isinstance(domains, dict) else ():
        if isinstance(entry, dict):
            for key in (entry.keys() & keys) - {"betas", "max_words"}:
                if entry[key] in (None, "null"):
                    del entry[key]


def check_added_folders(config: dict[str, Any]) -> None:
    """Refuse a folder of the user's languages that cannot be read, lest it pass for an empty one.

    Only a default folder may be absent: `fewwords run` works without `fewwords init`.
    """
    defaults = [note.parent.relative_to(PROJECT) for note in PROJECT.glob("data/*/README.md")]
    for name, section in config.items():
        if name != "domains" and isinstance(section, dict) and "added_folder" in section:
            folder = Path(section["added_folder"])
            if folder in defaults and not os.path.lexists(folder):
                continue
            if not folder.is_dir():
                raise InputError(f"{name}.added_folder: there is no folder {folder}")
            if not os.access(folder, os.R_OK | os.X_OK):
                raise InputError(f"{name}.added_folder: the folder {folder} cannot be read")


def _explained(error: ValidationError) -> str:
    place = ".".join(map(str, error.absolute_path)) or "top level"
    if error.validator == "additionalProperties" and isinstance(error.schema, dict):
        accepted = error.schema.get("properties", {})
        unknown = ", ".join(repr(key) for key in error.instance if key not in accepted)  # type: ignore[union-attr]
        return f"{place}: unknown key {unknown}; the keys here are {', '.join(accepted)}"
    if error.validator in ("oneOf", "pattern") and isinstance(error.schema, dict):
        return f"{place}: {error.schema.get('description', error.message)}"
    return f"{place}: {error.message}"
