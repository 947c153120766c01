-- KEYS: each shard's lease and index.
-- Returns, for each, how long until the caller may claim it, and how many rooms it has.
local states = {}
for first = 1, #KEYS, 2 do
  local lease = read_lease(KEYS[first])
  table.insert(states, {free_in(lease, ARGV[1]), redis.call('HLEN', KEYS[first + 1])})
end
return states
