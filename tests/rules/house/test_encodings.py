import pytest

from p2p_rummy import load_rules
from p2p_rummy.store.home import Home

WIDE = [f"utf-{bits}{order}" for bits in (16, 32) for order in ("", "-le", "-be")]


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "cp1252", *WIDE])
@pytest.mark.parametrize("name", ["é", "Ann™", "Renée’s “own”"])
def test_a_name_survives_however_its_file_was_saved(tmp_path, codec, name):
    (tmp_path / "r.toml").write_bytes(f"based_on = 'basic'\rname = '{name}'\r\x1a".encode(codec))
    (tmp_path / "settings.json").write_bytes(f'{{"name":"{name}"}}'.encode(codec))
    assert load_rules(tmp_path / "r.toml").name == Home(tmp_path).settings().name == name


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig"])
def test_a_stray_byte_spoils_nothing_around_it(tmp_path, codec):
    saved = "based_on = “basic”\nname = “Zoë caf? ♠”".encode(codec).replace(b"?", b"\xe9")
    (tmp_path / "r.toml").write_bytes(saved)
    assert load_rules(tmp_path / "r.toml").name == "Zoë café ♠"
