from p2p_rummy.node.inbox import Inbox

MIB = 1024 * 1024


def drain(inbox):
    return [item for _ in range(600) for item in inbox.take()]


def test_a_flood_from_many_keys_is_bounded_and_does_not_crowd_out_a_quiet_link():
    inbox = Inbox()
    for key in range(128):
        inbox.put(b"a player", b"a move")
        for _ in range(4):
            inbox.put(bytes([key]), bytes(MIB // 4))
    taken = drain(inbox)
    assert 15 * MIB < sum(len(frame) for _, frame in taken) <= 16 * MIB
    assert taken.count((b"a player", b"a move")) == 128 and not inbox


def test_links_that_are_taken_one_at_a_time_take_turns():
    inbox = Inbox()
    for link in [b"a"] * 40 + [b"b"]:
        inbox.put(link, b"frame")
    assert [{link for link, _ in inbox.take(one_link=True)} for _ in "aba"] == [
        {b"a"},
        {b"b"},
        {b"a"},
    ]
