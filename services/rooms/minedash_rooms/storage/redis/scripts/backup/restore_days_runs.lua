-- Returns what became of each run. After the first three, ARGV has four for each.
local their_board, overwrite, most_replays = ARGV[1], ARGV[2], tonumber(ARGV[3])
local todays = redis.call('GET', board)

local function restore(run, result, time_ms, replay)
  if todays ~= their_board then
    return todays and 'kept' or 'expired'
  end
  local before = redis.call('HGET', runs, run)
  if before == result then
    return 'same'
  elseif before and overwrite == '0' then
    return 'kept'
  end
  redis.call('HSET', runs, run, result)
  redis.call('ZREM', order, run)
  redis.call('HDEL', replays, run)
  place(run, time_ms, replay, most_replays)
  return before and 'replaced' or 'added'
end

local fates = {}
for n = 4, #ARGV, 4 do
  fates[#fates + 1] = restore(unpack(ARGV, n, n + 3))
end
expire_with_board()
return fates
