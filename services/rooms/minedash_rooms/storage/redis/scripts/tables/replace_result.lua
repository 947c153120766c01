redis.call('HSET', runs, ARGV[1], ARGV[2])
expire_with_board()
