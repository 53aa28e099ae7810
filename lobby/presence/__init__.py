"""Who is online, and who may see or meet whom."""
