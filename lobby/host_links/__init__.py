"""The private link by which a host with no account gets back in from another browser."""
