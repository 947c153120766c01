"""What a load test counts and times, in a form that adds up across processes and machines."""
