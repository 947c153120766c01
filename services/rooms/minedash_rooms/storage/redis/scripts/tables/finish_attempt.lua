local run, code, result, time_ms, replay, most_replays = unpack(ARGV)
if redis.call('HGET', runs, run) == code then
  redis.call('HSET', runs, run, result)
  place(run, time_ms, replay, tonumber(most_replays))
end
expire_with_board()
