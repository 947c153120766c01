local run, code, result, time_ms, replay, most_replays = unpack(ARGV)
if redis.call('HGET', runs, run) == code then
  redis.call('HSET', runs, run, result)
  if time_ms ~= '' then
    redis.call('ZADD', order, time_ms, run)
    if redis.call('ZRANK', order, run) < tonumber(most_replays) then
      redis.call('HSET', replays, run, replay)
      for _, overtaken in ipairs(redis.call('ZRANGE', order, most_replays, most_replays)) do
        redis.call('HDEL', replays, overtaken)
      end
    end
  end
end
expire_with_board()
