-- Moves the keys of format 1, which never ran on a cluster, to format 2. It only renames and lists,
-- so it is quick enough to be one script, which a crash leaves either whole or undone.
-- ARGV: the listing of a room that has to be read, and each shard's prefix.
local format, share_expiries, share_sizes, listing = KEYS[1], KEYS[2], KEYS[3], ARGV[1]
if redis.call('GET', format) ~= '1' then
  return
end

local DAY_MS = 24 * 3600 * 1000
for shard = 0, #ARGV - 2 do
  local prefix, codes = ARGV[shard + 2], 'minedash:shard:' .. shard
  local stored = redis.call('HGET', 'minedash:leases', shard) or string.format('0 x %d %d', now, now)
  local epoch, clock, at = string.match(stored, '(%d+) %w+ (%d+) (%d+)')
  write_lease(prefix .. 'lease',
    {epoch = epoch, owner = 'nobody', version = 0, clock = clock, idle = 0, at = at, expires = 0})
  -- A replica of release 1.0 can now neither commit nor claim. It exits when it sees the format.
  local fence = string.format('%d nobody %d %d %d', epoch + 1, clock, at, now + DAY_MS)
  redis.call('HSET', 'minedash:leases', shard, fence)

  for _, code in ipairs(redis.call('SMEMBERS', codes)) do
    if redis.call('EXISTS', 'minedash:room:' .. code) == 1 then
      redis.call('RENAME', 'minedash:room:' .. code, prefix .. 'room:' .. code)
      redis.call('HSET', prefix .. 'index', code, listing)
    end
  end
  redis.call('DEL', codes)
end
redis.call('PEXPIRE', 'minedash:leases', DAY_MS)
redis.call('DEL', 'minedash:replicas')

if redis.call('EXISTS', 'minedash:shares') == 1 then
  for _, share in ipairs(redis.call('ZRANGE', 'minedash:shares', 0, -1)) do
    local bytes = redis.call('STRLEN', 'minedash:share:' .. share)
    redis.call('HSET', share_sizes, share, bytes)
    redis.call('HINCRBY', share_sizes, 'total', bytes)
  end
  redis.call('RENAME', 'minedash:shares', share_expiries)
end
redis.call('SET', format, '2')
