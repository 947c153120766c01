-- Delete a share's table, and count it as 0 bytes. It stays listed, for backups to find.
local expiries, sizes, runs, order = unpack(KEYS)
local share, expires_s = unpack(ARGV)
redis.call('HINCRBY', sizes, 'total', 0 - (redis.call('HGET', sizes, share) or 0))
redis.call('HSET', sizes, share, 0)
redis.call('ZADD', expiries, expires_s, share)
redis.call('UNLINK', runs, order)
