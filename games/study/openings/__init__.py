"""The opening explorer: the book's scores, the names of its lines, and how games have gone."""
