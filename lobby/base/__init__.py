"""What every feature of the lobby needs. It knows nothing of the lobby's models."""
