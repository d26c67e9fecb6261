"""What to try next, on the system that this is."""

from p2p_rummy.words.messages import Message, say


def next_steps(platform: str, port: int) -> list[Message]:
    return [
        say(
            "Check that you are all on one network. Guest Wi-Fi often keeps devices apart; a "
            "phone's hotspot is an easy way round that."
        ),
        say("Join by address. The lobby shows what to type: p2p-rummy join ADDRESS:PORT"),
        _about_the_firewall(platform, port),
        say("Let someone else open the table: one machine that takes calls is enough."),
        say("Switch off a VPN, or choose the right address with --interface."),
    ]


def _about_the_firewall(platform: str, port: int) -> Message:
    if platform == "win32":
        return say(
            "Windows blocks incoming calls on a Public network, and a new Wi-Fi starts as one. "
            "Under Settings > Network & internet, set this one to Private. Then, under Windows "
            "Security > Firewall & network protection > Allow an app, tick Python."
        )
    if platform == "darwin":
        return say(
            "Under System Settings > Privacy & Security > Local Network, switch on the terminal "
            "that this runs in, and start it again. If the Firewall under Network is on, let "
            "Python take incoming connections."
        )
    return say(
        "Let TCP port {port} and UDP port 5353 through the firewall: 'sudo ufw allow {port}/tcp' "
        "and 'sudo ufw allow 5353/udp', or 'sudo firewall-cmd --add-port={port}/tcp "
        "--add-service=mdns'.",
        port=port,
    )
