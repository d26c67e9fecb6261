"""The group, signatures and zero-knowledge proofs. Knows no rummy; see protocol.md."""
