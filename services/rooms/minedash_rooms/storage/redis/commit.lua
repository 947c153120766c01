-- Write each shard's rooms and set its lease to last lease_ms, if the lease is still the caller's.
-- Returns the shards for which it is not; nothing of theirs is written.
local lease_ms, shards, commits = unpack(cjson.decode(ARGV[1]))
local leases = redis.call('HMGET', 'minedash:leases', unpack(shards))
local at_and_expires = string.format(' %d %d', now, now + lease_ms)

local lost, renewed, allowed = {}, {}, {}
for index, shard in ipairs(shards) do
  local epoch_and_owner, clock, writes = unpack(commits[index])
  if string.sub(leases[index] or '', 1, #epoch_and_owner) ~= epoch_and_owner then
    table.insert(lost, tonumber(shard))
  else
    table.insert(renewed, shard)
    table.insert(renewed, epoch_and_owner .. clock .. at_and_expires)
    allowed[shard] = writes
  end
end

-- First, because Redis refuses a script for lack of memory only at its first write.
if #renewed > 0 then
  redis.call('HSET', 'minedash:leases', unpack(renewed))
end
for shard, writes in pairs(allowed) do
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
return lost
