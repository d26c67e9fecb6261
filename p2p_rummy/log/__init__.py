"""The signed log and its one referee. No I/O."""
