"""The stored form of rooms, shared races and saves, apart from the classes that play them."""
