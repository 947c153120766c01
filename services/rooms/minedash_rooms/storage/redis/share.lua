-- Keep a finished race for a while, unless too many are kept already. Returns whether it did.
local share, race, keep_s, most = ARGV[1], ARGV[2], tonumber(ARGV[3]), tonumber(ARGV[4])
local now = tonumber(redis.call('TIME')[1])
local kept = redis.call('ZCOUNT', 'minedash:shares', now, '+inf')
if kept >= most and not redis.call('ZSCORE', 'minedash:shares', share) then
  return 0
end
redis.call('SET', 'minedash:share:' .. share, race, 'EX', keep_s)
redis.call('ZADD', 'minedash:shares', now + keep_s, share)
redis.call('ZREMRANGEBYSCORE', 'minedash:shares', 0, now)
return 1
