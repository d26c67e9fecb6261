"""The local network: mDNS to find tables, and ZeroMQ with CURVE between machines."""
