"""python -m p2p_rummy"""

from p2p_rummy.cli.main import main

main()
