-- Returns the result, score and replay of each of these runs, as they are at one moment.
local runs, order, replays = unpack(KEYS)
local rows = {}
for n = 2, #ARGV do
  local run = ARGV[n]
  local replay = redis.call(ARGV[1] == 'with replays' and 'HGET' or 'HEXISTS', replays, run)
  rows[n - 1] = {redis.call('HGET', runs, run), redis.call('ZSCORE', order, run), replay}
end
return rows
