-- Take a shard if it is free. Returns its new epoch, its clock, and the time since its last commit.
-- That commit's time is kept, so an outage is not forgotten until its effect has been stored.
local shard, replica, lease_ms = ARGV[1], ARGV[2], tonumber(ARGV[3])
local lease = read_lease(shard)
if lease.expires > now and lease.owner ~= replica then
  return nil
end
local epoch = math.max(lease.epoch + 1, now)
local claimed = string.format('%d %s %d %d %d', epoch, replica, lease.clock, lease.at, now + lease_ms)
redis.call('HSET', 'minedash:leases', shard, claimed)
return {epoch, lease.clock, math.max(now - lease.at, 0)}
