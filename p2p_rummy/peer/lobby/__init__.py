"""Before the deal: gathering the seats, and signing the charter."""
