"""A file that a person has saved is read as they meant it, or is refused with the cause."""

import pytest

from p2p_rummy import load_rules
from p2p_rummy.errors import RulesError
from p2p_rummy.store.files import StorageError
from p2p_rummy.store.home import Home

NAMES = pytest.mark.parametrize("name", ["é", "Ann™", "Renée’s “own”"])


def rules_file(folder, name, codec, end="\r\n"):
    path = folder / "r.toml"
    path.write_bytes(f"# Ours{end}based_on = 'basic'{end}name = '{name}'{end}".encode(codec))
    return path


def home_of(folder, name, codec):
    (folder / "settings.json").write_bytes(f'{{"name":"{name}"}}\r\n'.encode(codec))
    return Home(folder)


@NAMES
@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_name_survives_in_rules(tmp_path, name, codec, end):
    assert load_rules(rules_file(tmp_path, name, codec, end)).name == name


@NAMES
@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_name_survives_in_the_settings(tmp_path, name, codec):
    assert home_of(tmp_path, name, codec).settings().name == name


@NAMES
@pytest.mark.parametrize("codec", ["cp1252", "mac-roman"])
def test_rules_in_another_encoding_are_refused_with_the_cure(tmp_path, name, codec):
    with pytest.raises(RulesError, match=r"r\.toml: It isn't saved as UTF-8\. .* save it"):
        load_rules(rules_file(tmp_path, name, codec))


@NAMES
def test_settings_in_a_code_page_are_refused_with_the_cause(tmp_path, name):
    with pytest.raises(StorageError, match="not saved as UTF-8"):
        home_of(tmp_path, name, "cp1252").settings()
