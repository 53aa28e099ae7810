"""A page's state. Each read serves any number of sockets in a fixed number of queries."""
