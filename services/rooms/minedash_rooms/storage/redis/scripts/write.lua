-- One command on one key. As a script it runs even at `maxmemory`, when an operator most needs it.
return redis.call(ARGV[1], KEYS[1], unpack(ARGV, 2))
