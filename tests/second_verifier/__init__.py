"""A second verifier, written from protocol.md and the vectors alone.

It shares no code with the product, so agreement on the vectors shows that the page is enough for
what it covers: the header, the form of lines, signatures, the chain, the equality proof and the
shuffle proof. It knows no rummy. `shuffles` says which of a log's shuffles that leaves out.
"""
