-- KEYS: for each shard, its lease, its index, the rooms to write, and the rooms to read.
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

local outcomes, first = {}, 1
for _, commit in ipairs(cjson.decode(ARGV[1])) do
  local expected, renewed, lease_ms, listings, writes, read_count = unpack(commit)
  local lease, index, last_write = KEYS[first], KEYS[first + 1], first + 1 + #writes
  if string.sub(redis.call('GET', lease) or '', 1, #expected) ~= expected then
    table.insert(outcomes, read_lease(lease).version)
  else
    redis.call('SET', lease, string.format('%s %d %d', renewed, now, now + lease_ms))
    for code, listing in pairs(listings) do
      if listing == cjson.null then
        redis.call('HDEL', index, code)
      else
        redis.call('HSET', index, code, listing)
      end
    end
    for n, write in ipairs(writes) do
      write_room(KEYS[first + 1 + n], unpack(write))
    end
    local rooms = {}
    for n = 1, read_count do
      rooms[n] = read_room(KEYS[last_write + n])
    end
    table.insert(outcomes, rooms)
  end
  first = last_write + read_count + 1
end
return outcomes
