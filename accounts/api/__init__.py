"""The part of the API that shows players."""
