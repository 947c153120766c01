"""The simulated players of one process, their rooms, and the timer that paces them."""
