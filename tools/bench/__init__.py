"""Benchmarks. Each stays on loopback, and stops by itself."""
