"""All the benchmarks: python -m benchmarks. docs/performance.md has the figures."""

from benchmarks import bots, console, latency, long_log, melds, recovery, shuffles

for benchmark in (shuffles, long_log, latency, recovery, console, melds):
    benchmark.main()
bots.main([])
