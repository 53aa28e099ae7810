"""Arena tournaments. docs/changing/features.md has their design."""
