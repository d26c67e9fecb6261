"""The shell that joins a peer to the network, the store and a player."""
