-- Sign the list of replicas. Returns those alive, the shards open to the caller, and the room count.
local replica, lease_ms, shard_count = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3])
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
