"""Why someone can't be dealt in. Each reason follows a colon, as in "You are not dealt in:"."""

from p2p_rummy.log import obstacles
from p2p_rummy.words.lines import Part
from p2p_rummy.words.messages import say, say_n
from p2p_rummy.words.wording import plainly, words_for

plainly(
    {
        obstacles.SeatInPlay: say("that seat is in the game"),
        obstacles.ProvenCheat: say("a proven cheat never comes back"),
        obstacles.BotsDontMove: say("only a person's seat can move to another computer"),
        obstacles.HasTheSeat: say("that key or machine has the seat already"),
        obstacles.NameOrKeySeated: say("that name or key has a seat already"),
        obstacles.BotWithoutOwner: say("a bot needs a person at the table to run it"),
        obstacles.MachineSeated: say("that machine has a seat already"),
        obstacles.CardsWouldRunOut: say("there are too few cards for one more player"),
        obstacles.NamesakeSeated: say("someone at this table has that name"),
        obstacles.GameHasEnded: say("the game is over"),
        obstacles.NoDealLeft: say("this is the last deal"),
        obstacles.HeardTooLate: say(
            "the table did not hear from this machine in time. Ask again in the next deal"
        ),
        obstacles.BegunUnderVersion1: say("that needs version 2, and this game has version 1"),
        obstacles.NotNow: say("someone at the table said not now"),
    }
)


@words_for(obstacles.NoMoreSeats)
def _(fact: obstacles.NoMoreSeats) -> Part:
    return say_n("a game has {count} seat at most", "a game has {count} seats at most", fact.most)


@words_for(obstacles.GameIsFull)
def _(fact: obstacles.GameIsFull) -> Part:
    return say_n(
        "{game} is for {count} player", "{game} is for {count} players", fact.most, game=fact.game
    )
