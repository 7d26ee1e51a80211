"""Who is connected, and who follows or has played whom."""
