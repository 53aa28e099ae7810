"""The programs that "Write a bot" prints. They are run as scripts, and never imported."""
