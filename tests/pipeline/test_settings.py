import pytest
import yaml

from fewwords import InputError
from fewwords.pipeline.settings import check_added_folders, schema, validate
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


@pytest.mark.parametrize("null", [None, "null"])
def test_null_drops_a_key_of_a_domain_unless_it_is_one_of_its_values(config, null):
    kept = {"naming": "n.csv", "coordinates": "c.csv", "width": 1}
    config["domains"]["kin"] = kept | dict.fromkeys(["similarities", "gamma", "max_words"], null)
    validate(config)
    assert config["domains"]["kin"] == kept | {"max_words": None}


@pytest.mark.parametrize("study", ["color", "demonstratives"])
def test_only_a_default_added_folder_may_be_absent(config, study, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    check_added_folders(config)
    config[study]["added_folder"] = "mine"
    with pytest.raises(InputError, match=f"{study}.added_folder: there is no folder mine"):
        check_added_folders(config)
    (tmp_path / "mine").mkdir()
    check_added_folders(config)
