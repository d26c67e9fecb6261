"""The group, signatures and zero-knowledge proofs of protocol.md. Nothing here knows Rummy."""
