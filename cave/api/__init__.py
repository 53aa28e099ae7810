"""The read-only API, which docs/building/api.md describes. Each feature has its own operations."""
