-- The start of every script that touches a lease.
-- A lease is JSON in the hash minedash:leases, under its shard's number:
--   owner, epoch  who may commit; the epoch is new for every claim, and is what a commit checks
--   expires       the Redis time after which another replica may claim it
--   clock, at     the shard's own time at its last commit, and the Redis time of that commit

local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)

local function read_lease(shard)
  local stored = redis.call('HGET', 'minedash:leases', shard)
  return stored and cjson.decode(stored) or {epoch = 0, expires = 0, clock = now, at = now}
end

local function write_lease(shard, lease)
  redis.call('HSET', 'minedash:leases', shard, cjson.encode(lease))
end
