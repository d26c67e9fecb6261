from p2p_rummy import load_rules
from p2p_rummy.console.table.picture import TablePicture
from p2p_rummy.log.charter import Charter
from p2p_rummy.log.identity import fingerprint
from p2p_rummy.peer.keyring import Keyring
from p2p_rummy.peer.messages import Roster
from p2p_rummy.player.questions.question import Kind
from p2p_rummy.words.lines import as_text
from tests.player.seated import in_play, sit_down
from tests.player.staging import Staged

GRAN, BO, CY, DI = (
    Keyring(bytes([n]) * 32, bytes([n]) * 32).player(0, name, "id")
    for n, name in enumerate(["Gran", "Bo", "Cy; end", "Di"])
)
KNOWN = {"Gran": "other", "bo": fingerprint(BO), "Cy; end": "other", "Di": "other"}


def lobby(**known):
    players = GRAN, BO, CY, DI.without_identity()
    charter = Charter(3, "Den", load_rules("contract"), 1000, False, players)
    return Staged(KNOWN, seat=1, roster=Roster(charter, 0, (), (), False), **known)


def screen(person, columns=80, rows=24):
    scene = TablePicture(person.scene)
    return "\n".join(map(as_text, scene.paint(columns, rows - 2)))


def test_the_lobby_knows_old_friends_and_warns_of_new_keys_but_not_of_ones_own():
    gran = lobby()
    text = screen(gran)
    assert "  the Bo you have played before" in text and "the Gran" not in text
    assert "a new key: not the Cy" in text and "no key: may not be the Di" in text
    gran.update(is_ready=True)
    assert gran.story.count("To accept it: trust") == 2


def test_trust_takes_a_name_or_asks_whom():
    gran = lobby()
    assert gran.enter("trust di") and gran.enter("trust") and gran.buttons == ["Back", "Cy; end"]
    assert gran.enter("2") and [player.name for player in gran.trusted] == ["Di", "Cy; end"]
    assert "Trust…" not in gran.buttons and not gran.enter("trust bo")


def test_an_applicant_with_a_known_name_and_no_key_is_warned_of():
    world = in_play(machines=2)
    _, other = sit_down(*world.machines, acquaintances={"Liz": "other"})
    world.add_latecomer()
    world.run(lambda: other.kind is Kind.APPLICANT)
    assert other.asked.startswith("Liz has no key: may not be the Liz you have played before.")


def test_ones_own_key_can_be_switched_off():
    gran = lobby()
    assert gran.enter("set identity off") and not gran.saved[-1].identity


def test_the_lobby_mentions_a_key_that_two_people_share():
    twin = Keyring(b"twin" * 8, bytes(32)).player(0, "Bob", "id")
    charter = Charter(2, "Den", load_rules("contract"), 1000, False, (GRAN, twin))
    text = screen(Staged(seat=1, roster=Roster(charter, 0, (), (), False)))
    assert "(has the same key as Bob)" in text and "(has the same key as Gran)" in text
