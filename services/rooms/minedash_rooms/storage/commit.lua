-- Write each shard's rooms and extend its lease, if the lease is still the caller's.
-- Returns the shards for which it is not; nothing of theirs is written.
local lost = {}
for _, batch in ipairs(cjson.decode(ARGV[1])) do
  local shard, epoch, clock, lease_ms, writes = unpack(batch)
  local lease = read_lease(shard)
  if lease.epoch ~= epoch then
    table.insert(lost, shard)
  else
    -- First, because Redis refuses a script for lack of memory only at its first write.
    lease.clock, lease.at, lease.expires = clock, now, now + lease_ms
    write_lease(shard, lease)
    for _, write in ipairs(writes) do
      local code, replace, fields = unpack(write)
      local key = 'minedash:room:' .. code
      if replace then
        redis.call('DEL', key)
        redis.call(#fields > 0 and 'SADD' or 'SREM', 'minedash:shard:' .. shard, code)
      end
      for first = 1, #fields, 1000 do
        redis.call('HSET', key, unpack(fields, first, math.min(first + 999, #fields)))
      end
    end
  end
end
return lost
