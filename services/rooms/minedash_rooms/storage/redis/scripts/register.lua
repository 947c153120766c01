-- Count the caller as alive for so long, or with 0 as gone. Returns those that are alive.
local replicas, replica, lease_ms = KEYS[1], ARGV[1], tonumber(ARGV[2])
redis.call('ZADD', replicas, now + lease_ms, replica)
redis.call('ZREMRANGEBYSCORE', replicas, 0, now)
return redis.call('ZRANGE', replicas, 0, -1)
