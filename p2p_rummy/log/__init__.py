"""The signed log and its one referee. The package does no I/O."""
