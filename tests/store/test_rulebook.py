import pytest
from msgspec.structs import replace

from p2p_rummy import load_rules
from p2p_rummy.errors import RulesError
from p2p_rummy.rules.house.build import house_rules
from p2p_rummy.store.home import Home
from p2p_rummy.store.rulebook import Rulebook
from tests.processes import run

OURS = house_rules({"based_on": "shanghai", "name": "Gran's", "slide": False})


@pytest.fixture
def book(tmp_path):
    return Rulebook(Home(tmp_path / "home"))


def test_saved_rules_are_found_by_name_and_by_the_commands(book):
    book.save(OURS)
    assert book.load(" gran’s ") == OURS
    assert "Wilds don't slide." in run("rules", "Gran's").stdout
    assert "Did you mean 'Gran's'?" in run("solo", "--rules", "grans").stderr


def test_saving_under_the_same_name_replaces_them(book):
    book.save(OURS)
    book.save(changed := replace(OURS, name="GRAN'S", going_out_bonus=10))
    assert [saved.rules for saved in book.read()[0]] == [changed]


def test_keeping_a_table_s_rules_replaces_nothing_and_hides_no_preset(book):
    other = replace(OURS, going_out_bonus=10)
    names = [book.keep(rules, name) for rules in (OURS, other, OURS) for name in ["Gran's"]]
    assert names == ["Gran's", "Gran's 2", "Gran's"]
    assert book.keep(other, "Shanghai") == "Shanghai 2"
    assert (book.load("Gran's"), len(book.read()[0])) == (OURS, 3)


@pytest.mark.parametrize("name", ["../../up", "C:\\con", "家规", "nul", "."])
def test_a_name_from_another_machine_never_steers_the_path(book, tmp_path, name):
    assert book.keep(OURS, name) == name
    (saved,), _ = book.read()
    assert saved.rules.name == name and saved.path.parent == tmp_path / "home" / "rules"
    assert saved.path.stem.replace("-", "").isalnum() and saved.path.stem.isascii()


def test_a_damaged_file_is_named_and_spoils_no_other(book, tmp_path):
    book.save(OURS)
    (tmp_path / "home" / "rules" / "bad.toml").write_text("based_on = 'canasta'")
    assert book.load("Gran's") == OURS
    with pytest.raises(RulesError, match=r"no preset or file called 'Ours'.*bad\.toml: based_on"):
        book.load("Ours")


def test_rules_that_were_saved_under_the_name_of_a_later_preset_keep_that_name(book, tmp_path):
    assert book.load("Rommé") == book.load("romme") and book.load("gin rummy").based_on == "gin"
    (tmp_path / "home" / "rules").mkdir(parents=True)
    for name in ("Gin", "Rommé"):
        text = f"based_on = 'basic'\nname = '{name}'"
        (tmp_path / "home" / "rules" / f"{len(name)}.toml").write_text(text, "utf-8")
        assert book.load(name.lower()).based_on == "basic"


def test_a_copy_of_saved_rules_never_wins_silently(tmp_path):
    home = Home(tmp_path / "home")
    (folder := home.path / "rules").mkdir(parents=True)
    for name, packs in (("ours copy", 1), ("ours", 2)):
        (folder / f"{name}.toml").write_text(f'based_on = "basic"\nname = "Ours"\npacks = {packs}')
    (saved,), ((_, problem),) = Rulebook(home).read()
    assert saved.rules == Rulebook(home).load("Ours") == load_rules(folder / "ours.toml")
    assert "ours.toml and ours copy.toml are both called Ours" in str(problem)
