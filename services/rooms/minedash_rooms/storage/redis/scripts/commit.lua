-- KEYS: each shard's lease. Then for each, its index, the rooms to write, and the rooms to read.
-- Where the lease is as the caller expects, renews it, writes, and returns the rooms that it read.
-- Elsewhere it writes nothing, and returns the stored version.

local function write_room(key, replace, fields)
  if replace then
    redis.call('DEL', key)
  end
  for first = 1, #fields, 1000 do
    redis.call('HSET', key, unpack(fields, first, math.min(first + 999, #fields)))
  end
end

-- A key of another type spoils only its own room.
local function read_room(key)
  local kind = redis.call('TYPE', key).ok
  return (kind == 'hash' or kind == 'none') and redis.call('HGETALL', key)
end

-- The leases are read in one call and renewed in another, because the calls are most of the cost.
local commits = cjson.decode(ARGV[1])
local leases, is_held, renewals = redis.call('MGET', unpack(KEYS, 1, #commits)), {}, {}
for n, commit in ipairs(commits) do
  local expected, renewed, lease_ms = unpack(commit)
  is_held[n] = string.sub(leases[n] or '', 1, #expected) == expected
  if is_held[n] then
    table.insert(renewals, KEYS[n])
    table.insert(renewals, string.format('%s %d %d', renewed, now, now + lease_ms))
  end
end
if #renewals > 0 then
  redis.call('MSET', unpack(renewals))
end

local outcomes, index_at = {}, #commits + 1
for n, commit in ipairs(commits) do
  local listings, writes, read_count = unpack(commit, 4)
  if is_held[n] then
    for code, listing in pairs(listings) do
      if listing == cjson.null then
        redis.call('HDEL', KEYS[index_at], code)
      else
        redis.call('HSET', KEYS[index_at], code, listing)
      end
    end
    for w, write in ipairs(writes) do
      write_room(KEYS[index_at + w], unpack(write))
    end
    outcomes[n] = {}
    for r = 1, read_count do
      outcomes[n][r] = read_room(KEYS[index_at + #writes + r])
    end
  else
    outcomes[n] = read_lease(KEYS[n]).version
  end
  index_at = index_at + 1 + #writes + read_count
end
return outcomes
