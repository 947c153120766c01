-- Set a key unless it is set, even at maxmemory. Returns what it held before.
return redis.call('SET', KEYS[1], ARGV[1], 'NX', 'GET')
