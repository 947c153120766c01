-- Under each run is its room's code while it is running, and then its result. Returns that.
local run, code, most = ARGV[1], ARGV[2], tonumber(ARGV[3])
if redis.call('HLEN', runs) < most then
  redis.call('HSETNX', runs, run, code)
end
expire_with_board()
return redis.call('HGET', runs, run)
