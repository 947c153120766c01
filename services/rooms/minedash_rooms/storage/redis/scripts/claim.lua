-- KEYS: each shard's lease and index. Takes those that are free, and returns a Lease for each.
-- The last commit's time is kept, so an outage is not forgotten until it has been stored as idle.
local replica, lease_ms = ARGV[1], tonumber(ARGV[2])
local leases = {}
for first = 1, #KEYS, 2 do
  local lease, answer = read_lease(KEYS[first]), false
  if free_in(lease, replica) == 0 then
    lease.epoch, lease.owner, lease.expires = math.max(lease.epoch + 1, now), replica, now + lease_ms
    write_lease(KEYS[first], lease)
    local outage, index = math.max(now - lease.at, 0), redis.call('HGETALL', KEYS[first + 1])
    answer = {lease.epoch, lease.version, lease.clock, lease.idle, outage, index}
  end
  table.insert(leases, answer)
end
return leases
