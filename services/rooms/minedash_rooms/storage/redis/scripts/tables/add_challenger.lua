-- A challenge's table counts towards its share's bytes, and expires with it. A share that was taken
-- down has 0 bytes. Returns whether the run is in the table.
local expiries, sizes, runs, order = unpack(KEYS)
local share, run, result, score = unpack(ARGV)
local bytes, most, most_bytes = tonumber(ARGV[5]), tonumber(ARGV[6]), tonumber(ARGV[7])

local expires_s = redis.call('ZSCORE', expiries, share)
if not expires_s or redis.call('HGET', sizes, share) == '0' then
  return 0
end
local total = redis.call('HGET', sizes, 'total') or 0
local has_space = redis.call('HLEN', runs) < most and total + bytes <= most_bytes
if has_space and redis.call('HSETNX', runs, run, result) == 1 then
  redis.call('ZADD', order, score, run)
  redis.call('HINCRBY', sizes, share, bytes)
  redis.call('HINCRBY', sizes, 'total', bytes)
end
redis.call('EXPIREAT', runs, expires_s)
redis.call('EXPIREAT', order, expires_s)
return redis.call('HEXISTS', runs, run)
