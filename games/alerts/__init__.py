"""Web Push notifications. docs/changing/features.md says how one travels."""
