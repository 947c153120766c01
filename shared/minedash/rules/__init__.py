"""The rules of a room and its games. No I/O: every input comes with its time.

Each layer imports only those below it:

machine, views   the inputs, and what each audience may see
room             commands and seats
race             one game, from the deal to the standings
match            teams, and what a series of races adds up to
variants         what sets each kind of game apart
model            the data
"""
