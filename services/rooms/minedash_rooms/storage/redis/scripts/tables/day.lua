local board, runs, order, replays = unpack(KEYS)

-- All of a day expires with its board. Being a write, this also gives a repeated call something
-- to WAIT for, so that it is not confirmed before the first has reached the replicas.
local function expire_with_board()
  local at = redis.call('PEXPIRETIME', board)
  for _, key in ipairs(KEYS) do
    redis.call('PEXPIREAT', key, at)
  end
end

-- A run with a time is placed, and keeps its replay for as long as it is among the best.
local function place(run, time_ms, replay, most_replays)
  if time_ms == '' then
    return
  end
  redis.call('ZADD', order, time_ms, run)
  if redis.call('ZRANK', order, run) < most_replays then
    if replay ~= '' then
      redis.call('HSET', replays, run, replay)
    end
    for _, overtaken in ipairs(redis.call('ZRANGE', order, most_replays, most_replays)) do
      redis.call('HDEL', replays, overtaken)
    end
  end
end
