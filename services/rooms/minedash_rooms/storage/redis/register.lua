-- Count the caller as alive. Returns those alive, the shards open to the caller, and the room count.
-- Every claim follows this script, so here keys laid out by a later release are refused.
local replica, lease_ms, shard_count = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3])
local known_format, format = ARGV[4], redis.call('GET', 'minedash:format')
if not format then
  redis.call('SET', 'minedash:format', known_format)
elseif tonumber(format) > tonumber(known_format) then
  return nil
end

redis.call('ZADD', 'minedash:replicas', now + lease_ms, replica)
redis.call('ZREMRANGEBYSCORE', 'minedash:replicas', 0, now)
local claimable, rooms = {}, 0
for shard = 0, shard_count - 1 do
  local lease = read_lease(shard)
  if lease.expires <= now or lease.owner == replica then
    table.insert(claimable, shard)
  end
  rooms = rooms + redis.call('SCARD', 'minedash:shard:' .. shard)
end
return {redis.call('ZRANGE', 'minedash:replicas', 0, -1), claimable, rooms}
