-- A shard's lease is the text "epoch owner version clock idle at expires":
--   epoch      new for every claim; a commit must bring the same
--   version    counts the commits that wrote rooms; a commit must bring the same, so that a Redis
--              which has gone back in time is noticed
--   clock, at  the shard's own time at its last commit, and the Redis time of that commit
--   idle       how much of the shard's time nobody tended it
--   expires    the Redis time after which another replica may claim the shard
-- It is text rather than JSON because every commit rewrites several, and formatting is the cost.

local function read_lease(key)
  local stored = redis.call('GET', key)
  if not stored then
    return {epoch = 0, version = 0, clock = now, idle = 0, at = now, expires = 0}
  end
  local epoch, owner, version, clock, idle, at, expires =
    string.match(stored, '(%d+) (%w+) (%d+) (%d+) (%d+) (%d+) (%d+)')
  return {
    epoch = epoch + 0, owner = owner, version = version + 0, clock = clock + 0, idle = idle + 0,
    at = at + 0, expires = expires + 0,
  }
end

local function write_lease(key, lease)
  redis.call('SET', key, string.format('%d %s %d %d %d %d %d',
    lease.epoch, lease.owner, lease.version, lease.clock, lease.idle, lease.at, lease.expires))
end

local function free_in(lease, replica)
  return lease.owner == replica and 0 or math.max(lease.expires - now, 0)
end
