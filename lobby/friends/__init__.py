"""Friends, and requests to become one."""
