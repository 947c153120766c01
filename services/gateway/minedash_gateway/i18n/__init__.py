"""The client's texts: which language a request gets, and what a page needs of it."""
