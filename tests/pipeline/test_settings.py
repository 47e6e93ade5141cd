import pytest
import yaml

from fewwords import InputError
from fewwords.pipeline.settings import schema, validate
from support import ROOT


@pytest.fixture
def config():
    return yaml.safe_load((ROOT / "config/config.yaml").read_bytes())


def test_every_setting_has_a_default(config):
    def check(section, described):
        assert set(section) == set(described["properties"])
        for key, part in described["properties"].items():
            if "properties" in part:
                check(section[key], part)

    check(config, schema())


def test_unknown_keys_are_named_with_the_accepted_ones(config):
    config["color"]["sigma"] = 8
    config["colour"] = {}
    with pytest.raises(InputError, match=r"(?s)color: unknown key 'sigma'.*variance.*'colour'"):
        validate(config)


@pytest.mark.parametrize("value", [-1, "wide", "nan", float("inf"), float("nan"), None])
def test_bad_values_are_named(config, value):
    config["color"]["variance"] = value
    with pytest.raises(InputError, match=r"color\.variance"):
        validate(config)


def test_values_that_arrive_as_text_get_their_types(config):
    config["color"] |= {"variance": "1e2", "max_words": "None", "folds": 3.0}
    config |= {"synthetic": "False", "results": "2018"}
    validate(config)
    assert (config["color"]["variance"], config["color"]["max_words"]) == (100, None)
    assert repr(config["color"]["folds"]) == "3"
    assert (config["synthetic"], config["results"]) == (False, "2018")
