-- Count a shared race against the caps, unless it would pass one. Returns whether it did.
-- The sizes have each share's bytes under its id, and their sum under "total".
local expiries, sizes, share = KEYS[1], KEYS[2], ARGV[1]
local bytes, keep_s = tonumber(ARGV[2]), tonumber(ARGV[3])
local most, most_bytes = tonumber(ARGV[4]), tonumber(ARGV[5])
local now_s = math.floor(now / 1000)

for _, expired in ipairs(redis.call('ZRANGEBYSCORE', expiries, 0, now_s, 'LIMIT', 0, 1000)) do
  redis.call('HINCRBY', sizes, 'total', 0 - (redis.call('HGET', sizes, expired) or 0))
  redis.call('HDEL', sizes, expired)
  redis.call('ZREM', expiries, expired)
end

if not redis.call('ZSCORE', expiries, share) then
  local total = redis.call('HGET', sizes, 'total') or 0
  if redis.call('ZCARD', expiries) >= most or total + bytes > most_bytes then
    return 0
  end
  redis.call('HSET', sizes, share, bytes)
  redis.call('HINCRBY', sizes, 'total', bytes)
end
redis.call('ZADD', expiries, now_s + keep_s, share)
return 1
