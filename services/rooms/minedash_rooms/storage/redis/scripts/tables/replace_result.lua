-- Unless it has changed since it was read. Returns whether it is now the one given.
local runs = KEYS[1]
local run, before, result = unpack(ARGV)
local stored = redis.call('HGET', runs, run)
if stored ~= before and stored ~= result then
  return 0
end
redis.call('HSET', runs, run, result)
return 1
