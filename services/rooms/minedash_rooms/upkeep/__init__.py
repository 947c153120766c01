"""Regular rounds of a replica's rooms, for what no request brings about."""
