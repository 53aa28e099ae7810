"""The lobby's page and its socket, which bring the features together."""
