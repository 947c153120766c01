-- Under each run is its room's code while it is running, and then its result. Returns that.
local run, code, most, gone_code = ARGV[1], ARGV[2], tonumber(ARGV[3]), ARGV[4]
local before = redis.call('HGET', runs, run)
if before == gone_code or (not before and redis.call('HLEN', runs) < most) then
  redis.call('HSET', runs, run, code)
end
expire_with_board()
return redis.call('HGET', runs, run)
