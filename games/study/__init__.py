"""Reviews, insights and the analysis board, and games' records and previews."""
