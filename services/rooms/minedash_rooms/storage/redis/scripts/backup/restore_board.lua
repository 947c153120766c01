-- Returns what became of the board. Results that were set on another board go with it.
local wanted, expires_s, overwrite = unpack(ARGV)
local before = redis.call('GET', board)
if before == wanted then
  return 'same'
elseif before and overwrite == '0' then
  return 'kept'
end
redis.call('UNLINK', runs, order, replays)
redis.call('SET', board, wanted, 'EXAT', expires_s)
return before and 'replaced' or 'added'
