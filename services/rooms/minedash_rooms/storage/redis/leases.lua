-- The start of every script that touches a lease.
-- The hash minedash:leases has "epoch owner clock at expires" under each shard's number:
--   epoch      new for every claim; a commit must bring the same
--   clock, at  the shard's own time at its last commit, and the Redis time of that commit
--   expires    the Redis time after which another replica may claim the shard
-- It is text rather than JSON because every commit rewrites several, and formatting is the cost.

local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)

local function read_lease(shard)
  local stored = redis.call('HGET', 'minedash:leases', shard)
  if not stored then
    return {epoch = 0, clock = now, at = now, expires = 0}
  end
  local epoch, owner, clock, at, expires = string.match(stored, '(%d+) (%w+) (%d+) (%d+) (%d+)')
  return {epoch = epoch + 0, owner = owner, clock = clock + 0, at = at + 0, expires = expires + 0}
end
