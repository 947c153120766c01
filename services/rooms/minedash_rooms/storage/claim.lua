-- Take a shard if it is free. Returns its new epoch, its clock, and the time since its last commit.
-- That commit's time is kept, so an outage is not forgotten until its effect has been stored.
local shard, replica, lease_ms = ARGV[1], ARGV[2], tonumber(ARGV[3])
local lease = read_lease(shard)
if lease.expires > now and lease.owner ~= replica then
  return nil
end
lease.owner, lease.epoch, lease.expires = replica, math.max(lease.epoch + 1, now), now + lease_ms
write_lease(shard, lease)
return {lease.epoch, lease.clock, math.max(now - lease.at, 0)}
