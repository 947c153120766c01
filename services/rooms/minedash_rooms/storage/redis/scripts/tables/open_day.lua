-- Returns the day's board, which is the one given unless it had one.
local before = redis.call('SET', board, ARGV[1], 'NX', 'GET', 'EX', ARGV[2])
expire_with_board()
return before or ARGV[1]
