"""Real servers, clients and builders for the tests and the benchmarks."""
