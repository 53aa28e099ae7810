"""What every feature's `api.py` is built from. docs/building/api.md describes the whole."""
