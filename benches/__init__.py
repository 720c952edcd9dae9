"""Benchmarks of Fracas beside its peers. Run them with scripts/bench."""
