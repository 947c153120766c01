-- Returns the counts, the best rows, and the row of one run if it has a result.
local runs, order, replays = unpack(KEYS)
local own_run, most = ARGV[1], tonumber(ARGV[2])

local function row(run, place)
  return {run, redis.call('HGET', runs, run), place, redis.call('HEXISTS', replays, run)}
end

local best = most > 0 and redis.call('ZRANGE', order, 0, most - 1, 'WITHSCORES') or {}
local rows, place = {}, 0
for n = 1, #best / 2 do
  place = best[2 * n] == best[2 * n - 2] and place or n
  rows[n] = row(best[2 * n - 1], place)
end

local score = redis.call('ZSCORE', order, own_run)
local own = row(own_run, score and redis.call('ZCOUNT', order, '-inf', '(' .. score) + 1 or 0)
local has_result = own[2] and string.sub(own[2], 1, 1) == '{'
return {redis.call('HLEN', runs), redis.call('ZCARD', order), rows, has_result and own}
