local board, runs, order, replays = unpack(KEYS)

-- All of a day expires with its board. Being a write, this also gives a repeated call something
-- to WAIT for, so that it is not confirmed before the first has reached the replicas.
local function expire_with_board()
  local at = redis.call('PEXPIRETIME', board)
  for _, key in ipairs(KEYS) do
    redis.call('PEXPIREAT', key, at)
  end
end
