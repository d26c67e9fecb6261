"""All that this machine has seen signed: its log, the open ballots, and proofs against seats."""
