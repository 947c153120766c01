"""What goes wrong with several Redis and NATS servers. These are written like those of `faults`.

The time is counted from the fault, so it includes the failover and the new replica that commits
wait for. The exception is `kill_every_redis_node`, which leaves nothing to carry on.
"""

import asyncio
from time import monotonic

from tests.chaos.faults import kill_and_restart


async def destroy_a_primary(scene):
    """kill -9, and its disk is deleted."""
    primary, replica = await scene.a_primary_in_use()
    start = monotonic()
    async with scene.timing_bystanders(primary):
        await asyncio.to_thread(primary.destroy)
        await _replace(scene, primary, replica)
    return await scene.resumed(start)


async def destroy_a_primary_ahead_of_its_replica(scene):
    """What it took in its last moments dies with it, so none of that may have been acknowledged.

    The longest wait lets a commit time out, and the rooms be read back from the doomed primary.
    """
    primary, replica = await scene.a_primary_in_use()
    start = monotonic()
    async with scene.timing_bystanders(primary):
        with scene.redis.cut_off(replica):
            await asyncio.sleep(scene.rng.choice([0.5, 1.5, 4]))
            await asyncio.to_thread(primary.destroy)
        await _replace(scene, primary, replica)
    return await scene.resumed(start)


async def freeze_a_primary(scene):
    """It never hangs up. Play must resume without it. Then it wakes, thinking itself primary."""
    primary, replica = await scene.a_primary_in_use()
    start = monotonic()
    async with scene.timing_bystanders(primary):
        primary.freeze()
        await asyncio.to_thread(scene.redis.wait_for_promotion, replica, primary)
    with scene.redis.spare_replica(replica):
        recovery_s = await scene.resumed(start)
        primary.thaw()
        await asyncio.to_thread(scene.redis.replica_of, replica)
    return recovery_s


async def fail_over_as_planned(scene):
    primary, _ = await scene.a_primary_in_use()
    start = monotonic()
    await asyncio.to_thread(scene.redis.fail_over, primary)
    await asyncio.to_thread(scene.redis.mend)
    return await scene.resumed(start)


async def kill_every_redis_node(scene):
    """They keep their disks."""
    return await kill_and_restart(scene, scene.redis.nodes)


async def move_a_slot(scene):
    cluster, key, start = scene.redis, scene.a_key_in_use(), monotonic()
    source = cluster.primary_of(key)
    target = scene.rng.choice([n for n in cluster.nodes if n is not source and n.is_primary()])
    await asyncio.to_thread(cluster.move_slot, key, target, scene.rng.choice([0, 0.5, 2]))
    return await scene.resumed(start)


async def kill_one_nats_server(scene):
    scene.rng.choice([node for node in scene.nats.nodes if node.has_clients()]).kill()
    return await scene.resumed()


async def _replace(scene, destroyed, replica):
    """Only after the promotion: back any sooner, it would be a primary with nothing in it."""
    await asyncio.to_thread(scene.redis.wait_for_promotion, replica, destroyed)
    await asyncio.to_thread(scene.redis.replace, destroyed, replica)


SENTINEL_FAULTS = (
    destroy_a_primary,
    destroy_a_primary_ahead_of_its_replica,
    freeze_a_primary,
    fail_over_as_planned,
    kill_every_redis_node,
    kill_one_nats_server,
)
CLUSTER_FAULTS = (*SENTINEL_FAULTS, move_a_slot)
