"""The day's board, and the tables of results. Any replica answers for them."""
